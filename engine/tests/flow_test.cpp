#include <gtest/gtest.h>

#include <cmath>

#include "drawn_world.hpp"

namespace hullwalk {
namespace {

/// The worst relative error of the whole-map field over some cells, against the edge walk's length,
/// which round one wall is the shortest.
double worst_error(const World& world, Point goal, const CellRect& cells) {
  FlowRouter flow(world);
  Walker walker;
  double worst = 0;
  for (int y = cells.y0; y < cells.y1; ++y) {
    for (int x = cells.x0; x < cells.x1; ++x) {
      const Query query{cell_centre(x, y), goal};
      if (query.start == goal) continue;
      worst = std::max(worst, std::abs(flow.integrated_cost(query).value_or(0) /
                                           length_of(walker.find_path(world, query).points) -
                                       1));
    }
  }
  return worst;
}

TEST(Flow, TheIntegratedDistanceIsEuclideanInTheOpenAndNearlySoInTheShade) {
  World world = *World::create(160, 120);
  const double in_the_open = worst_error(world, cell_centre(40, 50), {0, 0, 160, 120});
  EXPECT_LT(in_the_open, 0.01);
  world.block({60, 0, 61, 80});
  double in_the_shade = 0;
  for (const Point goal : {cell_centre(40, 50), cell_centre(59, 75), cell_centre(5, 5)})
    in_the_shade = std::max(in_the_shade, worst_error(world, goal, {81, 0, 160, 120}));
  EXPECT_LT(in_the_shade, 0.03);
  RecordProperty("in_the_open", std::to_string(in_the_open));
  RecordProperty("in_the_shade", std::to_string(in_the_shade));
}

TEST(Flow, FastMarchingAloneIsNoEightWayDijkstra) {
  // A cheaper kind of ground elsewhere switches the line of sight off. Dijkstra would be 8% over.
  World world = *World::create(120, 120);
  world.paint({119, 119, 120, 120}, 3);
  const ClassId movement = *world.add_class(MovementClass::land().with(kLand, 2).with(3, 1));
  const Query query{.start = cell_centre(5, 5), .goal = cell_centre(105, 46), .movement = movement};
  EXPECT_NEAR(FlowRouter(world).integrated_cost(query).value_or(0) / (2 * std::hypot(100, 41)), 1,
              0.01);
}

World scattered() {
  World world = *World::create(400, 300);
  for (int i = 0; i < 120; ++i)
    world.block(
        {20 + i * 37 % 350, i * 101 % 283, 23 + i * 37 % 350 + i % 9, i * 101 % 283 + 4 + i % 23});
  return world;
}

TEST(Flow, SegmentsCarryAUnitAboutAsWellAsTheWholeMapsField) {
  const World world = scattered();
  FlowRouter flow(world);
  double sum = 0;
  for (int i = 0; i < 20; ++i) {
    const Query query{cell_centre(3, 7 + 14 * i), cell_centre(395, 150)};
    const double in_segments = length_of(flow.find_path(query, {.smooth = false}).points);
    sum +=
        in_segments / length_of(flow.find_path(query, {.whole_map = true, .smooth = false}).points);
  }
  EXPECT_NEAR(sum / 20, 1, 0.02);
}

TEST(Flow, SegmentsAreSharedBoundedAndDroppedByTheEditsThatTouchThem) {
  World world = *World::create(512, 128);
  world.block({100, 0, 102, 20});
  FlowRouter flow(world);
  const auto made_for = [&](const Query& query) {
    const std::uint64_t before = flow.stats().segments_made;
    flow.find_path(query);
    return flow.stats().segments_made - before;
  };
  const Query query{cell_centre(3, 3), cell_centre(508, 16)};
  EXPECT_EQ(made_for(query), 11U);
  EXPECT_LE(made_for({cell_centre(50, 3), query.goal}), 2U);
  world.block({300, 120, 304, 124});
  EXPECT_EQ(made_for(query), 0U);
  world.block({300, 3, 304, 7});
  const std::uint64_t again = made_for(query);
  EXPECT_TRUE(again >= 1 && again <= 3) << again;

  FlowRouter thrifty(world, 100'000);
  EXPECT_EQ(thrifty.find_path(query).points, flow.find_path(query).points);
  EXPECT_LE(thrifty.stats().bytes, 100'000U);
}

}  // namespace
}  // namespace hullwalk
