// Orders beyond a plain move: ranges, rectangles, facings, queues, patrols and chases.

#include <gtest/gtest.h>

#include "game_fixture.hpp"

namespace hullwalk {
namespace {

double distance_to(Point point, const Rect& area) {
  return length_of(Point{point.x - std::clamp(point.x, area.x0, area.x1),
                         point.y - std::clamp(point.y, area.y0, area.y1)});
}

TEST(Orders, UnitsStopAtTheEdgeOfTheirRange) {
  Battlefield field;
  field.add_block({at(5, 20)}, 3, 9);
  field.crowd.give_order(field.units, {.goal = at(40, 20), .range = fixed(6)});
  field.settle();
  EXPECT_EQ(field.events.size(), 9U);
  for (const UnitId unit : field.units) {
    EXPECT_EQ(field.status(unit).state, UnitState::arrived);
    EXPECT_NEAR(distance_to(field.place_of(unit), rect(40, 20, 40, 20)), 5.5, 0.5);
  }
}

TEST(Orders, WorkersSpreadRoundAllSidesOfABuilding) {
  Battlefield field;
  field.world.block({30, 20, 34, 24});
  field.add_block({at(10, 20)}, 4, 16);
  field.crowd.give_order(field.units,
                         {.goal = at(30, 20), .goal_corner = at(34, 24), .range = fixed(0.5)});
  field.settle();
  // Those that gave way to the last ones return to their places.
  field.play(60);
  int behind = 0;
  for (const UnitId unit : field.units) {
    EXPECT_LE(distance_to(field.place_of(unit), rect(30, 20, 34, 24)), 0.5);
    behind += field.place_of(unit).x > fixed(34) ? 1 : 0;
  }
  EXPECT_GT(behind, 0);
}

TEST(Orders, AFormationFacesAsItWasTold) {
  Battlefield field;
  field.add_block({at(5, 20)}, 4, 12);
  field.crowd.give_order(field.units,
                         {.goal = at(40, 20), .formation = Formation::line, .facing = at(0, 5)});
  field.settle();
  field.play(1);
  for (const UnitId unit : field.units) {
    EXPECT_EQ(field.status(unit).facing, at(0, 1));
    EXPECT_NEAR(field.place_of(unit).y.to_double(), 20, 1.5);
  }
}

TEST(Orders, QueuedWaypointsArePassedInTurnWithOneEventAtTheEnd) {
  Battlefield field;
  const UnitId unit = field.add({at(5, 5)});
  const std::vector<Point> waypoints{at(20, 5), at(20, 20), at(5, 20)};
  for (const Point goal : waypoints) field.send(unit, {.goal = goal, .queueing = Queueing::append});
  std::size_t passed = 0;
  field.settle(
      [&] { passed += passed < 3 && field.place_of(unit) == waypoints[passed] ? 1U : 0U; });
  EXPECT_EQ(passed, 3U);
  ASSERT_EQ(field.events.size(), 1U);
  EXPECT_EQ(field.events[0].unit, unit);
  EXPECT_EQ(field.events[0].state, UnitState::arrived);
  field.play(1);
  EXPECT_TRUE(field.crowd.events().empty());
}

TEST(Orders, APatrolGoesRoundUntilItIsReplaced) {
  Battlefield field;
  const UnitId unit = field.add({.position = at(5, 5), .speed = fixed(0.5)});
  const std::vector<Point> waypoints{at(20, 5), at(20, 20), at(5, 20)};
  for (const Point goal : waypoints) field.send(unit, {.goal = goal, .queueing = Queueing::patrol});
  std::vector<Point> passed;
  for (int tick = 0; tick < 400; ++tick) {
    field.play(1);
    if (std::count(waypoints.begin(), waypoints.end(), field.place_of(unit)) > 0)
      passed.push_back(field.place_of(unit));
  }
  ASSERT_GE(passed.size(), 9U);
  for (std::size_t i = 0; i < passed.size(); ++i) EXPECT_EQ(passed[i], waypoints[i % 3]);
  EXPECT_TRUE(field.events.empty());
  field.send(unit, {at(40, 40)});
  field.settle();
  EXPECT_EQ(field.place_of(unit), at(40, 40));
}

TEST(Orders, AGroupFollowsItsQueueTogether) {
  Battlefield field;
  field.add_block({at(5, 5)}, 3, 9);
  field.crowd.order(field.units, at(40, 8));
  field.crowd.give_order(field.units, {.goal = at(40, 35), .queueing = Queueing::append});
  field.settle([&] { ASSERT_LT(field.gap_between(field.units[0], field.units[8]), 6); });
  EXPECT_EQ(field.events.size(), 9U);
  for (const UnitId unit : field.units)
    EXPECT_LT(distance_to(field.place_of(unit), rect(40, 35, 40, 35)), 3);
}

TEST(Orders, AnUnreachableGoalIsAnEvent) {
  Battlefield field;
  field.world.block({30, 0, 31, 48});
  field.send(field.add({at(5, 5)}), {.goal = at(50, 5), .range = fixed(2)});
  field.settle();
  ASSERT_EQ(field.events.size(), 1U);
  EXPECT_EQ(field.events[0].state, UnitState::gave_up);
  EXPECT_EQ(field.events[0].reason, GiveUpReason::unreachable);
}

TEST(Orders, ARefusalChangesNothing) {
  Battlefield field;
  const UnitId unit = field.add({at(5, 5)});
  const UnitId other = field.add({at(9, 5)});
  const std::uint64_t before = field.crowd.hash();
  EXPECT_EQ(field.send({}, {}), Error::stale_id);
  EXPECT_EQ(field.send(unit, {.range = fixed(-1)}), Error::range_out_of_range);
  EXPECT_EQ(field.send(unit, {.goal_corner = at(9000, 0)}), Error::coordinate_out_of_range);
  EXPECT_EQ(field.send(unit, {.facing = at(9000, 0)}), Error::coordinate_out_of_range);
  EXPECT_EQ(field.crowd.chase(field.units, unit), Error::chases_itself);
  EXPECT_EQ(field.crowd.chase({&unit, 1}, {}), Error::stale_id);
  EXPECT_EQ(field.crowd.chase({&unit, 1}, other, fixed(5000)), Error::range_out_of_range);
  EXPECT_EQ(field.crowd.hash(), before);
}

TEST(Chase, EndsWhenTheTargetIsRemoved) {
  Battlefield field;
  const UnitId chaser = field.add({at(5, 5)});
  const UnitId target = field.add({.position = at(50, 5), .team = 1});
  field.crowd.chase({&chaser, 1}, target);
  field.play(16);
  field.crowd.remove_unit(target);
  field.add({at(50, 5)});
  EXPECT_EQ(field.settle(), 1);
  EXPECT_EQ(field.place_of(chaser), at(7, 5));
  EXPECT_EQ(field.events.size(), 1U);
}

TEST(Chase, CatchingUpWithAMovingTargetIsOneEvent) {
  Battlefield field;
  const UnitId chaser = field.add({.position = at(5, 5), .speed = fixed(0.25)});
  const UnitId target = field.add({.position = at(15, 5), .team = 1});
  field.send(target, {at(60, 5)});
  field.crowd.chase({&chaser, 1}, target, fixed(1));
  while (field.events.empty() && field.crowd.ticks() < 200) field.play(1);
  EXPECT_NEAR(field.gap_between(chaser, target), 0.85, 0.15);
  field.play(100);
  ASSERT_EQ(field.events.size(), 1U);
  EXPECT_EQ(field.events[0].unit, chaser);
}

TEST(Chase, FollowsATargetThatIsPutBehindAWall) {
  Battlefield field;
  field.world.block({30, 0, 31, 40});
  const UnitId chaser = field.add({at(5, 5)});
  const UnitId target = field.add({.position = at(15, 5), .team = 1});
  field.crowd.chase({&chaser, 1}, target, fixed(0.5));
  field.settle();
  field.crowd.change_unit(target, {.position = at(40, 5)});
  field.play(1);
  field.settle();
  EXPECT_LE(field.gap_between(chaser, target), 0.5);
}

TEST(Chase, ThoseThatWaitTakeThePlacesOfTheFallen) {
  Battlefield field;
  std::vector<UnitId> army = field.add_block({at(20, 20)}, 4, 16);
  const UnitId target = field.add({.position = at(35, 22), .team = 1});
  field.crowd.chase(army, target);
  field.play(600);
  const auto is_against = [&](UnitId unit) { return field.gap_between(unit, target) < 0.01; };
  const auto survivors_end = std::partition(army.begin(), army.end(), std::not_fn(is_against));
  ASSERT_GE(survivors_end - army.begin(), 8);
  std::for_each(survivors_end, army.end(), [&](UnitId unit) { field.crowd.remove_unit(unit); });
  field.play(200);
  EXPECT_GE(std::count_if(army.begin(), survivors_end, is_against), 4);
}

class BothModes : public testing::TestWithParam<CrowdMode> {};
INSTANTIATE_TEST_SUITE_P(Game, BothModes, testing::Values(CrowdMode::steering, CrowdMode::bumping),
                         [](const auto& mode) { return mode.index == 0 ? "Steering" : "Bumping"; });

TEST_P(BothModes, FortyUnitsSurroundALargeTarget) {
  Battlefield field(GetParam());
  const std::vector<UnitId> army = field.add_block({at(8, 20)}, 6, 40);
  const UnitId target = field.add({.position = at(40, 24), .radius = fixed(1.4), .team = 1});
  field.crowd.chase(army, target);
  const auto count_against = [&] {
    return std::count_if(army.begin(), army.end(),
                         [&](UnitId unit) { return field.gap_between(unit, target, 1.8) < 0.01; });
  };
  while (count_against() == 0 && field.crowd.ticks() < 1000) field.play(1);
  field.play(150);
  RecordProperty("against", static_cast<int>(count_against()));
  EXPECT_GE(count_against(), 14);
  EXPECT_EQ(field.place_of(target), at(40, 24));
}

TEST_P(BothModes, ChasersTwiceAsFastStayInRange) {
  constexpr int kTicks = 1500;
  Battlefield field(GetParam());
  field.world.block({25, 18, 40, 30});
  const std::vector<UnitId> chasers =
      field.add_block({.position = at(3, 8), .speed = fixed(0.25)}, 2, 4);
  const UnitId target = field.add({.position = at(12, 10), .team = 1});
  for (const Point goal : {at(50, 10), at(45, 38), at(12, 25), at(30, 8)})
    field.send(target, {.goal = goal, .queueing = Queueing::patrol});
  field.crowd.chase(chasers, target, fixed(2));
  field.play(100);
  int out_of_range = 0;
  double travelled = 0;
  for (int tick = 0; tick < kTicks; ++tick) {
    field.play(1);
    travelled += length_of(field.status(target).velocity);
    for (const UnitId unit : chasers) out_of_range += field.gap_between(unit, target) > 2 ? 1 : 0;
  }
  RecordProperty("out_of_range", out_of_range);
  EXPECT_EQ(out_of_range, 0);
  EXPECT_GT(travelled, kTicks / 8.0 * 0.8);
}

TEST_P(BothModes, WorkersPassEachOtherInANarrowPassage) {
  Battlefield field(GetParam());
  field.world.block({28, 0, 34, 48});
  field.world.clear({28, 20, 34, 21});
  for (const UnitId unit : field.add_block({at(20, 19)}, 3, 6))
    field.send(unit, {.goal = at(45, 20), .range = fixed(3)});
  for (const UnitId unit : field.add_block({at(39, 19)}, 3, 6))
    field.send(unit, {.goal = at(15, 20), .range = fixed(3)});
  EXPECT_LT(field.settle(), 1000);
  EXPECT_EQ(field.count(UnitState::arrived), 12U);
}

/// Gatherers that shuttle between a camp and a forest, whose edge is 20 cells long and 7 away.
class Lumbering {
 public:
  Lumbering(CrowdMode mode, int gatherers) : field_(mode) {
    field_.world.block({20, 23, 22, 25});
    field_.world.block({kEdge, kTop, kEdge + 10, kTop + 20});
    for (const UnitId unit : field_.add_block({at(12, 21)}, 5, gatherers))
      go_to_forest(gatherers_.emplace_back(Gatherer{unit}));
  }

