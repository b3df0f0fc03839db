// Teams, orders with options, chases and changes in place: their statements, their invariants made
// to fire, and the drivers that use them.

#include <set>

#include "drivers/driver.hpp"
#include "drivers/fit.hpp"
#include "scene/feature.hpp"
#include "scene/trait_words.hpp"
#include "scene/transform.hpp"
#include "tests/support.hpp"
#include "triage/restart.hpp"

namespace hullwalk::farm {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr std::string_view kEveryGameOrder =
    "scene 1\nworld 16 12\nunit 0 1 1 team=2 mass=3 accel=0.0625 turn=0.5\nunit 1 3 3\nunit 2 5 5\n"
    "order 0-1 6 6 formation=line to=7:8 range=1.5 facing=1:-2 queue=on\norder 0 9 9 queue=patrol\n"
    "chase 1 2 range=0.5\nset 0,2 speed=0.5 radius=0.25 costs=water:2 team=0 at=2:3\n"
    "set 1 costs=land:1\nhold 2\nsettle\n";

Checker our_crowd() { return Checker(start_in_process(*find_planner("crowd"))); }

/// The engine plays one scene, and is judged as if it had been given another.
std::vector<std::string> judged_if_misheard(const std::string& told, const std::string& heard) {
  const std::vector<Answer> answers =
      start_in_process(*find_planner("crowd")).subject->answers_to(scene_of(heard));
  return kinds_of(our_crowd().review(scene_of(told), answers));
}

/// Our crowd keeps the invariant in the scene, and breaks it if it mishears one part of it.
void expect_mishearing_caught(const std::string& scene, const std::string& part,
                              const std::string& heard, const std::string& failure) {
  const Verdict verdict = our_crowd().check(scene_of(scene), CheckDepth::direct);
  EXPECT_THAT(kinds_of(verdict), IsEmpty()) << scene;
  EXPECT_GT(verdict.counts.judged(failure.substr(0, failure.find(' '))), 0U) << scene;
  EXPECT_THAT(
      judged_if_misheard(scene, std::string(scene).replace(scene.find(part), part.size(), heard)),
      Contains(failure))
      << scene;
}

/// Each report is "UNIT STATE X Y".
std::vector<std::string> judged_tick(const std::string& scene, std::vector<std::string> reports) {
  for (std::string& report : reports) report.insert(0, "unit 1 ");
  reports.emplace_back("ticked 1 0");
  return judged_as("crowd", scene + ";tick 1", reports);
}

TEST(GameOrders, ReadBackAsWritten) {
  EXPECT_EQ(to_text(parse_scene(std::string(kEveryGameOrder))), kEveryGameOrder);
}

TEST(GameOrders, AreRefusedWithAReason) {
  for (const auto& [wrong, reason] : {std::pair{"chase 0-1 1", "cannot chase itself"},
                                      {"chase 0 7", "there is no unit 7"},
                                      {"chase 0 1 range=-1", "range must be"},
                                      {"chase 0 1 to=1:1", "a chase takes range"},
                                      {"set 0", "set needs one of"},
                                      {"set 0 mass=2", "set takes"},
                                      {"set 0 at=1", "y is missing"},
                                      {"set 7 team=1", "there is no unit 7"},
                                      {"unit 2 1 1 team=65536", "team must be"},
                                      {"order 0 1 1 facing=0:0", "a direction"},
                                      {"order 0 1 1 queue=yes", "off, on or patrol"}}) {
    const std::string scene = std::string("world 8 8;unit 0 1 1;unit 1 2 2;") + wrong;
    EXPECT_THAT(refusal([&] { scene_of(scene); }), HasSubstr(reason));
  }
}

TEST(GameOrders, GoOnlyToSubjectsWithTheirTraits) {
  const Scene scene = parse_scene(std::string(kEveryGameOrder));
  for (const TraitFlag feature : kCrowdFeatures) {
    Traits lacking = find_planner("crowd")->traits;
    lacking.*feature = false;
    EXPECT_EQ(missing_trait(lacking, scene), name_of(feature));
    const Scene without = fitted(scene, lacking);
    EXPECT_EQ(missing_trait(lacking, without), "");
    EXPECT_EQ(parse_scene(to_text(without)), without);
  }
  const Traits movers = read_traits("movers set").traits;
  EXPECT_EQ(missing_trait(movers, scene_of("world 8 8;unit 0 1 1;set 0 radius=1")), "radius");
  EXPECT_EQ(missing_trait(movers, fitted(scene, movers)), "");
}

TEST(GameOrders, TurnWithTheirScene) {
  const std::string unit = "world 10 10;unit 0 5 5;";
  const Scene scene = scene_of(unit + "order 0 1 2 to=3:4 facing=1:2;set 0 at=6:7");
  EXPECT_EQ(mirrored(scene), scene_of(unit + "order 0 9 2 to=7:4 facing=-1:2;set 0 at=4:7"));
  EXPECT_EQ(transposed(scene), scene_of(unit + "order 0 2 1 to=4:3 facing=2:1;set 0 at=7:6"));
  EXPECT_EQ(with_points_mapped(scene,
                               [](Vec p) {
                                 return p + Vec{kCell, 0};
                               }),
            scene_of("world 10 10;unit 0 6 5;order 0 2 2 to=4:4 facing=1:2;set 0 at=7:7"));
}

TEST(GameOrders, SettleWaitsForAllButPatrolsAndTheirChasers) {
  const Scene scene = scene_of(
      "world 30 30;unit 0 2 2;unit 1 2 9;unit 2 2 25;order 0 20 2 queue=patrol;"
      "order 0 2 2 queue=patrol;chase 1 0 range=1;order 2 12 25;settle");
  const std::vector<Answer> answers =
      start_in_process(*find_planner("crowd")).subject->answers_to(scene);
  EXPECT_NEAR(answers.front().as<TickReply>()->ticks, 80, 10);
  EXPECT_THAT(kinds_of(our_crowd().review(scene, answers)), IsEmpty());
}

TEST(GameOrders, OutliveARestartOfTheirScene) {
  const std::string orders = "order 0 20 2;order 0 20 9 queue=on;chase 1 0 range=9;";
  const Scene scene =
      scene_of("world 30 30;unit 0 2 2;unit 1 2 9;" + orders + "set 0 speed=0.25 team=1;settle");
  EXPECT_EQ(restarted_at(scene, scene.statements.size() - 1),
            scene_of("world 30 30;unit 0 2 2 speed=0.25 team=1;unit 1 2 9;" + orders + "settle"));
}

TEST(GameOracles, EnemiesNeverOverlapEvenInOneFormationOrBySlipping) {
  const std::string pair = "world 12 9;unit 0 2 2 speed=4;unit 1 4 2 team=1;";
  EXPECT_THAT(judged_tick(pair + "order 0-1 9 2", {"0 moving 3.5 2"}),
              ElementsAre("crowd.overlap overlaps-enemy"));
  EXPECT_THAT(judged_tick(pair + "order 0-1 9 2", {"0 moving 6 2"}),
              ElementsAre("crowd.overlap passes-through-enemy"));
  EXPECT_THAT(judged_tick(pair + "set 1 team=0;order 0-1 9 2", {"0 moving 3.5 2"}), IsEmpty());
  const std::string gate =
      "world 12 1;crowd steering slip=20;unit 0 2 0.5;unit 1 4 0.5 team=1;order 0 9 0.5;settle";
  EXPECT_THAT(judged_if_misheard(gate, gate), IsEmpty());
  const std::vector<std::string> slip{"unit 200 0 slipping 2 2", "unit 201 0 slipping 3.5 2",
                                      "ticked 201 0"};
  EXPECT_THAT(judged_as("crowd", pair + "order 0 9 2;tick 201", slip),
              ElementsAre("crowd.overlap overlaps-enemy"));
}

TEST(GameOracles, AnIdleUnitGivesWayOnlyToFriends) {
  expect_mishearing_caught("world 20 1;unit 0 2 0.5;unit 1 4 0.5 team=1;order 0 9 0.5;tick 100",
                           " team=1", "", "crowd.enemies gives-way");
  EXPECT_THAT(judged_tick("world 9 9;unit 0 2 2;unit 1 2.5 2 team=1", {"1 arrived 2.6 2 2.6 2"}),
              IsEmpty());
}

TEST(GameOracles, AUnitArrivesInRangeOrBehindOthers) {
  const std::string order = "order 0 20 4 to=22:6 range=2;settle";
  expect_mishearing_caught("world 30 12;unit 0 2 5;" + order, "range=2", "range=3",
                           "crowd.range out-of-range");
  const std::string pair = "world 30 12;unit 0 17 5;unit 1 18 5;";
  const std::vector<std::string> both{"0 arrived 17 5 17 5", "1 arrived 18 5 18 5"};
  EXPECT_THAT(judged_tick(pair + "order 0-1 20 5 range=2", both), IsEmpty());
  EXPECT_THAT(judged_tick(pair + "order 0 20 5 range=2", both),
              ElementsAre("crowd.range out-of-range"));
  const std::string walled = "world 30 12;block 19 0 21 12;unit 0 17 5;order 0 22 5 range=";
  EXPECT_THAT(judged_tick(walled + "4", {"0 unreachable 17 5"}),
              ElementsAre("crowd.stuck reachable"));
  EXPECT_THAT(judged_tick(walled + "3", {"0 unreachable 17 5"}), IsEmpty());
}

TEST(GameOracles, WaypointsAreVisitedInOrder) {
  const std::string middle = "order 0 20 2;order 0 2 20 queue=on;";
  const std::string rest = "unit 0 2 2;" + middle + "order 0 20 20 queue=on;settle";
  const std::string failure = "crowd.waypoints skips-waypoint";
  expect_mishearing_caught("world 24 24;" + rest, middle, "order 0 20 2;", failure);
  expect_mishearing_caught("world 24 24;" + rest, middle, "order 0 2 20;order 0 20 2 queue=on;",
                           failure);
  const std::string shut = "world 24 24;block 0 16 6 24;" + rest;
  EXPECT_THAT(judged_if_misheard(shut, shut), IsEmpty());
}

TEST(GameOracles, APatrolKeepsComingToEachPoint) {
  const std::string orders = "order 0 9 2 queue=patrol;order 0 2 9 queue=patrol;";
  const std::string scene = "world 12 12;unit 0 2 2;" + orders + "tick 2000";
  expect_mishearing_caught(scene, orders, "order 0 9 2;order 0 2 9 queue=on;", "crowd.patrol ends");
  expect_mishearing_caught(scene, "2 9 queue", "9 9 queue", "crowd.patrol neglects-point");
}

TEST(GameOracles, AFasterChaserGetsInRangeAndStaysThere) {
  const std::string field = "world 80 20;unit 0 4 10 speed=0.25;unit 1 14 10 team=1;";
  expect_mishearing_caught(field + "order 1 74 10;chase 0 1 range=1;tick 400", "speed=0.25",
                           "speed=0.1", "crowd.chase falls-behind");
  expect_mishearing_caught(field + "chase 0 1 range=1;settle", "range=1", "range=3",
                           "crowd.chase stops-short");
  const std::string lost = field + "chase 0 1;tick 5;remove 1;settle";
  EXPECT_THAT(judged_if_misheard(lost, lost), IsEmpty());
}

TEST(GameOracles, AChangeTakesEffectAndKeepsTheOrder) {
  const auto errand = [](const std::string& change) {
    return "world 60 20;unit 0 2 2;order 0 55 2;tick 5;set 0 " + change + ";settle";
  };
  expect_mishearing_caught(errand("speed=0.5"), "speed=0.5", "team=0",
                           "crowd.change keeps-old-speed");
  expect_mishearing_caught(errand("speed=0.0625"), "speed=0.0625", "team=0",
                           "crowd.speed too-fast");
  expect_mishearing_caught(errand("at=9:9"), "at=9:9", "team=0", "crowd.speed too-fast");
  expect_mishearing_caught(errand("team=1"), "set 0 team=1", "stop 0", "crowd.arrival far-spot");
  const std::string gate =
      "world 20 9;block 9 0 10 4;block 9 5 10 9;unit 0 2 4.5;order 0 17 4.5;tick 5;set 0 "
      "radius=0.75;settle";
  EXPECT_THAT(judged_if_misheard(gate, gate), IsEmpty());
  EXPECT_THAT(judged_if_misheard(gate, gate.substr(0, gate.find("set 0")) + "settle"),
              testing::Not(IsEmpty()));
}

TEST(GameDrivers, UseEveryFeatureForOurCrowdAndNoneForAPlainOne) {
  const Traits& ours = find_planner("crowd")->traits;
  const Traits plain = read_traits("crowd edits rects radius terrain").traits;
  std::set<std::string> used;
  for (const Driver& driver : drivers()) {
    if (driver.name != "skirmishes" && driver.name != "manoeuvres") continue;
    Random random(3);
    for (int i = 0; i < 100; ++i) {
      const Scene scene = driver.make({random, ours, {}});
      EXPECT_EQ(parse_scene(to_text(scene)), scene);
      for (const Feature& feature : features()) {
        if (feature.is_used_in(scene)) used.insert(driver.name + " " + name_of(feature.trait));
      }
      EXPECT_EQ(missing_trait(plain, driver.make({random, plain, {}})), "");
    }
  }
  for (const TraitFlag feature : kCrowdFeatures)
    EXPECT_THAT(used, testing::IsSupersetOf(
                          {"skirmishes " + name_of(feature), "manoeuvres " + name_of(feature)}));
}

}  // namespace
}  // namespace hullwalk::farm
