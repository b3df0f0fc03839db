// What must hold of every entry in the farm's five tables.

#include <set>

#include "campaign/cases.hpp"
#include "drivers/driver.hpp"
#include "drivers/fit.hpp"
#include "scene/feature.hpp"
#include "tests/command_fixture.hpp"
#include "triage/fuzz_target.hpp"

namespace hullwalk::farm {
namespace {

using testing::Not;

TEST(Tables, EveryInvariantHasAnIdOfItsOwnAndIsInTheManual) {
  const std::string manual = read_bytes(HULLWALK_SOURCE "/docs/invariants.md") +
                             read_bytes(HULLWALK_SOURCE "/docs/crowd-promises.md");
  std::set<std::string_view> ids;
  for (const Invariant& invariant : invariants()) {
    EXPECT_TRUE(ids.insert(invariant.id).second) << invariant.id;
    EXPECT_THAT(manual, HasSubstr("`" + std::string(invariant.id) + "`"));
  }
}

TEST(Tables, EveryCheckOfAPathIsCountedAsJudgedOrSkippedWithItsReason) {
  const Verdict verdict =
      Checker(start_in_process(*find_planner("walk")))
          .check(scene_of("world 9 9;block 4 2 5 7;path 1 4 8 4;path 4.5 4 8 4"),
                 CheckDepth::direct);
  std::map<std::string_view, std::uint64_t> answers;
  std::set<std::string> reasons;
  for (const CheckCounts::Row& row : verdict.counts.rows()) {
    answers[row.invariant] += row.count;
    reasons.insert(std::string(row.invariant) + ": " + std::string(row.skip_reason));
  }
  for (const auto& [id, count] : answers) EXPECT_EQ(count, 2U) << id;
  EXPECT_EQ(verdict.counts.judged("path.status"), 2U);
  EXPECT_EQ(verdict.counts.judged("path.valid"), 1U);
  EXPECT_TRUE(reasons.contains("path.valid: the answer has no path"));
  EXPECT_TRUE(reasons.contains("path.shortest: the subject lacks the trait shortest"));
}

TEST(Tables, StrippingAFeatureLeavesASceneThatDoesWithoutIt) {
  const Scene everything = scene_of(
      "world 9 9;rect 1 1 2 2;terrain 3 3 4 4 water;unit 0 5 5;tick 1;clear 0 0 1 1;"
      "path 1 1 8 8 radius=0.5 from=0:0 margin=2 budget=9 costs=water:2 to=9:9 range=1 smooth=on;"
      "path 1 1 8 8 ferry=0.5 ferry-costs=land:3");
  EXPECT_EQ(parse_scene(to_text(everything)), everything);
  Traits all;
  for (const Feature& feature : features()) all.*feature.trait = true;
  for (const Feature& feature : features()) {
    Traits lacking = all;
    lacking.*feature.trait = false;
    if (!feature.is_used_in(everything)) continue;
    EXPECT_EQ(missing_trait(lacking, everything), name_of(feature.trait));
    EXPECT_EQ(missing_trait(lacking, fitted(everything, lacking)), "");
  }
  EXPECT_EQ(missing_trait({}, fitted(everything, {})), "");
}

TEST(Tables, EveryDriverMakesScenesThatApplyToThePlannersItServes) {
  for (const Driver& driver : drivers()) {
    for (const BuiltinSubject* planner : default_planners()) {
      if (!driver.serves(planner->traits)) continue;
      Random random(7);
      const Scene scene = driver.make({random, planner->traits, {}});
      EXPECT_EQ(missing_trait(planner->traits, scene), "") << driver.name << " " << planner->name;
      EXPECT_GT(scene.query_count(), 0U);
    }
  }
}

TEST(Tables, EveryLibFuzzerTargetIsBuiltAndKnowsItsName) {
  if (!has_sanitized_subject()) GTEST_SKIP() << "libFuzzer targets need Clang";
  for (const FuzzTarget& target : fuzz_targets()) EXPECT_FALSE(target.run("", {})) << target.name;
}

using UsersCases = CommandTest;

TEST_F(UsersCases, NeverMentionOurPlannersAndDoNotFailThem) {
  // `legacy` gets this scene wrong.
  Reproducer found{
      .subject = "mine",
      .failing = {load_scenes(HULLWALK_SOURCE
                              "/regressions/legacy-path-valid-through-obstacle-3fa860.scene")
                      .scenes[0],
                  {"path.valid", "through-obstacle", "it cuts"}}};
  const std::string text = make_case(found).text();
  EXPECT_THAT(text, Not(HasSubstr("legacy")));
  const std::string file = write_file("regressions/mine.scene", text);
  hullwalk({"replay", "--update"});
  EXPECT_EQ(read_bytes(file), text);
  found.subject = "walk-float";
  EXPECT_THAT(make_case(found).text(), HasSubstr("#@ known legacy path.valid"));
}

}  // namespace

}  // namespace hullwalk::farm
