// A run is green only if it has checked something, and all that tells of it tells the same.

#include <pugixml.hpp>
#include "campaign/shortfalls.hpp"
#include "tests/command_fixture.hpp"

namespace hullwalk::farm {
namespace {

class VerdictTest : public CommandTest {
 protected:
  /// The exit code that each of `list`, the JUnit file and the summary would give.
  void expect_everywhere(int status, const ProgramResult& ran) const {
    EXPECT_EQ(ran.status, status) << ran.out << ran.err;
    pugi::xml_document junit;
    ASSERT_TRUE(junit.load_file((home.report() / "junit.xml").c_str()));
    const bool has_errors = !junit.select_nodes("//error").empty();
    EXPECT_EQ(!junit.select_nodes("//failure").empty(), status == 1);
    EXPECT_TRUE(status == 1 || has_errors == (status == 2));
    EXPECT_TRUE(status != 0 || !junit.select_nodes("//testcase[not(skipped)]").empty());
    const nlohmann::json listed = hullwalk_json({"list"}).findings();
    EXPECT_EQ(std::any_of(listed.begin(), listed.end(), [](const auto& one) { return one["red"]; }),
              status == 1);
    const std::string summary = read_bytes(home.report() / "summary.md");
    const std::array verdicts{"passed", "failed", "not fully checked"};
    EXPECT_THAT(summary, testing::StartsWith(std::string("## Hullwalk: ") +
                                             verdicts.at(static_cast<std::size_t>(status))));
  }

