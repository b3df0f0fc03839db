// Every movement rule against a pathfinder that follows it, and against two that nearly do.

#include "drivers/driver.hpp"
#include "probe/probe.hpp"
#include "scene/files/text_lines.hpp"
#include "scene/trait_words.hpp"
#include "tests/command_fixture.hpp"

namespace hullwalk::farm {
namespace {

struct ReferenceRule {
  std::string traits;
  std::vector<std::string> faults;
};

std::vector<ReferenceRule> reference_rules() {
  std::vector<ReferenceRule> rules;
  for (TextLines lines = TextLines::open(HULLWALK_SOURCE "/fuzz/tests/reference/rules.txt");
       lines.advance();) {
    const std::vector<std::string_view> parts = parts_of(lines.line(), '|');
    if (parts.size() != 2) continue;
    Words faults(parts[1]);
    rules.push_back(
        {std::string(parts[0]), {std::string(faults.next()), std::string(faults.next())}});
  }
  return rules;
}

/// The first failure in so many scenes of each quick driver, or "none".
std::string first_failure_of(const std::string& command, int rounds) {
  const Checker checker(SubjectSpec{.command = command}.start());
  Traits small = checker.subject().traits();
  small.size = std::min(small.size, 40 * kCell);
  Random random(1);
  for (int round = 0; round < rounds; ++round) {
    for (const Driver& driver : drivers()) {
      if (!driver.serves(small) ||
          !std::set<std::string>{"grids", "polygons", "puzzles", "mutants"}.contains(driver.name))
        continue;
      const Scene scene = driver.make({random, small, {}});
      EXPECT_TRUE(checker.applies(scene)) << driver.name << scene;
      const Verdict verdict =
          checker.check(scene, round % 4 == 0 ? CheckDepth::thorough : CheckDepth::direct);
      if (!verdict.failures.empty())
        return verdict.failures.front().message + "\n" + to_text(scene);
    }
  }
  return "none";
}

TEST(ReferenceSubjects, GetNoFindingUnderTheirOwnRules) {
  const std::vector<ReferenceRule> rules = reference_rules();
  EXPECT_GE(rules.size(), 20U);
  for (const ReferenceRule& rule : rules)
    EXPECT_EQ(first_failure_of(reference(rule.traits), 40), "none") << rule.traits;
}

TEST(ReferenceSubjects, AreCaughtWithEitherFaultOfTheirRule) {
  for (const ReferenceRule& rule : reference_rules()) {
    for (const std::string& fault : rule.faults)
      EXPECT_NE(first_failure_of(reference(rule.traits, fault), 2000), "none")
          << rule.traits << fault;
  }
}

TEST(ReferenceSubjects, HaveTheirGridRulesNamedByTheProbe) {
  for (const ReferenceRule& rule : reference_rules()) {
    Traits expected = read_traits(rule.traits).traits;
    if (!expected.moves_on_a_grid() || expected.optimal != CostBound{}) continue;
    // It takes them whether or not it says so.
    expected.edits = true;
    const auto subject =
        SubjectSpec{.command = reference(rule.traits, "unnamed-rules")}.start().subject;
    EXPECT_EQ(
        to_text(read_traits(kept_traits(probe_traits(*subject, ProbeReach::all_features))).traits),
        to_text(expected));
  }
}

using OwnRulesTest = CommandTest;

TEST_F(OwnRulesTest, TheProbeFindsRoundUnitsAndPolygonsAndGivesItsEvidence) {
  const nlohmann::json json =
      hullwalk_json(
          {"probe", "--command", reference("polygons radius body=disc tolerance=0.01 size=32")})
          .json();
  EXPECT_THAT(
      json["traits"].get<Arguments>(),
      testing::IsSupersetOf({"polygons", "radius", "body=disc", "tolerance=0.01", "shortest"}));
  const std::string text =
      hullwalk({"probe", "--command", reference("corners=always", "unnamed-rules")}).out;
  EXPECT_THAT(text, HasSubstr("the path crosses a pinch"));
  EXPECT_THAT(text, HasSubstr("subject reference moves=8 corners=always edits optimal=1"));
  const ProgramResult mute = hullwalk({"probe", "--command", faulty("crashes-at-once")});
  EXPECT_EQ(mute.status, 2);
  EXPECT_THAT(mute.err, HasSubstr("the subject crashed"));
}

TEST_F(OwnRulesTest, ACampaignSaysWhichRuleWouldEndItsFindingsAndTraitsAddsIt) {
  const std::string subject = reference("corners=always", "unnamed-rules");
  const ProgramResult accused = campaign(subject, 2000);
  EXPECT_EQ(accused.status, 1);
  EXPECT_EQ(accused.json()["hints"].at(0)["text"],
            "this subject cuts corners; if that is meant, add corners=always");
  home = another_home("with traits");
  const ProgramResult cleared =
      campaign(subject, 2000, 1, {"--traits", "corners=always", "--traits", "optimal=1"});
  EXPECT_EQ(cleared.status, 0) << cleared.out;
  EXPECT_TRUE(cleared.json()["hints"].empty());
}

TEST_F(OwnRulesTest, AFaultOfAStartThatIsTheGoalHidesNoOther) {
  const ProgramResult ran = campaign(reference("moves=4 size=12", "fears-its-start gives-up-early"),
                                     3000, 1, {"--driver", "grids"});
  EXPECT_EQ(column(ran.findings(), "cause"),
            (std::set<std::string>{"start-is-goal", "none-not-reached/plain"}));
}

TEST_F(OwnRulesTest, ASearchThatIsNotOptimalIsOneFindingWithTerrainOrWithout) {
  const std::string subject = reference("moves=8 terrain optimal=1 size=12", "overestimates");
  const std::string scene =
      write_scene("a.scene", "world 5 4;terrain 2 0 3 3 3;path 0.5 0.5 4.5 0.5 costs=3:5");
  EXPECT_EQ(hullwalk_json({"triage", scene, "--command", subject}).findings().at(0)["cause"],
            "too-costly/plain");
  EXPECT_EQ(campaign(subject, 3000).findings().size(), 1U);
}

TEST_F(OwnRulesTest, ARealFaultGetsNoHint) {
  const ProgramResult ran = campaign(reference("moves=8 optimal=1", "gives-up-early"), 2000);
  EXPECT_EQ(ran.status, 1);
  EXPECT_TRUE(ran.json()["hints"].empty()) << ran.out;
}

TEST_F(OwnRulesTest, ACaseKeepsTheTraitsThatWereAddedAndIsDrawnByThem) {
  const std::string subject = reference("moves=hex-odd-q", "unnamed-rules goes-back-once");
  const nlohmann::json findings =
      campaign(subject, 500, 1, {"--traits", "moves=hex-odd-q optimal=1"}).findings();
  ASSERT_EQ(findings.size(), 1U) << findings;
  EXPECT_EQ(findings[0]["invariant"], "path.optimal");
  EXPECT_EQ(findings[0]["obstacles"], 0);
  const std::string signature = findings[0]["signature"];
  EXPECT_THAT(read_bytes(home.pictures() / (signature + ".svg")), HasSubstr("ground hex"));
  EXPECT_THAT(hullwalk({"show", signature}).out, HasSubstr("--traits 'moves=hex-odd-q optimal=1'"));
  // Without them it would seem fixed.
  const std::string before = read_bytes(findings[0]["scene"].get<std::string>());
  EXPECT_EQ(hullwalk({"replay", "--update", "--command", subject}).status, 0);
  EXPECT_EQ(read_bytes(findings[0]["scene"].get<std::string>()), before);
}

TEST_F(OwnRulesTest, APlannerWithMoreTraitsIsAUsersSubjectAndBadTraitsAreRefused) {
  const std::string scene = write_scene("a.scene", "world 3 2;path 0.5 0.5 2.5 1.5");
  const nlohmann::json found =
      hullwalk_json({"triage", scene, "--subject", "astar", "--traits", "optimal=1"}).findings();
  EXPECT_EQ(found.at(0)["subject"], "own-astar");
  for (const char* bad : {"moves=5", "optimla=1", "body=disc"}) {
    const ProgramResult ran = hullwalk({"run", scene, "--subject", "astar", "--traits", bad});
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.err, HasSubstr(std::string(bad).substr(0, 4)));
  }
}

TEST_F(OwnRulesTest, APolygonFaultShrinksToOnePolygonAndIsDrawn) {
  const ProgramResult ran =
      campaign(reference("polygons tolerance=0.01 size=32", "keeps-six-corners"), 1'000'000, 1,
               {"--stop-after-failure", "0", "--driver", "polygons"});
  const nlohmann::json finding = ran.findings().at(0);
  const Scene scene = load_scenes(finding["scene"].get<std::string>()).scenes.front();
  ASSERT_EQ(scene.obstacle_count(), 1U) << scene;
  EXPECT_EQ(every<Edit>(scene).front()->corners.size(), 7U) << scene;
  EXPECT_THAT(read_bytes(home.pictures() / (finding["signature"].get<std::string>() + ".svg")),
              HasSubstr("<path class=\"rects\" d=\"M"));
}

TEST_F(OwnRulesTest, ASubjectsOwnChecksAreGroupedByIdAndMinimizedBesideItsAnswer) {
  const std::string script = write_file("own.py", R"(from hullwalk_subject import *
class Mine(Subject):
    def find_path(self, query):
        if len(self.blocked) > 2:
            self.broken("Heap.Order", f"{len(self.blocked)} cells")
        if query.goal[0] > 3:
            self.broken("far")
        return BLOCKED if not self.is_open(query.start_cell) else NONE
serve(Mine, "mine", "moves=4 size=12")
)");
  const nlohmann::json findings = campaign("python3 " + shell_quoted(script), 300).findings();
  EXPECT_EQ(findings.size(), 3U) << findings;
  EXPECT_EQ(column(findings, "invariant"),
            (std::set<std::string>{"own.far", "own.heap.order", "path.status"}));
  for (const nlohmann::json& finding : findings) EXPECT_LE(finding["obstacles"], 3);
  EXPECT_EQ(hullwalk({"replay", "--command", "python3 " + shell_quoted(script)}).status, 0);
  EXPECT_TRUE(answer_of({"broken <b>"}).is_breakdown());
}

}  // namespace
}  // namespace hullwalk::farm
