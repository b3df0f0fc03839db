// Scenes whose cost could grow faster than their size. These tests bound counts of work; the
// benchmarks show that the time follows.

#include <gtest/gtest.h>

#include <random>

#include "drawn_world.hpp"

namespace hullwalk {
namespace {

World spiral_world(int side) {
  World world = *World::create(side, side);
  for (int low = 1, high = side - 2; high - low > 4; low += 2, high -= 2) {
    world.block({low - 1, low, high + 1, low + 1});
    world.block({high, low, high + 1, high + 1});
    world.block({low, high, high + 1, high + 1});
    world.block({low, low + 2, low + 1, high + 1});
  }
  return world;
}

Query into_the_spiral(int side) { return {cell_centre(0, 0), cell_centre(side / 2, side / 2)}; }

/// With what was built for it.
std::uint64_t all_work_of(const World& world, const Query& query, Planner planner) {
  Router router;
  const Path& path = router.find_path(world, query, {planner});
  EXPECT_EQ(path.status, Status::reached);
  const RoutingStats stats = routing_stats(world);
  return path.work + stats.regions_visited + stats.visibility_steps;
}

TEST(WorstCases, ASpiralOfTenTimesTheCellsTakesAtMostFifteenTimesTheWork) {
  for (const Planner planner :
       {Planner::automatic, Planner::hpa, Planner::jps, Planner::shortest}) {
    EXPECT_LE(all_work_of(spiral_world(1280), into_the_spiral(1280), planner),
              15 * all_work_of(spiral_world(405), into_the_spiral(405), planner));
  }
  Walker walker;
  const std::uint64_t small = walker.find_path(spiral_world(405), into_the_spiral(405)).work;
  EXPECT_LE(walker.find_path(spiral_world(1280), into_the_spiral(1280)).work, 15 * small);
}

TEST(WorstCases, TenTimesTheRectanglesTakeAtMostFifteenTimesTheWork) {
  const auto work_among = [](int count) {
    World world = *World::create(640, 640);
    std::mt19937 random(1);
    for (int i = 0; i < count; ++i) {
      const double x = 8 + static_cast<double>(random() % 4992) / 8;
      const double y = 8 + static_cast<double>(random() % 4992) / 8;
      static_cast<void>(world.add_rect(rect(x, y, x + 0.75, y + 0.75)));
    }
    return all_work_of(world, {at(1.5, 1.5), at(638.5, 320.5), fixed(0.375)}, Planner::shortest);
  };
  EXPECT_LE(work_among(25'000), 15 * work_among(2500));
}

TEST(WorstCases, ABurstOfEditsVisitsEachRegionAboutOnce) {
  World world = *World::create(4096, 4096);
  const Query query{cell_centre(1, 1), cell_centre(20, 3)};
  ASSERT_TRUE(*is_reachable(world, query));
  const std::uint64_t to_build = routing_stats(world).regions_visited;
  std::mt19937 random(1);
  for (int i = 0; i < 1500; ++i) {
    const auto x = static_cast<int>(32 + random() % 4000);
    const auto y = static_cast<int>(32 + random() % 4000);
    world.block({x, y, x + 2, y + 2});
  }
  ASSERT_TRUE(*is_reachable(world, query));
  EXPECT_LE(routing_stats(world).regions_visited - to_build, 2 * to_build);
  EXPECT_EQ(audit_routing(world), "");
}

TEST(WorstCases, ScatteredBuildingsInALargeWorldCostAQueryFewSweeps) {
  World world = *World::create(4096, 4096);
  std::mt19937 random(1);
  for (int i = 0; i < 3000; ++i) {
    const auto x = static_cast<int>(32 + random() % 4000);
    const auto y = static_cast<int>(32 + random() % 4000);
    world.block({x, y, x + 2, y + 2});
  }
  world.block({4, 0, 5, 7});
  world.block({2000, 1990, 2010, 2010});
  EXPECT_LT(all_work_of(world, {cell_centre(1, 1), cell_centre(4090, 4080)}, Planner::automatic),
            200'000U);
  EXPECT_LT(all_work_of(world, {cell_centre(1, 1), cell_centre(6, 3)}, Planner::shortest),
            20'000'000U);
}

TEST(WorstCases, AnEditOnAPlainOfBuildingsCostsALongRouteFewSweeps) {
  World world = *World::create(512, 512);
  std::mt19937 random(1);
  const auto build = [&] {
    const auto x = static_cast<int>(8 + random() % 490);
    const auto y = static_cast<int>(8 + random() % 490);
    world.block({x, y, x + 3, y + 3});
  };
  for (int i = 0; i < 600; ++i) build();
  Router router;
  for (int i = 0; i < 20; ++i) {
    build();
    ASSERT_EQ(router.find_path(world, {cell_centre(2, 20 * i), cell_centre(508, 300)}).status,
              Status::reached);
  }
  EXPECT_LT(routing_stats(world).visibility_steps, 20 * 20'000U);
}

TEST(WorstCases, AFlowEvictsFieldsWhileItIsStillTracing) {
  const World world = spiral_world(128);
  FlowRouter roomy(world);
  FlowRouter cramped(world, 100'000);
  const Path expected = roomy.find_path(into_the_spiral(128));
  EXPECT_EQ(cramped.find_path(into_the_spiral(128)).points, expected.points);
  EXPECT_GT(roomy.stats().peak_bytes, 1'000'000U);
  // It holds one field beyond its bound, which is the one in use.
  EXPECT_LT(cramped.stats().peak_bytes, 300'000U);
}

TEST(WorstCases, APileOfUnitsMovesAFewAtATimeAndAllArrive) {
  const World world = *World::create(96, 96);
  Crowd crowd(world, {.slip_after = 0});
  std::vector<UnitId> units(400);
  for (UnitId& unit : units) unit = *crowd.add_unit({at(9, 9)});
  crowd.order(units, at(64, 64));
  crowd.tick();
  const auto count = [&](UnitState state) {
    return std::count_if(units.begin(), units.end(),
                         [&](UnitId unit) { return crowd.status(unit)->state == state; });
  };
  EXPECT_GT(count(UnitState::moving), 0);
  EXPECT_LE(count(UnitState::moving), 128);
  while (crowd.stats().under_way > 0 && crowd.ticks() < 5000) crowd.tick();
  EXPECT_EQ(count(UnitState::arrived), 400);
}

/// The queue must give what a router does, and overdraw no tick by more than a stage's first steps.
void expect_spread_over_ticks(const World& world, const Query& query, const RouteOptions& options) {
  constexpr std::uint64_t kWorkPerTick = 500;
  Router router;
  const Path& whole = router.find_path(world, query, options);
  ASSERT_EQ(whole.status, Status::reached);
  ASSERT_GT(whole.work, 8 * kWorkPerTick);
  RouteQueue queue(world, {kWorkPerTick});
  static_cast<void>(queue.submit(query, options));
  while (queue.pending() > 0) {
    const std::uint64_t before = queue.work_spent();
    for (const Delivery& delivery : queue.tick()) {
      EXPECT_EQ(delivery.path.points, whole.points);
      EXPECT_EQ(delivery.path.work, whole.work);
    }
    EXPECT_LE(queue.work_spent() - before, 3 * kWorkPerTick);
  }
}

TEST(WorstCases, EveryStageOfALongRoutePausesInTheQueue) {
  World world = spiral_world(405);
  Query query = into_the_spiral(405);
  for (const Planner planner : {Planner::automatic, Planner::hpa, Planner::jps, Planner::shortest})
    expect_spread_over_ticks(world, query, {planner});
  for (int ring = 2; ring < 190; ring += 2)
    static_cast<void>(world.add_rect(rect(200, ring + 0.5, 201, ring + 1)));
  expect_spread_over_ticks(world, query, {});
  world.paint({100, 0, 120, 405}, 3);
  query.movement = *world.add_class(MovementClass::land().with(3, 200));
  expect_spread_over_ticks(world, query, {});
}

TEST(WorstCases, AnEditUnderARouteThatIsBeingSmoothedRestartsIt) {
  const Query query = into_the_spiral(201);
  for (int ticks = 1; ticks < 40; ticks += 3) {
    World world = spiral_world(201);
    RouteQueue queue(world, {200});
    static_cast<void>(queue.submit(query, {Planner::hpa}));
    for (int tick = 0; tick < ticks && queue.pending() > 0; ++tick) queue.tick();
    world.clear({100, 1, 101, 60});
    world.block({150, 2, 151, 3});
    while (queue.pending() > 0) {
      for (const Delivery& delivery : queue.tick())
        EXPECT_TRUE(*is_path_valid(world, delivery.path.points, {})) << ticks;
    }
  }
}

TEST(WorstCases, ALookAmongManyObstaclesCountsAsManySteps) {
  World world = *World::create(64, 64);
  const Query query{at(1, 9), at(12, 9)};
  Walker walker;
  const std::uint64_t alone = walker.find_path(world, query).work;
  for (int i = 0; i < 3200; ++i) static_cast<void>(world.add_rect(rect(5, 8, 6, 9)));
  EXPECT_GE(walker.find_path(world, query).work, alone + 100);
}

}  // namespace
}  // namespace hullwalk
