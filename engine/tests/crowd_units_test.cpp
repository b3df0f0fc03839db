// What a unit is: its team, mass and limits of motion, and how a game changes and finds it.

#include <gtest/gtest.h>

#include "game_fixture.hpp"

namespace hullwalk {
namespace {

/// A wall across the world, with a gate one cell wide at (30, 20).
void build_gate(World& world) {
  world.block({30, 0, 31, 48});
  world.clear({30, 20, 31, 21});
}

TEST(Teams, AnIdleFriendGivesWayAndReturns) {
  Battlefield field;
  build_gate(field.world);
  const UnitId guard = field.add({at(30.5, 20.5)});
  const UnitId walker = field.add({at(25.5, 20.5)});
  field.send(walker, {at(40.5, 25.5)});
  field.settle();
  field.play(200);
  EXPECT_EQ(field.place_of(walker), at(40.5, 25.5));
  EXPECT_EQ(field.place_of(guard), at(30.5, 20.5));
}

TEST(Teams, AnEnemyNeitherGivesWayNorIsSlippedThrough) {
  Battlefield field;
  field.crowd = Crowd(field.world, {.slip_after = 20, .give_up_after = 200});
  build_gate(field.world);
  const UnitId guard = field.add({.position = at(30.5, 20.5), .team = 1});
  const UnitId walker = field.add({at(25.5, 20.5)});
  field.send(walker, {at(40.5, 20.5)});
  double least_gap = 1;
  field.settle([&] { least_gap = std::min(least_gap, field.gap_between(guard, walker)); });
  EXPECT_GE(least_gap, 0);
  EXPECT_EQ(field.place_of(guard), at(30.5, 20.5));
  ASSERT_EQ(field.events.size(), 1U);
  EXPECT_EQ(field.events[0].reason, GiveUpReason::hemmed_in);

  ASSERT_EQ(field.crowd.change_unit(guard, {.team = 0}), Error::none);
  field.send(walker, {at(40.5, 20.5)});
  field.settle();
  EXPECT_EQ(field.place_of(walker), at(40.5, 20.5));
}

TEST(Teams, AFriendThatHoldsItsPositionStays) {
  Battlefield field;
  build_gate(field.world);
  const UnitId guard = field.add({at(30.5, 20.5)});
  const UnitId walker = field.add({at(25.5, 20.5)});
  field.crowd.stop({&guard, 1}, Activity::holding);
  field.send(walker, {at(40.5, 20.5)});
  field.settle([&] { ASSERT_EQ(field.place_of(guard), at(30.5, 20.5)); });
  EXPECT_EQ(field.status(walker).reason, GiveUpReason::hemmed_in);
}

TEST(Teams, TheLighterFriendBacksOutOfAPassage) {
  for (const std::size_t heavy : {0U, 1U}) {
    Battlefield field;
    field.world.block({24, 0, 36, 48});
    field.world.clear({24, 20, 36, 21});
    field.send(field.add({at(20.5, 20.5)}), {at(44.5, 20.5)});
    field.send(field.add({at(39.5, 20.5)}), {at(15.5, 20.5)});
    field.crowd.change_unit(field.units[heavy], {.mass = 5});
    field.settle();
    ASSERT_EQ(field.events.size(), 2U);
    EXPECT_EQ(field.events[0].unit, field.units[heavy]);
    EXPECT_EQ(field.count(UnitState::arrived), 2U);
  }
}

TEST(Motion, TheStatusHasTheLastStepAndTheFacing) {
  Battlefield field;
  const UnitId unit = field.add({at(10, 10)});
  field.send(unit, {at(10, 20)});
  field.play(3);
  EXPECT_EQ(field.status(unit).velocity, at(0, 0.125));
  EXPECT_EQ(field.status(unit).facing, at(0, 1));
  field.settle();
  field.play(1);
  EXPECT_EQ(field.status(unit).velocity, Point{});
  EXPECT_EQ(field.status(unit).facing, at(0, 1));
}

TEST(Motion, AUnitSpeedsUpAndBrakesAtItsAcceleration) {
  constexpr double kAcceleration = 1.0 / 64;
  Battlefield field;
  const UnitId unit =
      field.add({.position = at(5, 10), .speed = fixed(0.5), .acceleration = fixed(kAcceleration)});
  field.send(unit, {at(45.3, 21)});
  std::vector<double> speeds{0};
  field.settle([&] { speeds.push_back(length_of(field.status(unit).velocity)); });
  speeds.push_back(0);
  EXPECT_EQ(field.place_of(unit), at(45.3, 21));
  EXPECT_NEAR(*std::max_element(speeds.begin(), speeds.end()), 0.5, 0.001);
  for (std::size_t i = 1; i < speeds.size(); ++i)
    EXPECT_LE(std::abs(speeds[i] - speeds[i - 1]), kAcceleration * 1.01) << "tick " << i;
}

TEST(Motion, AUnitTurnsAtItsRateBeforeItSetsOut) {
  Battlefield field;
  field.world.block({20, 15, 22, 25});
  const UnitId unit = field.add({.position = at(30, 20), .turn_rate = fixed(0.1)});
  field.send(unit, {.goal = at(10, 20), .facing = at(0, -3)});
  field.play(10);
  EXPECT_EQ(field.place_of(unit), at(30, 20));
  Point before = field.status(unit).facing;
  for (int tick = 0; tick < 400; ++tick) {
    field.play(1);
    const Point now = field.status(unit).facing;
    ASSERT_LE(length_of(Point{now.x - before.x, now.y - before.y}), 0.101) << "tick " << tick;
    before = now;
  }
  EXPECT_EQ(field.place_of(unit), at(10, 20));
  EXPECT_EQ(before, at(0, -1));
}

TEST(Motion, AGroupWithLimitsGetsThroughAGate) {
  for (const Formation formation : {Formation::loose, Formation::box}) {
    Battlefield field;
    build_gate(field.world);
    field.world.clear({30, 19, 31, 22});
    field.add_block({.position = at(15, 10), .acceleration = fixed(0.01), .turn_rate = fixed(0.15)},
                    4, 16);
    field.crowd.order(field.units, at(45, 12), formation);
    EXPECT_LT(field.settle(), 1500);
    EXPECT_EQ(field.count(UnitState::arrived), 16U);
  }
}

TEST(Motion, TerrainSlowsOnlyAClassThatAsksForIt) {
  constexpr TerrainKind kMud = 3;
  for (const bool slows : {false, true}) {
    Battlefield field;
    field.world.paint({20, 0, 30, 48}, kMud);
    MovementClass movement = MovementClass::land().with(kMud, 4);
    movement.slows = slows;
    const UnitId unit =
        field.add({.position = at(10, 10.5), .movement = *field.world.add_class(movement)});
    field.send(unit, {at(40, 10.5)});
    EXPECT_NEAR(field.settle(), slows ? 20 * 8 + 10 * 32 : 30 * 8, 4);
  }
}

TEST(ChangeUnit, KeepsTheOrderAtANewSpeedAndPosition) {
  Battlefield field;
  const UnitId unit = field.add({at(10, 10)});
  field.send(unit, {at(50, 10)});
  field.play(8);
  ASSERT_EQ(field.crowd.change_unit(unit, {.position = at(50, 30), .speed = fixed(1)}),
            Error::none);
  EXPECT_EQ(field.place_of(unit), at(50, 30));
  EXPECT_EQ(field.settle(), 20);
  EXPECT_EQ(field.place_of(unit), at(50, 10));
}

TEST(ChangeUnit, ANewRadiusOrClassDecidesWhereItFits) {
  Battlefield field;
  build_gate(field.world);
  field.world.paint({40, 0, 44, 48}, kWater);
  const UnitId unit = field.add({at(10.5, 20.5)});
  field.send(unit, {at(50.5, 20.5)});
  field.crowd.change_unit(unit, {.radius = fixed(1)});
  field.settle();
  EXPECT_EQ(field.status(unit).reason, GiveUpReason::unreachable);
  EXPECT_LT(field.place_of(unit).x, fixed(30));

  field.send(unit, {at(50.5, 20.5)});
  field.crowd.change_unit(
      unit, {.radius = fixed(0.4),
             .movement = *field.world.add_class(MovementClass::land().with(kWater, 1))});
  field.settle();
  EXPECT_EQ(field.place_of(unit), at(50.5, 20.5));
}

TEST(ChangeUnit, AUnitThatIsPutInAWallComesOut) {
  Battlefield field;
  build_gate(field.world);
  const UnitId unit = field.add({at(10, 10)});
  field.play(1);
  field.crowd.change_unit(unit, {.position = at(30.9, 5)});
  field.play(1);
  EXPECT_GE(field.place_of(unit).x, fixed(31) + fixed(0.4));
}

TEST(ChangeUnit, ARefusalChangesNothing) {
  Battlefield field;
  const UnitId unit = field.add({at(10, 10)});
  Crowd& crowd = field.crowd;
  const std::uint64_t before = crowd.hash();
  EXPECT_EQ(crowd.change_unit({}, {}), Error::stale_id);
  EXPECT_EQ(crowd.change_unit(unit, {.position = at(9000, 0)}), Error::coordinate_out_of_range);
  EXPECT_EQ(crowd.change_unit(unit, {.radius = Fixed{}}), Error::unit_radius_out_of_range);
  EXPECT_EQ(crowd.change_unit(unit, {.speed = fixed(5), .team = 2}), Error::speed_out_of_range);
  EXPECT_EQ(crowd.change_unit(unit, {.movement = ClassId{7}}), Error::stale_id);
  EXPECT_EQ(crowd.change_unit(unit, {.acceleration = fixed(-1)}), Error::turn_out_of_range);
  EXPECT_EQ(crowd.add_unit({.turn_rate = fixed(4.5)}).error(), Error::turn_out_of_range);
  EXPECT_EQ(crowd.hash(), before);
}

TEST(UnitsInArea, AreThoseWhoseBodiesTouchIt) {
  Battlefield field;
  field.crowd.order(field.add_block({at(5, 5)}, 10, 100), at(40, 30), Formation::loose);
  const Fixed radius = UnitOptions{}.radius;
  std::size_t total = 0;
  for (int round = 0; round < 40; ++round) {
    const Rect area = rect(5 + round, 5 + round * 0.7, 8 + round * 1.3, 7 + round);
    std::vector<UnitId> expected;
    std::copy_if(field.units.begin(), field.units.end(), std::back_inserter(expected),
                 [&](UnitId unit) {
                   const Point centre = field.place_of(unit);
                   return centre.x + radius >= area.x0 && centre.x - radius <= area.x1 &&
                          centre.y + radius >= area.y0 && centre.y - radius <= area.y1;
                 });
    std::vector<UnitId> found;
    field.crowd.for_each_unit_in(area, [&](UnitId unit) { found.push_back(unit); });
    ASSERT_EQ(found, expected) << "round " << round;
    total += found.size();
    field.play(7);
    // A unit that has been put somewhere since the last tick counts there.
    if (round % 3 == 0) field.crowd.change_unit(field.units[0], {.position = {{area.x1, area.y1}}});
  }
  EXPECT_GT(total, 200U);
}

TEST(FlowOfAUnit, IsDrawnForThatUnitAlone) {
  Battlefield field;
  build_gate(field.world);
  const std::vector<UnitId> group = field.add_block({at(5, 5)}, 3, 9);
  const UnitId idler = field.add({at(5, 40)});
  field.crowd.order(group, at(55, 5), Formation::loose);
  field.play(2);
  const auto arrows_of = [&](UnitId unit) {
    int arrows = 0;
    field.crowd.draw_flow_of(unit, 1, [&](Point /*from*/, Point /*to*/) { ++arrows; });
    return arrows;
  };
  EXPECT_GT(arrows_of(group[0]), 0);
  EXPECT_EQ(arrows_of(idler), 0);
  field.crowd.remove_unit(group[0]);
  EXPECT_EQ(arrows_of(group[0]), 0);
  EXPECT_EQ(arrows_of(*field.crowd.add_unit({at(5, 30)})), 0);
}

TEST(SearchBudget, SpreadsTheSearchesAfterAnEditOverTicks) {
  const auto worst_tick = [](std::uint32_t budget) {
    Battlefield field(CrowdMode::steering, budget);
    for (int i = 0; i < 20; ++i) field.send(field.add({at(5, 2 + 2 * i)}), {at(58, 2 + 2 * i)});
    field.play(5);
    field.world.block({30, 0, 31, 42});
    std::uint64_t worst = 0;
    field.settle([&] { worst = std::max(worst, field.crowd.stats().search_work); });
    EXPECT_EQ(field.count(UnitState::arrived), 20U);
    return worst;
  };
  const std::uint64_t limited = worst_tick(1);
  EXPECT_GT(limited, 0U);
  EXPECT_LT(limited * 4, worst_tick(0));
}

}  // namespace
}  // namespace hullwalk
