// The searches of far goals, which leave out the dead ends that the world has cached.

#include <gtest/gtest.h>

#include <random>

#include "drawn_world.hpp"

namespace hullwalk {
namespace {

/// Ragged cliffs, whose corners are mostly dead ends.
class Cliffs {
 public:
  static constexpr int kSide = 320;

  Cliffs() {
    for (int cliff = 0; cliff < 40; ++cliff) {
      for (int step = 0, x = below(kSide), y = below(kSide); step < 40; ++step) {
        x += below(5) - 1;
        y += below(5) - 2;
        edit({x, y, x + 2 + below(3), y + 2 + below(3)}, true);
      }
    }
  }

  int below(int count) { return static_cast<int>(random_() % static_cast<unsigned>(count)); }
  void edit(const CellRect& cells, bool blocks) {
    blocks ? world.block(cells) : world.clear(cells);
    edits_.emplace_back(cells, blocks);
  }
  void edit_anywhere() {
    const int x = below(kSide);
    const int y = below(kSide);
    edit({x, y, x + 1 + below(12), y + 1 + below(12)}, below(2) == 0);
  }
  Query any_query(Fixed radius) {
    return {cell_centre(below(kSide), below(kSide)), cell_centre(below(kSide), below(kSide)),
            radius};
  }
  /// The same obstacles, with nothing cached.
  World fresh() const {
    World copy = *World::create(kSide, kSide);
    for (const auto& [cells, blocks] : edits_) blocks ? copy.block(cells) : copy.clear(cells);
    return copy;
  }

  World world = *World::create(kSide, kSide);

 private:
  std::mt19937 random_{7};
  std::vector<std::pair<CellRect, bool>> edits_;
};

TEST(DeadEnds, NoPathAndNoWorkDependsOnWhatIsCachedOrPrepared) {
  Cliffs cliffs;
  Router router;
  const Fixed radius = fixed(0.625);
  prepare_routes(cliffs.world, radius);
  for (int round = 0; round < 40; ++round) {
    cliffs.edit_anywhere();
    for (const Planner planner : {Planner::automatic, Planner::jps, Planner::shortest}) {
      const Query query = cliffs.any_query(radius);
      const Path cached = router.find_path(cliffs.world, query, {planner});
      const Path& cold = router.find_path(cliffs.fresh(), query, {planner});
      EXPECT_NE(cached.status, Status::error);
      EXPECT_EQ(cached.points, cold.points);
      EXPECT_EQ(cached.work, cold.work);
    }
    EXPECT_EQ(audit_routing(cliffs.world), "");
  }
}

TEST(DeadEnds, LeavingThemOutCostsNoLength) {
  Cliffs cliffs;
  Router router;
  for (int round = 0; round < 150; ++round) {
    if (round % 5 == 0) cliffs.edit_anywhere();
    const Query query = cliffs.any_query(fixed(round % 2 * 0.625));
    const auto length_by = [&](Planner planner) {
      return length_of(router.find_path(cliffs.world, query, {planner}).points);
    };
    EXPECT_NEAR(length_by(Planner::jps), length_by(Planner::astar), 0.01);
    const double pruned = length_by(Planner::shortest);
    EXPECT_LE(length_by(Planner::automatic), 1.15 * pruned + 2);
    // A world with a rectangle, even one outside it, keeps no dead ends.
    const RectId outside = *cliffs.world.add_rect(rect(-9, -9, -8, -8));
    const Path whole = router.find_path(cliffs.world, query, {Planner::shortest});
    cliffs.world.remove_rect(outside);
    if (whole.status == Status::reached) {
      EXPECT_NEAR(pruned, length_of(whole.points), 0.001);
    }
  }
}

TEST(DeadEnds, APreparedWorldBuildsNothingForAQuery) {
  Cliffs cliffs;
  prepare_routes(cliffs.world, {});
  const std::uint64_t prepared = routing_stats(cliffs.world).visibility_steps;
  EXPECT_GT(prepared, 0U);
  Router router;
  for (int round = 0; round < 100; ++round)
    router.find_path(cliffs.world, cliffs.any_query({}), {Planner::shortest});
  EXPECT_EQ(routing_stats(cliffs.world).visibility_steps, prepared);
}

TEST(DeadEnds, APausedSearchOfCornersGoesOnRightlyAfterEdits) {
  Cliffs cliffs;
  RouteQueue queue(cliffs.world, {20});
  Router router;
  for (int round = 0; round < 60; ++round) {
    const Query query = cliffs.any_query({});
    static_cast<void>(queue.submit(query));
    for (int tick = 0; queue.pending() > 0; ++tick) {
      if (tick % 4 == 3) cliffs.edit_anywhere();
      for (const Delivery& delivery : queue.tick()) {
        const Path& best = router.find_path(cliffs.world, query, {Planner::shortest});
        EXPECT_EQ(delivery.path.status, best.status);
        if (best.status != Status::reached) continue;
        EXPECT_TRUE(*is_path_valid(cliffs.world, delivery.path.points, {}));
        EXPECT_LE(length_of(delivery.path.points), 1.15 * length_of(best.points) + 2);
      }
    }
  }
}

}  // namespace
}  // namespace hullwalk
