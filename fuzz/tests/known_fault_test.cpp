// A fault that is filed as known must hide no other.

#include "store/case_file.hpp"
#include "tests/command_fixture.hpp"

namespace hullwalk::farm {
namespace {

using KnownFault = CommandTest;

std::vector<std::string> new_causes(const ProgramResult& ran) {
  std::vector<std::string> causes;
  for (const nlohmann::json& finding : ran.findings()) {
    if (finding["new"]) causes.push_back(finding["cause"]);
  }
  return causes;
}

constexpr const char* kWalledIn = "world 9 3;block 4 0 5 3;path 1.5 1.5 7.5 1.5";
constexpr const char* kBlockedTwice =
    "world 9 3;block 4 0 5 3;block 4 0 5 3;clear 4 0 5 3;path 1.5 1.5 7.5 1.5";

TEST_F(KnownFault, DoesNotSwallowOneWithAnotherTrueStatus) {
  const std::string subject = faulty("partial counts-blocks");
  EXPECT_THAT(new_causes(hullwalk_json(
                  {"triage", write_scene("a.scene", kWalledIn), "--command", subject})),
              testing::ElementsAre("misses-goal/plain/unreachable"));
  const ProgramResult second =
      hullwalk_json({"triage", write_scene("b.scene", kBlockedTwice), "--command", subject});
  EXPECT_EQ(second.status, 1);
  EXPECT_THAT(new_causes(second), testing::ElementsAre("misses-goal/removal/reachable"));
}

TEST_F(KnownFault, IsOneFindingIfTheTrueStatusPlaysNoPart) {
  const std::string subject = faulty("ignores-walls");
  EXPECT_THAT(new_causes(hullwalk_json(
                  {"triage", write_scene("a.scene", kWalledIn), "--command", subject})),
              testing::ElementsAre("through-obstacle/plain/reachable"));
  EXPECT_EQ(
      hullwalk({"triage", write_scene("b.scene", "world 9 9;block 4 0 5 7;path 1.5 1.5 7.5 1.5"),
                "--command", subject})
          .status,
      0);
}

TEST_F(KnownFault, DoesNotSwallowOneThatNeedsAHistory) {
  const std::string subject = faulty("ignores-walls stale");
  const std::string low = write_scene(
      "low.scene",
      "world 9 9;path 1.5 1.5 7.5 1.5;block 4 1 5 2;block 4 5 5 9;path 1.5 1.5 7.5 1.5");
  ASSERT_EQ(hullwalk({"triage", write_scene("tall.scene", kWalledIn), "--command", subject}).status,
            1);
  EXPECT_EQ(hullwalk({"triage", low, "--command", subject}).status, 1);
}

TEST_F(KnownFault, NeverCoversAnInputThatPassedBefore) {
  const Arguments puzzles{"--driver", "puzzles"};
  ASSERT_EQ(campaign(faulty("grid overshoots-westward"), 500, 1, puzzles).status, 1);
  EXPECT_EQ(campaign(faulty("grid overshoots-westward"), 500, 2, puzzles).status, 0);

  // Minimized, the new failures are just like the known ones.
  const ProgramResult worse = campaign(faulty("grid overshoots"), 500, 3, puzzles);
  EXPECT_EQ(worse.status, 1);
  ASSERT_THAT(new_causes(worse), testing::ElementsAre(HasSubstr("misses-goal/passed-before")));
  const std::string scene = worse.findings()[0]["scene"];
  EXPECT_EQ(hullwalk({"run", scene, "--command", faulty("grid overshoots-westward")}).status, 0);
  EXPECT_EQ(hullwalk({"run", scene, "--command", faulty("grid overshoots")}).status, 1);
  EXPECT_THAT(new_causes(campaign(faulty("grid overshoots"), 500, 4, puzzles)), testing::IsEmpty());
}

TEST_F(KnownFault, InAnotherShapeIsKeptUnderItAndComesOutIfTheFixLeavesItFailing) {
  const std::string subject = faulty("overshoots-westward");
  ASSERT_EQ(campaign(subject, 4000, 1, {"--driver", "puzzles"}).status, 1);
  // As if that campaign had not managed to minimize the rectangles away.
  const std::filesystem::path filed = files_under(home.regressions(), ".scene").at(0);
  CaseFile file = CaseFile::load(filed);
  file.origin->cause = "misses-goal/rects/reachable";
  std::filesystem::remove_all(home.regressions());
  write_file("regressions/first.scene", file.text());

  EXPECT_EQ(campaign(subject, 500, 2, {"--driver", "puzzles"}).status, 0);
  EXPECT_THAT(read_bytes(filed), HasSubstr("#@ same-as first"));
  EXPECT_EQ(hullwalk({"replay", "first", "--command", faulty("")}).status, 0);
  EXPECT_EQ(hullwalk({"replay", filed, "--command", subject}).status, 1);
  EXPECT_EQ(hullwalk({"group", "split", filed}).status, 0);
  EXPECT_EQ(hullwalk({"replay", filed, "--command", subject}).status, 0);
}

TEST_F(KnownFault, NeverCoversAFileThatPassedTriageBefore) {
  const std::string west = write_scene("west.scene", "world 9 3;path 7.5 1.5 1.5 1.5");
  const std::string east = write_scene("east.scene", "world 9 3;path 1.5 1.5 7.5 1.5");
  ASSERT_EQ(hullwalk({"triage", west, east, "--command", faulty("overshoots-westward")}).status, 1);
  EXPECT_EQ(hullwalk({"triage", east, "--command", faulty("overshoots")}).status, 1);
  EXPECT_EQ(hullwalk({"triage", east, "--command", faulty("overshoots")}).status, 0);
}

TEST_F(KnownFault, NeverCoversItsOwnCaseOnceThatHasPassed) {
  hullwalk({"triage", write_scene("a.scene", kWalledIn), "--command", faulty("partial")});
  EXPECT_EQ(hullwalk({"replay", "--command", faulty("")}).status, 0);
  EXPECT_EQ(hullwalk({"replay", "--command", faulty("partial")}).status, 1);
}

TEST_F(KnownFault, StaysKnownIfOlderRulesNamedIt) {
  const auto older = [&](const std::string& name, const std::string& failure,
                         const std::string& cause) {
    write_file("regressions/" + name + ".scene", "#@ found sample " + failure + "\n#@ cause 1 " +
                                                     cause + "\n" + to_text(scene_of(kWalledIn)));
  };
  older("partial", "path.endpoints misses-goal", "misses-goal/plain");
  older("walls", "path.valid through-obstacle", "through-obstacle/plain");
  const auto triage = [&](const std::string& scene, const std::string& faults) {
    return hullwalk({"triage", write_scene("a.scene", scene), "--command", faulty(faults)}).status;
  };
  EXPECT_EQ(triage(kWalledIn, "partial"), 0);
  EXPECT_EQ(triage(kWalledIn, "ignores-walls"), 0);
  EXPECT_EQ(triage("world 9 9;block 4 0 5 7;path 1.5 1.5 7.5 1.5", "ignores-walls"), 0);
  EXPECT_EQ(triage("world 9 3;path 1.5 1.5 7.5 1.5", "overshoots"), 1);
}

using FixedCases = CommandTest;

TEST_F(FixedCases, OneThatStillPassesDoesNotSwallowANewSceneWithItsSignature) {
  const std::string subject = faulty("ignores-rects");
  const std::string bad = write_scene("bad.scene", "world 9 9;rect 4 0 5 8;path 1 1 8 1");
  const nlohmann::json first =
      hullwalk_json({"triage", bad, "--command", subject}).findings().at(0);
  CaseFile fixed = CaseFile::load(first["scene"]);
  fixed.body = to_text(scene_of("world 9 9;path 1 1 8 1"));
  std::string text = fixed.text();
  text.replace(text.find("state open"), 10, "state fixed");
  const Home later = another_home("later");
  write_atomically(later.regressions() / (first["signature"].get<std::string>() + ".scene"), text);

  const ProgramResult again = in(later, {"triage", bad, "--command", subject});
  EXPECT_EQ(again.status, 1);
  const nlohmann::json second = again.findings().at(0);
  EXPECT_NE(second["signature"], first["signature"]);
  EXPECT_EQ(hullwalk({"run", second["scene"], "--command", subject}).status, 1);
}

}  // namespace
}  // namespace hullwalk::farm