  void file_a_users_case() const {
    hullwalk({"triage", write_scene("a.scene", "world 9 3;path 1.5 1.5 7.5 1.5"), "--command",
              faulty("overshoots")});
  }
};

TEST_F(VerdictTest, AnEmptyHomeAndACleanCampaignHavePassingTests) {
  std::filesystem::create_directories(home.root);
  expect_everywhere(0, hullwalk({"replay"}));
  const ProgramResult ran = campaign(faulty("grid"), 300);
  expect_everywhere(0, ran);
  std::map<std::string, nlohmann::json> checks;
  for (const nlohmann::json& check : nlohmann::json(ran.json()["checks"]))
    checks[check["invariant"]] = check;
  EXPECT_EQ(checks["path.status"]["judged"], ran.json()["paths"]);
  EXPECT_EQ(checks["path.octile"]["reasons"]["the subject lacks the trait octile"],
            ran.json()["paths"]);
  for (const char* file : {"index.html", "summary.md"})
    EXPECT_THAT(read_bytes(home.report() / file), HasSubstr("the subject lacks the trait octile"));
}

TEST_F(VerdictTest, AHandWrittenCaseThatFailsIsRedUntilItPasses) {
  write_scene("regressions/by-hand.scene", "world 9 3;path 1.5 1.5 7.5 1.5");
  expect_everywhere(1, hullwalk({"replay", "--command", faulty("grid overshoots")}));
  EXPECT_THAT(hullwalk({"list"}).out,
              testing::AllOf(HasSubstr("regressed"), HasSubstr("sample fails path.endpoints")));
  expect_everywhere(0, campaign(faulty("grid"), 50));
}

TEST_F(VerdictTest, ACampaignLooksAgainAtWhatAnEarlierRunLeftRed) {
  file_a_users_case();
  expect_everywhere(0, campaign(faulty(""), 50));
  EXPECT_EQ(hullwalk_json({"list"}).findings()[0]["state"], "fixed");
}

TEST_F(VerdictTest, LeniencyReachesTheReport) {
  const std::string scene =
      HULLWALK_SOURCE "/regressions/legacy-path-valid-through-obstacle-3fa860.scene";
  expect_everywhere(1, hullwalk({"triage", scene, "--subject", "legacy"}));
  std::filesystem::remove_all(home.root);
  expect_everywhere(0, hullwalk({"triage", scene, "--subject", "legacy", "--lenient"}));
}

TEST_F(VerdictTest, AKnownCrashOnNearlyEveryQueryIsNotGreen) {
  ASSERT_EQ(campaign(faulty("grid crashes-at-once"), 20).status, 1);
  const ProgramResult ran = campaign(faulty("grid crashes-at-once"), 20);
  expect_everywhere(2, ran);
  EXPECT_THAT(
      ran.err,
      HasSubstr("got past known failures, which is under a tenth; fix sample-subject-crash"));
}

TEST_F(VerdictTest, TooFewPathsAreNotGreen) {
  const ProgramResult ran = campaign(faulty("grid"), 50, 1, {"--min-paths", "1000000"});
  expect_everywhere(2, ran);
  EXPECT_THAT(ran.err, HasSubstr("--min-paths is 1,000,000"));
  expect_everywhere(0, campaign(faulty("grid"), 50, 1, {"--min-paths", "50"}));
}

TEST(Shortfalls, APromiseThatAMinuteNeverReachedIsOne) {
  CampaignResult result{.run = {.tallies = {{.subject = "mine", .paths = 900, .seconds = 30}}},
                        .checks = {{"mine", "path.nearest", "", 0, true},
                                   {"mine", "path.nearest", "it failed before", 900, true},
                                   {"mine", "path.taut", "", 0, false},
                                   {"mine", "path.octile", "", 1, true}}};
  EXPECT_THAT(shortfalls_of(result, {}), testing::IsEmpty());
  result.run.tallies.push_back(result.run.tallies.front());
  ASSERT_EQ(shortfalls_of(result, {}).size(), 1U);
  EXPECT_EQ(shortfalls_of(result, {})[0].text,
            "mine promises path.nearest, and in 60 s no answer reached it (it failed before)");
}

TEST_F(VerdictTest, AShortCampaignReachesAllThatOurCrowdPromises) {
  const nlohmann::json result =
      hullwalk_json({"farm", "--subject", "crowd", "--driver", "skirmishes", "--driver", "mutants",
                     "--driver", "drills", "--driver", "manoeuvres", "--seed", "1", "--jobs", "1",
                     "--time", "250", "--paths", "15000"})
          .json();
  for (const nlohmann::json& check : result["checks"])
    EXPECT_TRUE(!check["promised"] || check["judged"] > 0) << check;
}

TEST_F(VerdictTest, ACaseWhoseSubjectDidNotRunIsNotChecked) {
  file_a_users_case();
  expect_everywhere(0, hullwalk({"replay", "--command", faulty("overshoots")}));
  const ProgramResult without = hullwalk({"replay"});
  expect_everywhere(2, without);
  EXPECT_THAT(without.out, testing::AllOf(HasSubstr("not checked: its subject sample did not run"),
                                          HasSubstr(" 0 passed")));
  const ProgramResult narrowed = hullwalk({"replay", "--subject", "walk"});
  expect_everywhere(0, narrowed);
  EXPECT_THAT(narrowed.out, HasSubstr("its subject sample did not run"));
}

TEST_F(VerdictTest, ACaseOfAnOptionalSubjectOfOursIsNamedAndExcused) {
  write_file("regressions/a.scene",
             "#@ found detour path.valid x\nscene 1\nworld 4 4\npath 1 1 2 2\n");
  const ProgramResult ran = hullwalk({"replay"});
  expect_everywhere(0, ran);
  EXPECT_THAT(ran.out, HasSubstr("its subject detour did not run"));
}

TEST_F(VerdictTest, ACaseThatIsCutShortOrUnreadableStopsNoOther) {
  write_scene("regressions/good.scene", "world 9 3;path 1.5 1.5 7.5 1.5");
  write_scene("regressions/bad.scene", "world 9 3");
  ProgramResult ran = hullwalk({"replay", "--subject", "walk"});
  expect_everywhere(2, ran);
  EXPECT_THAT(ran.out, testing::AllOf(HasSubstr("bad: not checked: it has lost its query"),
                                      HasSubstr("1 passed")));
  write_file("regressions/bad.scene", "scene 1\nworld 0 0\n");
  ran = hullwalk({"replay", "--subject", "walk"});
  expect_everywhere(2, ran);
  EXPECT_THAT(ran.out + ran.err, testing::AllOf(HasSubstr("bad.scene:2: "), HasSubstr("1 passed")));
  expect_everywhere(1, hullwalk({"replay", "--command", faulty("overshoots")}));
}

TEST_F(VerdictTest, ACommandThatCouldCheckNothingExitsWith2) {
  const std::string wide = write_scene("wide.scene", "world 9 3;path 1.5 1.5 7.5 1.5 radius=0.25");
  EXPECT_EQ(hullwalk({"triage", write_file("junk", "\x01 what")}).status, 2);
  for (const char* command : {"triage", "run", "minimize"})
    EXPECT_EQ(hullwalk({command, wide, "--command", faulty("grid")}).status, 2) << command;
}

}  // namespace
}  // namespace hullwalk::farm
