#include <gtest/gtest.h>

#include <vector>

#include "drawn_world.hpp"

namespace hullwalk {
namespace {

using Points = std::vector<Point>;

Path walk(const World& world, const Query& query, const WalkOptions& options = {}) {
  return Walker().find_path(world, query, options);
}

std::vector<Points> hulls_of(const World& world, const Query& query) {
  std::vector<Points> hulls;
  walk(world, query, {.on_hull = [&](std::span<const Point> hull) {
         hulls.emplace_back(hull.begin(), hull.end());
       }});
  return hulls;
}

// clang-format off
World yard() {
  return drawn({".........",
                ".#######.",
                ".#.....#.",
                ".#..#..#.",
                ".#.....#.",
                ".#######.",
                "........."});
}

World diagonal_wall() {
  return drawn({"...#",
                "..#.",
                ".#..",
                "#..."});
}
// clang-format on

/// A wall across the middle of a tall world, with its only gap `detour` cells down from the query.
World wall_with_gap(int detour) {
  World world = *World::create(20, 600);
  world.block({10, 0, 11, 5 + detour});
  return world;
}

TEST(Walk, TakesTheShorterWayRoundAndBendsOnlyOnGrownCorners) {
  World world = *World::create(12, 12);
  world.block({4, 3, 6, 9});
  const Path path = walk(world, {at(1, 4), at(10, 4.5), fixed(0.25)});
  EXPECT_EQ(path.status, Status::reached);
  EXPECT_EQ(path.points, (Points{at(1, 4), at(3.75, 2.75), at(6.25, 2.75), at(10, 4.5)}));
}

TEST(Walk, AnOutlineRunsStraightAcrossAlignedSides) {
  World world = *World::create(12, 8);
  world.block({2, 2, 4, 5});
  ASSERT_TRUE(world.add_rect(rect(4, 2, 6.5, 5)));
  ASSERT_TRUE(world.add_rect(rect(5, 2, 9, 5)));
  EXPECT_EQ(hulls_of(world, {at(5, 1), at(5, 7)}),
            (std::vector<Points>{{at(9, 2), at(9, 5), at(2, 5), at(2, 2)}}));
}

TEST(Walk, BeingInAHoleSaysNothingIfTheGoalIsInItToo) {
  EXPECT_EQ(walk(yard(), {at(2.5, 3.5), at(6.5, 3.5)}).status, Status::reached);
  const Path out = walk(yard(), {at(2.5, 3.5), at(8.5, 3.5)});
  EXPECT_EQ(out.status, Status::nearest);
  EXPECT_EQ(out.points.back(), at(7, 3.5));
}

TEST(Walk, OfEquallyClosePointsItEndsOnTheUnitsOwnSide) {
  EXPECT_EQ(walk(yard(), {at(2.5, 3.5), at(4.5, 3.5)}).points, (Points{at(2.5, 3.5), at(4, 3.5)}));
  EXPECT_EQ(walk(yard(), {at(6.5, 3.5), at(4.5, 3.5)}).points, (Points{at(6.5, 3.5), at(5, 3.5)}));
}

TEST(Walk, TwoMovesCannotCrossAPinch) {
  const World world = diagonal_wall();
  const Point north_west = at(0.5, 0.5);
  const Point pinch = at(2, 2);
  const Point south_east = at(3.5, 3.5);
  EXPECT_EQ(walk(world, {north_west, south_east}).status, Status::nearest);
  EXPECT_EQ(walk(world, {north_west, pinch}).status, Status::reached);
  EXPECT_EQ(walk(world, {pinch, south_east}).status, Status::reached);
  EXPECT_EQ(walk(world, {.start = pinch, .goal = south_east, .came_from = north_west}).status,
            Status::nearest);
  EXPECT_EQ(walk(world, {.start = pinch, .goal = north_west, .came_from = north_west}).status,
            Status::reached);
}

TEST(Walk, WithNoLimitTheFenceMovesOutUntilTheWayIsFound) {
  const Path path = walk(wall_with_gap(500), {at(8, 5), at(13, 5)});
  EXPECT_EQ(path.points, (Points{at(8, 5), at(10, 505), at(11, 505), at(13, 5)}));
}

TEST(Walk, ASearchAreaGrowsOnceAndNoMore) {
  const Query query{at(8, 5), at(13, 5)};
  const WalkOptions options{.search_margin = fixed(4)};
  EXPECT_EQ(walk(wall_with_gap(7), query, options).status, Status::reached);
  const Path short_of_it = walk(wall_with_gap(8), query, options);
  EXPECT_EQ(short_of_it.status, Status::out_of_area);
  EXPECT_EQ(short_of_it.points, (Points{at(8, 5), at(10, 5)}));
}

TEST(Walk, ASearchAreaIsNotBlamedForAWall) {
  EXPECT_EQ(walk(yard(), {at(2.5, 3.5), at(8.5, 3.5)}, {.search_margin = fixed(3)}).status,
            Status::nearest);
}

TEST(Walk, ABudgetIsNeverExceededAndEnoughOfItChangesNothing) {
  const Query query{at(2.5, 3.5), at(8.5, 3.5)};
  const Path whole = walk(yard(), query);
  for (std::uint64_t budget = 0; budget < whole.work; ++budget) {
    const Path cut = walk(yard(), query, {.work_budget = budget});
    EXPECT_EQ(cut.status, Status::out_of_work);
    EXPECT_EQ(cut.work, budget);
    EXPECT_TRUE(cut.points.empty());
  }
  EXPECT_EQ(walk(yard(), query, {.work_budget = whole.work}).points, whole.points);
}

TEST(Walk, WorkFollowsWhatIsTouchedAndNotTheSizeOfTheWorld) {
  const auto work_in = [](int side) {
    // A ragged coast as long as the world, and a spur of it in the way.
    World world = *World::create(side, side);
    for (int x = 0; x < side; ++x) world.block({x, 0, x + 1, 2 + x % 2});
    world.block({30, 0, 32, 10});
    return walk(world, {at(25, 6), at(37, 6), fixed(0.25)}).work;
  };
  EXPECT_EQ(work_in(4096), work_in(128));
}

TEST(Walk, AnswersDoNotDependOnEarlierQueries) {
  Walker walker;
  const Query query{at(2.5, 3.5), at(6.5, 3.25), fixed(0.125)};
  const Path first = walker.find_path(yard(), query);
  walker.find_path(wall_with_gap(500), {at(8, 5), at(13, 5)});
  const Path& again = walker.find_path(yard(), query);
  EXPECT_EQ(again.points, first.points);
  EXPECT_EQ(again.work, first.work);
}

TEST(Walk, AUnitAsWideAsTheWorldIsBlocked) {
  const World world = *World::create(2, 9);
  EXPECT_EQ(walk(world, {at(1, 2), at(1, 7), fixed(1)}).status, Status::blocked);
  EXPECT_EQ(walk(world, {at(1, 2), at(1, 7), fixed(64)}).status, Status::blocked);
}

TEST(Walk, BadQueriesAreRefusedByName) {
  EXPECT_EQ(walk(yard(), {at(0, 0), at(9000, 0)}).error, Error::coordinate_out_of_range);
  EXPECT_EQ(walk(yard(), {at(0, 0), at(1, 0), fixed(-1)}).error, Error::radius_out_of_range);
  const Path path = walk(yard(), {at(0, 0), at(1, 0)}, {.search_margin = Fixed{}});
  EXPECT_EQ(path.error, Error::margin_out_of_range);
  EXPECT_EQ(path.status, Status::error);
}

}  // namespace
}  // namespace hullwalk