  /// Returns the trips of the gatherer that has made the fewest.
  int play(int ticks) {
    for (; ticks > 0; --ticks) {
      field_.crowd.tick();
      for (const CrowdEvent& event : field_.crowd.events()) react(event);
      for (Gatherer& one : gatherers_) {
        if (one.ticks_to_chop > 0 && --one.ticks_to_chop == 0) carry_wood(one);
      }
    }
    int fewest = INT32_MAX;
    for (const Gatherer& one : gatherers_) fewest = std::min(fewest, one.trips);
    return fewest;
  }

 private:
  static constexpr int kEdge = 29;
  static constexpr int kTop = 14;
  /// From a gatherer's centre.
  static constexpr double kReach = 1;

  struct Gatherer {
    UnitId unit;
    /// The row of trees that it is going to, or chops. It has none while it carries wood.
    std::optional<std::size_t> row{};
    int ticks_to_chop = 0;
    int trips = 0;
  };

  /// The first that is left in the row.
  Rect tree_of(std::size_t row) const {
    const int x = kEdge + loads_[row] / 10;
    const int y = kTop + static_cast<int>(row);
    return rect(x, y, x + 1, y + 1);
  }

  Rect goal_of(const Gatherer& one) const {
    return one.row ? tree_of(*one.row) : rect(20, 23, 22, 25);
  }

