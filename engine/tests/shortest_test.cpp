#include <gtest/gtest.h>

#include <cmath>

#include "drawn_world.hpp"

namespace hullwalk {
namespace {

double shortest_length(const World& world, const Query& query) {
  return length_of(Router().find_path(world, query, {Planner::shortest}).points);
}

TEST(Shortest, GoesRoundGrownCellsAndRectangles) {
  World world = *World::create(200, 60);
  world.block({50, 10, 52, 40});
  ASSERT_TRUE(world.add_rect(rect(120.25, 0, 121, 44.5)));
  const double expected =
      std::hypot(39.25, 10.75) + std::hypot(70.25, 4.5) + 2.25 + std::hypot(68.25, 15.25);
  EXPECT_NEAR(shortest_length(world, {at(10, 30), at(190, 30), fixed(0.75)}), expected, 1e-3);
}

TEST(Shortest, FollowsEditsFarAlongALineOfSight) {
  World world = *World::create(300, 40);
  world.block({10, 0, 11, 20});
  world.block({280, 0, 281, 20});
  const Query query{at(5, 5), at(290, 5)};
  const double open = shortest_length(world, query);
  const RectId unit = *world.add_rect(rect(150, 15, 151, 30));
  const double round_it = shortest_length(world, query);
  EXPECT_GT(round_it, open + 0.1);
  world.remove_rect(unit);
  EXPECT_EQ(shortest_length(world, query), open);
  world.block({150, 15, 151, 30});
  EXPECT_EQ(shortest_length(world, query), round_it);
  EXPECT_EQ(audit_routing(world), "");
}

TEST(Shortest, NeitherItsAnswerNorItsWorkDependsOnEarlierQueries) {
  const auto pillars = [] {
    World world = *World::create(90, 90);
    for (int i = 0; i < 81; ++i)
      world.block({i % 9 * 10 + 3, i / 9 * 10 + 3, i % 9 * 10 + 7, i / 9 * 10 + 7});
    return world;
  };
  const Query query{at(1, 1), at(89, 89)};
  const Path cold = Router().find_path(pillars(), query, {Planner::shortest});
  const World world = pillars();
  Router router;
  // More radii than the world keeps graphs for.
  for (int i = 40; i >= 0; --i)
    router.find_path(world, {at(89, 1 + i), at(1, 89 - i), fixed(i / 64.0)}, {Planner::shortest});
  const Path& warm = router.find_path(world, query, {Planner::shortest});
  EXPECT_EQ(warm.points, cold.points);
  EXPECT_EQ(warm.work, cold.work);
}

}  // namespace
}  // namespace hullwalk
