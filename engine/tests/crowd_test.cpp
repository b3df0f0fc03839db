#include <gtest/gtest.h>

#include <cmath>

#include "crowd_fixture.hpp"

namespace hullwalk {
namespace {

constexpr double kSide = 0.8;
constexpr double kSpeed = 0.125;

/// The way itself, and the time that the units take to file through a passage of this width.
double ticks_allowed(double way, int units, double width) {
  return (way + std::ceil(units / std::floor(width / kSide)) * kSide) / kSpeed;
}

using Passage = testing::TestWithParam<std::tuple<CrowdMode, Formation>>;

class Passages : public Passage, protected Army {
 protected:
  Passages() : Army(std::get<0>(GetParam())) {}

  void expect_all_through(double allowed) {
    const int ticks = settle();
    RecordProperty("ticks_over_allowed", std::to_string(ticks / allowed));
    EXPECT_LE(ticks, 3 * allowed);
    EXPECT_EQ(count(UnitState::arrived), units.size());
    EXPECT_EQ(crowd.stats().slips, 0U);
    EXPECT_EQ(deepest_overlap, 0);
  }

  Formation formation = std::get<1>(GetParam());
};

TEST_P(Passages, TwoHundredGetThroughAGateOfThreeCells) {
  world.block({50, 0, 52, 38});
  world.block({50, 41, 52, 80});
  const std::vector<UnitId> army = block_of(at(28, 32), 14, 200);
  crowd.order(army, at(70, 39.5), formation);
  expect_all_through(ticks_allowed(35, 200, 3));
  for (const UnitId unit : army) EXPECT_GT(crowd.status(unit)->position.x, fixed(52));
}

TEST_P(Passages, TwoGroupsOfFiftyPassInACorridorOfFourCells) {
  world.block({35, 0, 65, 38});
  world.block({35, 42, 65, 80});
  const std::vector<UnitId> west = block_of(at(22, 36), 7, 50);
  const std::vector<UnitId> east = block_of(at(71, 36), 7, 50);
  crowd.order(west, at(80, 40), formation);
  crowd.order(east, at(20, 40), formation);
  expect_all_through(ticks_allowed(55, 100, 4));
  for (const UnitId unit : west) EXPECT_GT(crowd.status(unit)->position.x, fixed(65));
  for (const UnitId unit : east) EXPECT_LT(crowd.status(unit)->position.x, fixed(35));
}

TEST_P(Passages, OneGetsThroughAHundredIdleOnes) {
  world.block({0, 0, 100, 35});
  world.block({0, 45, 100, 80});
  block_of(at(45.5, 35.5), 10, 100, 1);
  const std::vector<UnitId> one = block_of(at(40, 40.2), 1, 1);
  crowd.order(one, at(62, 40.2), formation);
  expect_all_through(22 / kSpeed);
  EXPECT_EQ(crowd.status(one.front())->position, at(62, 40.2));
}

INSTANTIATE_TEST_SUITE_P(Crowd, Passages,
                         testing::Combine(testing::Values(CrowdMode::steering, CrowdMode::bumping),
                                          testing::Values(Formation::box, Formation::loose)));

class Marches : public testing::Test, protected Army {};

TEST_F(Marches, AFormationNarrowsAtABridgeAndFormsAgain) {
  world.paint({40, 0, 56, 80}, kWater);
  world.paint({40, 38, 56, 42}, kLand);
  const std::vector<UnitId> army = block_of(at(10, 34), 6, 36);
  crowd.order(army, at(90, 40), Formation::line);
  const auto width_at = [&](double x) {
    while (extent_of(army).x1 < fixed(x) && crowd.stats().under_way > 0) crowd.tick();
    return (extent_of(army).y1 - extent_of(army).y0).to_double();
  };
  EXPECT_GT(width_at(30), 14);
  // Those at the back still queue for the bridge.
  EXPECT_LT(width_at(55), 6);
  EXPECT_GT(width_at(85), 14);
  settle();
  for (const UnitId unit : army) EXPECT_EQ(crowd.status(unit)->position, crowd.status(unit)->spot);
}

TEST_F(Marches, SmallUnitsStayWithTheLargeThoughTheyCouldTakeAShortCut) {
  world.block({50, 0, 52, 70});
  world.clear({50, 20, 52, 21});
  std::vector<UnitId> army = block_of(at(40, 18), 4, 12);
  army.push_back(add(at(36, 20), 0.9));
  crowd.order(army, at(70, 20), Formation::loose);
  while (crowd.stats().under_way > 0) {
    crowd.tick();
    for (const UnitId unit : army) {
      const Point now = crowd.status(unit)->position;
      ASSERT_FALSE(now.x > fixed(50.5) && now.x < fixed(51.5) && now.y < fixed(60));
    }
  }
  EXPECT_EQ(count(UnitState::arrived), army.size());
}

TEST_F(Marches, OneThatReachesTheEndBeforeTheMarchDoesIsNotTakenForStuck) {
  crowd = Crowd(world, {.slip_after = 0, .give_up_after = 80});
  std::vector<UnitId> army = block_of(at(5, 20), 2, 4);
  army.push_back(add(at(49, 20)));
  crowd.order(army, at(50, 20));
  settle();
  EXPECT_EQ(count(UnitState::arrived), army.size());
}

TEST_F(Marches, ABuildingReroutesOnlyThoseItIsInTheWayOfAndMovesOutThoseUnderIt) {
  const std::vector<UnitId> pair{add(at(5, 10)), add(at(5, 20))};
  const UnitId bystander = add(at(51, 10.5));
  crowd.order({pair.data(), 1}, at(95, 10));
  crowd.order({&pair[1], 1}, at(95, 20));
  crowd.tick();
  const std::uint64_t before = crowd.stats().routes_planned;
  world.block({50, 8, 54, 14});
  crowd.tick();
  EXPECT_EQ(crowd.stats().routes_planned, before + 1);
  EXPECT_EQ(crowd.route_of(pair[0]).size(), 4U);
  EXPECT_EQ(crowd.status(bystander)->position, (Point{fixed(50) - fixed(0.4), fixed(10.5)}));
}

TEST_F(Marches, AUnitGoesFarRoundBusyOnesAndWaitsIfThereIsNoOtherWay) {
  world.block({50, 0, 52, 80});
  world.clear({50, 40, 52, 41});
  world.clear({50, 65, 52, 66});
  const std::vector<UnitId> guards{add(at(51, 40.5)), add(at(51, 65.5))};
  const std::vector<UnitId> walker{add(at(45, 40.5))};
  crowd.stop({guards.data(), 1}, Activity::working);
  crowd.order(walker, at(57, 40.5));
  EXPECT_GT(settle(), 45 / kSpeed);
  EXPECT_EQ(crowd.status(guards[0])->position, at(51, 40.5));
  EXPECT_EQ(crowd.status(walker[0])->position, at(57, 40.5));

  world.block({50, 65, 52, 66});
  crowd.order(walker, at(45, 40.5));
  for (int tick = 0; tick < 400; ++tick) crowd.tick();
  EXPECT_EQ(crowd.status(walker[0])->state, UnitState::waiting);
  crowd.stop(guards);
  settle();
  EXPECT_EQ(crowd.status(walker[0])->position, at(45, 40.5));
}

TEST_F(Marches, AUnitThatCanNeverGetPastSlipsOrGivesUpAsTheRulesSay) {
  world.block({0, 0, 100, 80});
  world.clear({10, 10, 14, 11});
  for (const std::uint32_t slip_after : {0U, 50U}) {
    crowd = Crowd(world, {.slip_after = slip_after, .give_up_after = 300});
    units.clear();
    const std::vector<UnitId> walker{add(at(10.5, 10.5))};
    add(at(11.5, 10.5));
    add(at(12.5, 10.5));
    crowd.order(walker, at(13.5, 10.5));
    settle();
    EXPECT_EQ(crowd.status(walker[0])->reason,
              slip_after == 0 ? GiveUpReason::hemmed_in : GiveUpReason::none);
    EXPECT_EQ(crowd.stats().slips, slip_after == 0 ? 0U : 1U);
  }
}

TEST_F(Marches, PassengersAndTheirShipMeetOnTheLanding) {
  world.paint({50, 0, 100, 80}, kWater);
  world.paint({49, 60, 51, 63}, kLanding);
  const std::vector<UnitId> passengers = block_of(at(10, 10), 3, 6);
  const UnitId ship = *crowd.add_unit(
      {at(90, 10), fixed(1.2), fixed(0.25), *world.add_class(MovementClass::water())});
  crowd.order_meeting(passengers, ship);
  settle();
  EXPECT_EQ(count(UnitState::arrived), passengers.size());
  for (const UnitId unit : passengers)
    EXPECT_LT(distance(crowd.status(unit)->position, crowd.status(ship)->position, Rounding::ceil),
              fixed(6));
  world.block({49, 60, 51, 63});
  crowd.order_meeting(passengers, ship);
  EXPECT_EQ(crowd.status(ship)->reason, GiveUpReason::unreachable);
}

TEST_F(Marches, WithNoTimeToGiveUpAfterAUnitNeverDoes) {
  crowd = Crowd(world, {.give_up_after = 0});
  crowd.order(std::vector{add(at(10, 10))}, at(20, 10));
  settle();
  EXPECT_EQ(count(UnitState::arrived), 1U);
}

TEST_F(Marches, ACutOrChangedSaveIsRefusedAndBadCallsChangeNothing) {
  crowd.order(block_of(at(10, 10), 3, 6), at(80, 60));
  for (int tick = 0; tick < 20; ++tick) crowd.tick();
  const std::vector<std::uint8_t> saved = crowd.save();
  EXPECT_EQ(Crowd::load(world, saved)->hash(), crowd.hash());
  for (std::size_t i = 0; i < saved.size(); ++i) {
    std::vector<std::uint8_t> changed = saved;
    changed[i] ^= 4U;
    EXPECT_EQ(Crowd::load(world, changed).error(),
              i == 7 ? Error::newer_save : Error::damaged_save);
    EXPECT_EQ(Crowd::load(world, std::span(saved).first(i)).error(), Error::damaged_save);
  }
  EXPECT_EQ(Crowd::load(*World::create(9, 9), saved).error(), Error::save_of_another_world);

  const std::uint64_t hash = crowd.hash();
  EXPECT_EQ(crowd.order(std::vector{units[0], UnitId{}}, at(1, 1)), Error::stale_id);
  EXPECT_EQ(crowd.order(units, at(9000, 1)), Error::coordinate_out_of_range);
  EXPECT_EQ(crowd.add_unit({.speed = fixed(5)}).error(), Error::speed_out_of_range);
  EXPECT_EQ(crowd.add_unit({.radius = {}}).error(), Error::unit_radius_out_of_range);
  EXPECT_EQ(crowd.hash(), hash);
}

TEST(Crowd, AGroupThatOverfillsAYardArrivesWhereItStands) {
  const World world = *World::create(3, 3);
  Crowd crowd(world, {.slip_after = 0});
  std::vector<UnitId> units;
  for (const Point place :
       {at(2.4, 1.4), at(1.7, 1.7), at(2.4, 1.4), at(1.6, 0.8), at(2.0, 1.6), at(1.6, 1.3),
        at(2.3, 0.9), at(0.7, 2.4), at(1.3, 0.4), at(2.1, 0.8), at(2.5, 0.5)})
    units.push_back(*crowd.add_unit({place}));
  crowd.order(units, at(2.1, 2.1), Formation::loose);
  for (int tick = 0; tick < 1200; ++tick) crowd.tick();
  for (const UnitId unit : units) EXPECT_EQ(crowd.status(unit)->state, UnitState::arrived);
}

TEST(Crowd, ALongDetourRejoinsTheWayToAFarGoal) {
  World world = *World::create(200, 60);
  world.block({20, 0, 22, 20});
  world.block({20, 21, 22, 45});
  world.block({120, 10, 122, 60});
  Crowd crowd(world, {.slip_after = 0});
  const UnitId guard = *crowd.add_unit({at(21, 20.5)});
  crowd.stop(std::array{guard}, Activity::holding);
  const std::array walkers{*crowd.add_unit({at(10, 20)}), *crowd.add_unit({at(10, 21.5)})};
  crowd.order(walkers, at(190, 50), Formation::loose);
  for (int tick = 0; tick < 2400; ++tick) crowd.tick();
  for (const UnitId walker : walkers) {
    EXPECT_EQ(crowd.status(walker)->state, UnitState::arrived);
    EXPECT_GT(crowd.status(walker)->position.x, Fixed::from_int(187));
  }
}

}  // namespace
}  // namespace hullwalk
