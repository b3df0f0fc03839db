#include <gtest/gtest.h>

#include <vector>

#include "drawn_world.hpp"
#include "legacy/pathfinder.hpp"

namespace hullwalk {
namespace {

using Points = std::vector<Point>;

// clang-format off
World cups() {
  return drawn({"...........",
                ".#########.",
                ".#...#...#.",
                ".#...#...#.",
                ".#.......#.",
                ".#.......#.",
                "..........."});
}
// clang-format on

TEST(Legacy, WrapsTouchingObstaclesInOneConvexHull) {
  World world = *World::create(12, 12);
  world.block({4, 3, 5, 8});
  world.block({5, 7, 8, 8});
  std::vector<Points> hulls;
  legacy::Pathfinder finder;
  const Path& path = finder.find_path(
      world, {at(1, 7), at(10, 7.5)},
      [&](std::span<const Point> hull) { hulls.emplace_back(hull.begin(), hull.end()); });
  EXPECT_EQ(hulls, (std::vector<Points>{{at(4, 3), at(5, 3), at(8, 7), at(8, 8), at(4, 8)}}));
  EXPECT_EQ(path.points, (Points{at(1, 7), at(4, 8), at(8, 8), at(10, 7.5)}));
}

TEST(Legacy, CardinalRaysLeadOutOfAHullAndJoinTwoEndsInOne) {
  legacy::Pathfinder finder;
  EXPECT_EQ(finder.find_path(cups(), {at(3.5, 2.5), at(5.5, 0.5)}).status, Status::reached);
  EXPECT_EQ(finder.find_path(cups(), {at(5.5, 0.5), at(3.5, 2.5)}).status, Status::reached);
  EXPECT_EQ(finder.find_path(cups(), {at(3.5, 2.5), at(7.5, 2.5)}).status, Status::reached);
}

TEST(Legacy, GrowsItsAreaOnceAndThenGivesTheClosestPoint) {
  legacy::Pathfinder finder;
  World world = *World::create(20, 100);
  const Query query{at(8, 5), at(13, 5)};
  world.block({10, 0, 11, 25});
  EXPECT_EQ(finder.find_path(world, query).status, Status::reached);
  world.block({10, 0, 11, 40});
  const Path& path = finder.find_path(world, query);
  EXPECT_EQ(path.status, Status::nearest);
  EXPECT_EQ(path.points.back(), at(10, 5));
}

}  // namespace
}  // namespace hullwalk