  void set_out(const Gatherer& one) {
    const Rect goal = goal_of(one);
    field_.send(one.unit, {.goal = {goal.x0, goal.y0},
                           .goal_corner = Point{goal.x1, goal.y1},
                           .range = fixed(kReach)});
  }

  /// To the closest tree, where each other gatherer that has chosen it counts as 4 cells.
  void go_to_forest(Gatherer& one) {
    std::pair<double, std::size_t> best{1000, 0};
    for (std::size_t row = 0; row < loads_.size(); ++row) {
      const auto others = std::count_if(gatherers_.begin(), gatherers_.end(),
                                        [&](const Gatherer& other) { return other.row == row; });
      best = std::min(best, {distance_to(field_.place_of(one.unit), tree_of(row)) +
                                 4 * static_cast<double>(others),
                             row});
    }
    one.row = best.second;
    set_out(one);
  }

  void react(const CrowdEvent& event) {
    Gatherer& one = *std::find_if(gatherers_.begin(), gatherers_.end(),
                                  [&](const Gatherer& each) { return each.unit == event.unit; });
    if (distance_to(field_.place_of(one.unit), goal_of(one)) > kReach) {
      // Its tree has been felled meanwhile, or others stand all round it.
      one.row ? go_to_forest(one) : set_out(one);
    } else if (one.row) {
      one.ticks_to_chop = 60;
      field_.crowd.stop({&one.unit, 1}, Activity::working);
    } else {
      ++one.trips;
      go_to_forest(one);
    }
  }

