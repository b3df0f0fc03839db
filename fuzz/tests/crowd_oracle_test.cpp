// Each invariant that crowds brought, made to fire.

#include <fmt/format.h>

#include "subjects/engine/crowd_player.hpp"
#include "tests/support.hpp"

namespace hullwalk::farm {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// Judges by the trait `crowd` alone. The promises have their own tests.
Checker without_promises() {
  static const BuiltinSubject plain = [] {
    BuiltinSubject subject = *find_planner("crowd");
    for (const TraitFlag promise : kCrowdPromises) subject.traits.*promise = false;
    return subject;
  }();
  return Checker(start_in_process(plain));
}

/// Each report is "TICK UNIT STATE X Y".
std::vector<std::string> judged_ticks(const std::string& scene, std::vector<std::string> reports,
                                      std::size_t ticks = 1) {
  for (std::string& report : reports) report.insert(0, "unit ");
  reports.push_back(fmt::format("ticked {} 0", ticks));
  return kinds_of(without_promises().review(scene_of(scene), {answer_of(reports)}));
}

TEST(CrowdOracles, AStepKeepsToTheGeometryRulesAndTheUnitsSpeed) {
  const std::string wall = "world 12 9;block 4 0 5 4;unit 0 3 2 speed=4;order 0 9 2;tick 1";
  EXPECT_THAT(judged_ticks(wall, {"1 0 moving 3 6"}), IsEmpty());
  EXPECT_THAT(judged_ticks(wall, {"1 0 moving 6 2"}), ElementsAre("crowd.valid through-obstacle"));
  EXPECT_THAT(judged_ticks(wall, {"1 0 moving 3 6.00002"}), ElementsAre("crowd.speed too-fast"));
  EXPECT_THAT(judged_ticks("world 9 9;unit 0 3 2;work 0;tick 1", {"1 0 arrived 3.1 2 3.1 2"}),
              ElementsAre("crowd.speed moved-while-busy"));
}

TEST(CrowdOracles, TwoStepsDoNotCrossAPinch) {
  EXPECT_THAT(judged_ticks("world 12 12;block 2 2 4 4;block 5 5 7 7;unit 0 5.5 3.5 radius=0.5 "
                           "speed=2;order 0 1 9;tick 2",
                           {"1 0 moving 4.5 4.5", "2 0 moving 3.5 5.5"}, 2),
              ElementsAre("crowd.valid through-pinch"));
}

TEST(CrowdOracles, AUnitUnderABuildingIsMovedToTheClosestRoom) {
  const std::string site = "world 12 12;unit 0 5 6 radius=0.5;block 4 2 9 10;tick 1";
  EXPECT_THAT(judged_ticks(site, {"1 0 arrived 3.5 6 3.5 6"}), IsEmpty());
  EXPECT_THAT(judged_ticks(site, {}), ElementsAre("crowd.valid left-inside"));
  EXPECT_THAT(judged_ticks(site, {"1 0 arrived 9.5 6 9.5 6"}),
              ElementsAre("crowd.valid moved-out-wrongly"));
}

TEST(CrowdOracles, OnlyComradesOverlapAndNobodyPassesThroughOrSlipsAtOnce) {
  const std::string pair = "world 12 9;unit 0 2 2 speed=4;unit 1 4 2;";
  EXPECT_THAT(judged_ticks(pair + "order 0-1 9 2;tick 1", {"1 0 moving 3.5 2"}), IsEmpty());
  EXPECT_THAT(judged_ticks(pair + "order 0-1 9 2 formation=loose;tick 1", {"1 0 moving 3.5 2"}),
              ElementsAre("crowd.overlap overlaps"));
  EXPECT_THAT(judged_ticks(pair + "order 0 9 2;tick 1", {"1 0 moving 6 2"}),
              ElementsAre("crowd.overlap passes-through"));
  EXPECT_THAT(judged_ticks(pair + "order 0 9 2;tick 1", {"1 0 slipping 2 2"}),
              ElementsAre("crowd.overlap slips-early"));
}

TEST(CrowdOracles, AnIdleUnitWithRoomDoesNotLetAnotherWaitInVain) {
  const std::string corridor = "world 12 1;crowd steering slip=20;unit 0 2 0.5;unit 1 2.8 0.5;";
  const auto judged = [&](const std::string& more) {
    return judged_ticks(corridor + more + "order 0 2.5 0.5;tick 30", {"30 0 slipping 2 0.5"}, 30);
  };
  EXPECT_THAT(judged(""), ElementsAre("crowd.stuck ignored"));
  EXPECT_THAT(judged("work 1;"), IsEmpty());
  EXPECT_THAT(judged("rect 3.3 0 4 1;"), IsEmpty());
  EXPECT_THAT(judged("unit 2 3.7 0.5;"), IsEmpty());
  EXPECT_THAT(judged("unit 2 5 0.5 speed=2;order 2 1 0.5;"), IsEmpty());
  EXPECT_THAT(judged("unit 2 5 0.5 speed=2;"), ElementsAre("crowd.stuck ignored"));
  EXPECT_THAT(judged("unit 2 5 0.5;order 2 1 0.5;"), ElementsAre("crowd.stuck ignored"));
}

TEST(CrowdOracles, AJourneyEndsAtItsSpotOrForAGoodReason) {
  const std::string errand = "world 12 9;unit 0 2 2 speed=4;order 0 5 2;";
  EXPECT_THAT(judged_ticks(errand + "settle", {"1 0 arrived 5 2 5 2"}), IsEmpty());
  for (const auto& [report, failure] :
       {std::pair{"1 0 arrived 4 2 5 2", "crowd.arrival short-of-spot"},
        {"1 0 arrived 4 2 4 2", "crowd.arrival far-spot"},
        {"1 0 unreachable 2 2", "crowd.stuck reachable"},
        {"1 0 hemmed-in 2 2", "crowd.stuck hemmed-in"},
        {"1 0 no-room 2 2", "crowd.stuck has-room"},
        {"1 0 waiting 2 2", "crowd.stuck never-settles"}})
    EXPECT_THAT(judged_ticks(errand + "settle", {report}), ElementsAre(failure));
  EXPECT_THAT(judged_ticks(errand + "block 4 0 5 9;order 0 9 2;settle", {"1 0 unreachable 3.5 2"}),
              IsEmpty());
  EXPECT_THAT(judged_ticks("world 9 9;unit 0 2 2;tick 1", {"1 0 moving 2 2"}),
              ElementsAre("crowd.arrival restless"));
}

TEST(CrowdOracles, AUnitWithNoOrderMaySayAnything) {
  for (const std::string ending : {"arrived 2 2 2 2", "unreachable 2 2", "hemmed-in 2 2"}) {
    EXPECT_THAT(judged_ticks("world 9 9;unit 0 2 2;tick 2", {"1 0 moving 2 2", "2 0 " + ending}, 2),
                ElementsAre("crowd.arrival restless"));
  }
}

TEST(CrowdOracles, OnlyABusyUnitNearbyCanHemAnotherIn) {
  const auto judged = [](const std::string& other) {
    return judged_ticks("world 99 9;unit 0 2 2;" + other + ";order 0 9 2;settle",
                        {"1 0 hemmed-in 2 2"});
  };
  EXPECT_THAT(judged("unit 1 3 2;work 1"), IsEmpty());
  EXPECT_THAT(judged("unit 1 90 2;work 1"), ElementsAre("crowd.stuck hemmed-in"));
}

TEST(CrowdOracles, AMeetingEndsAtALandingPlaceIfThereIsOne) {
  const std::string shore = "world 40 3;terrain 19 0 20 3 landing;unit 0 2 1.5;unit 1 38 1.5;";
  const std::vector<std::string> giving_up{"1 0 unreachable 2 1.5", "1 1 unreachable 38 1.5"};
  EXPECT_THAT(judged_ticks(shore + "meet 0 1;settle", giving_up),
              ElementsAre("crowd.stuck could-meet"));
  EXPECT_THAT(judged_ticks(shore + "block 9 0 10 3;meet 0 1;settle", giving_up), IsEmpty());
  EXPECT_THAT(judged_ticks(shore + "meet 0 1;tick 1", {"1 0 arrived 2 1.5 2 1.5"}),
              ElementsAre("crowd.arrival far-landing"));
}

TEST(CrowdOracles, TremblingAndWanderingAreNoticed) {
  const auto after = [](std::size_t ticks, const std::vector<std::string>& round) {
    std::vector<std::string> reports;
    for (std::size_t tick = 1; tick < ticks; ++tick)
      reports.push_back(fmt::format("{} 0 moving {}", tick, round[tick % round.size()]));
    reports.push_back(fmt::format("{} 0 arrived 3 3 3 3", ticks));
    return judged_ticks("world 9 9;unit 0 2 2 speed=4;order 0 3 3;settle", reports, ticks);
  };
  EXPECT_THAT(after(10, {"2 2", "2.1 2"}), IsEmpty());
  EXPECT_THAT(after(30, {"2 2", "2.1 2"}), ElementsAre("crowd.oscillation trembles"));
  EXPECT_THAT(after(20, {"2 2", "4 2", "4 4", "2 4"}), IsEmpty());
  EXPECT_THAT(after(90, {"2 2", "4 2", "4 4", "2 4"}), ElementsAre("crowd.journey absurd"));
}

TEST(CrowdOracles, OnlyAWaitNearAnEnemyExcusesWandering) {
  const auto with = [](const std::string& other, const std::string& state) {
    const std::array<std::string_view, 4> round{"2 2", "4 2", "4 4", "2 4"};
    std::vector<std::string> reports{"1 0 moving 2.5 2", "2 0 " + state};
    for (std::size_t tick = 3; tick < 90; ++tick)
      reports.push_back(fmt::format("{} 0 moving {}", tick, round[(tick - 1) % round.size()]));
    reports.emplace_back("90 0 arrived 3 3 3 3");
    return judged_ticks("world 30 9;unit 0 2 2 speed=4;" + other + ";order 0 3 3;settle", reports,
                        90);
  };
  EXPECT_THAT(with("unit 1 7 7 team=1", "waiting 2.5 2"), IsEmpty());
  EXPECT_THAT(with("unit 1 7 7 team=1", "moving 3 2"), ElementsAre("crowd.journey absurd"));
  EXPECT_THAT(with("unit 1 27 7 team=1", "waiting 2.5 2"), ElementsAre("crowd.journey absurd"));
  EXPECT_THAT(with("unit 1 7 7", "waiting 2.5 2"), ElementsAre("crowd.journey absurd"));
}

/// The last answer's failures, after a first tick on which nothing happens.
std::vector<std::string> judged_after(const std::string& scene, const std::vector<Vec>& steps,
                                      const std::string& ending, std::uint32_t ticks) {
  TickReply reply{ticks};
  for (const Vec at : steps) {
    reply.reports.push_back({static_cast<std::uint32_t>(reply.reports.size() + 1),
                             0,
                             UnitReport::State::moving,
                             {static_cast<std::int32_t>(at.x), static_cast<std::int32_t>(at.y)}});
  }
  if (!ending.empty())
    reply.reports.push_back(answer_of({fmt::format("unit {} 0 {}", ticks, ending), "ticked 1 0"})
                                .as<TickReply>()
                                ->reports[0]);
  return kinds_of(without_promises().review(scene_of(scene), {{TickReply{1}}, {reply}}));
}

std::vector<Vec> laps(std::size_t steps, Coord side) {
  std::vector<Vec> places;
  for (std::size_t i = 1; i <= steps; ++i)
    places.push_back(
        {2 * kCell + (i % 4 == 1 || i % 4 == 2 ? side : 0), 2 * kCell + (i % 4 >= 2 ? side : 0)});
  return places;
}

TEST(CrowdOracles, WanderingIsNoticedAfterAnEditAndAmongRectanglesAndBusyUnits) {
  for (const std::string meanwhile :
       {"block 7 7 8 8", "rect 7 7 8 8", "terrain 7 7 8 8 water", "unit 1 7 7;work 1"}) {
    const std::string scene =
        "world 9 9;unit 0 2 2 speed=4;order 0 3 3;tick 1;" + meanwhile + ";settle";
    EXPECT_THAT(judged_after(scene, laps(20, 2 * kCell), "arrived 3 3 3 3", 21), IsEmpty());
    EXPECT_THAT(judged_after(scene, laps(90, 2 * kCell), "arrived 3 3 3 3", 91),
                ElementsAre("crowd.journey absurd"))
        << meanwhile;
  }
}

TEST(CrowdOracles, AWallThatGoesUpOnTheWayExcusesTheWayRoundIt) {
  std::vector<Vec> round;
  for (Coord y = 4; y <= 98; y += 2) round.push_back({2 * kCell, y * kCell});
  for (Coord y = 98; y >= 4; y -= 2) round.push_back({6 * kCell, y * kCell});
  const auto with = [&](const std::string& edit) {
    return judged_after("world 9 100;unit 0 2 2 speed=4;order 0 6 2;tick 1;" + edit + ";settle",
                        round, "arrived 6 2 6 2", 97);
  };
  EXPECT_THAT(with("block 4 0 5 97"), IsEmpty());
  EXPECT_THAT(with("block 4 0 5 7"), ElementsAre("crowd.journey absurd"));
}

TEST(CrowdOracles, OnALargeMapOnlyAUnitThatGetsOnMayRunOutOfTicks) {
  const std::string scene = "world 4096 9;unit 0 2 2 speed=0.00390625;order 0 4000 2;tick 1;settle";
  std::vector<Vec> onward;
  for (Coord tick = 1; tick <= kMostTicks; ++tick)
    onward.push_back({2 * kCell + tick * kLeastSpeed, 2 * kCell});
  EXPECT_THAT(judged_after(scene, onward, "", kMostTicks), IsEmpty());
  onward.resize(kMostTicks / 2);
  EXPECT_THAT(judged_after(scene, onward, "", kMostTicks),
              ElementsAre("crowd.stuck never-settles"));
  EXPECT_THAT(judged_after(scene, {}, "", kMostTicks), ElementsAre("crowd.stuck never-settles"));
  EXPECT_THAT(judged_after("world 4096 9;unit 0 2 2;order 0 4000 2;tick 1;settle",
                           laps(kMostTicks, kCell / 8), "", kMostTicks),
              ElementsAre("crowd.stuck never-settles"));
}

TEST(CrowdOracles, InTheOpenAGroupStandsAsABlock) {
  std::string scene = "world 200 200;unit 0 140 100";
  for (int unit = 1; unit < 49; ++unit) scene += fmt::format(";unit {} {} 2", unit, 2 * unit);
  const std::vector<std::string> far{"1 0 arrived 140 100 140 100"};
  EXPECT_THAT(judged_ticks(scene + ";order 0-48 100 100;tick 1", far),
              ElementsAre("crowd.arrival far-spot"));
  EXPECT_THAT(
      judged_ticks(scene + ";block 90 98 120 99;block 90 101 120 102;order 0-48 100 100;tick 1",
                   far),
      IsEmpty());
}

TEST(CrowdOracles, AReplayThatDivergesAndAnAnswerAboutOtherTicksAreFindings) {
  EXPECT_EQ(check_same_hash("diverges", 1, 1), "");
  EXPECT_THAT(
      judged_as("crowd", "world 9 9;tick 1", {"error " + check_same_hash("diverges", 1, 2)}),
      ElementsAre("determinism.replay diverges"));
  EXPECT_THAT(judged_ticks("world 9 9;tick 2", {}), ElementsAre("subject.protocol not-ticked"));
  EXPECT_THAT(judged_ticks("world 9 9;unit 0 1 1;tick 1", {"2 0 moving 8 8"}),
              ElementsAre("subject.protocol not-ticked"));
  EXPECT_THAT(judged_ticks("world 9 9;tick 1", {"1 4 moving 2 2"}),
              ElementsAre("subject.protocol not-ticked"));
}

TEST(CrowdStatements, ReadBackAsWrittenAndAreRefusedWithTheirLine) {
  const std::string text =
      "scene 1\nworld 8 8\ncrowd bumping slip=50\nunit 0 1 1 radius=0.25 speed=0.5\nunit 1 2 2\n"
      "unit 5 3 3\norder 0-1,5 6 6 formation=line\ntick 3\nmeet 1 0\nwork 0\nfight 1\nstop 0-1\n"
      "remove 5\nsettle\n";
  EXPECT_EQ(to_text(parse_scene(text)), text);
  for (const std::string wrong :
       {"order 2 1 1", "unit 1 2 2", "order 1,0 1 1", "order 0 1 1 formation=wedge", "tick 0",
        "unit 2 1 1 speed=5", "unit 2 1 1 radius=0", "crowd bumping", "meet 0 3"}) {
    EXPECT_THAT(refusal([&] { scene_of("world 8 8;unit 0 1 1;unit 1 2 2;" + wrong); }),
                HasSubstr(":5: "))
        << wrong;
  }
}

}  // namespace
}  // namespace hullwalk::farm