  void carry_wood(Gatherer& one) {
    const std::size_t row = *std::exchange(one.row, std::nullopt);
    const int x = kEdge + loads_[row] / 10;
    const int y = kTop + static_cast<int>(row);
    if (++loads_[row] % 10 == 0) field_.world.clear({x, y, x + 1, y + 1});
    set_out(one);
  }

  Battlefield field_;
  std::vector<Gatherer> gatherers_;
  /// The loads that have been taken from each row of trees. Ten fell a tree.
  std::array<int, 20> loads_{};
};

void expect_share_of_trips(CrowdMode mode, int percent) {
  const int alone = Lumbering(mode, 1).play(6000);
  const int fewest = Lumbering(mode, 30).play(6000);
  testing::Test::RecordProperty("alone", alone);
  testing::Test::RecordProperty("fewest", fewest);
  EXPECT_GE(alone, 30);
  EXPECT_GE(fewest * 100, alone * percent);
}

TEST(Gatherers, EachOfThirtyMakes60PercentOfTheTripsOfOneAlone) {
  expect_share_of_trips(CrowdMode::steering, 60);
}

// They stop at every meeting.
TEST(Gatherers, InBumpingModeEachMakesHalfOfThem) { expect_share_of_trips(CrowdMode::bumping, 50); }

}  // namespace
}  // namespace hullwalk
