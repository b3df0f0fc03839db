#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "drawn_world.hpp"

namespace hullwalk {
namespace {

constexpr TerrainKind kDoor = 7;
constexpr std::array<Planner, 4> kPlanners{Planner::automatic, Planner::astar, Planner::jps,
                                           Planner::hpa};

bool passes_through(const Path& path, const CellRect& cells) {
  World world = *World::create(kMaxWorldSide, kMaxWorldSide);
  world.block(cells);
  return !*is_path_valid(world, path.points);
}

TEST(Routes, APathWithNoPointsIsNotValidAndItsRadiusIsStillChecked) {
  const World world = *World::create(4, 4);
  EXPECT_FALSE(*is_path_valid(world, {}));
  EXPECT_FALSE(is_path_valid(world, {}, fixed(-1)));
}

TEST(Routes, APickedLockIsTakenOnlyIfTheWayRoundCostsMore) {
  World world = *World::create(200, 80);
  world.block({100, 0, 101, 70});
  world.clear({100, 9, 101, 12});
  world.paint({100, 9, 101, 12}, kDoor);
  Router router;
  for (const Planner planner : kPlanners) {
    const auto uses_door = [&](std::uint8_t cost) {
      const ClassId movement = *world.add_class(MovementClass::land().with(kDoor, cost));
      const Path& path = router.find_path(
          world, {.start = at(5.5, 10.5), .goal = at(195.5, 10.5), .movement = movement},
          {planner});
      EXPECT_EQ(path.status, Status::reached);
      return passes_through(path, {100, 9, 101, 12});
    };
    EXPECT_TRUE(uses_door(1));
    EXPECT_TRUE(uses_door(15));
    EXPECT_FALSE(uses_door(90));
    EXPECT_FALSE(uses_door(0));
  }
}

TEST(Routes, SmoothingDoesNotCutThroughASwampThatTheSearchWentRound) {
  World world = *World::create(160, 100);
  world.paint({60, 0, 100, 70}, 4);
  const ClassId movement = *world.add_class(MovementClass::land().with(4, 5));
  Router router;
  const Path& path =
      router.find_path(world, {.start = at(5, 30), .goal = at(155, 30), .movement = movement});
  EXPECT_FALSE(passes_through(path, {61, 0, 99, 69}));
  EXPECT_LT(length_of(path.points), 1.02 * (2 * std::hypot(55, 40) + 40));
}

TEST(Routes, AnArcherShootsAcrossTheRiverAndStopsAtItsRange) {
  World world = *World::create(200, 60);
  world.paint({0, 28, 190, 32}, kWater);
  Router router;
  for (const Planner planner : kPlanners) {
    const Path& path = router.find_path(
        world, {.start = at(10.5, 2.5), .goal = at(10.5, 35.5), .range = fixed(10)}, {planner});
    EXPECT_EQ(path.status, Status::reached);
    EXPECT_NEAR(length_of(path.points), 23, 0.001);
  }
}

TEST(Routes, ABuilderGoesToTheSideOfItsSiteThatIsClosestByWay) {
  const World world = drawn({"............",  //
                             ".#########..",  //
                             ".#....##....",  //
                             ".#....##....",  //
                             ".#########..",  //
                             "............"});
  Router router;
  const Query query{.start = at(0.5, 2.5),
                    .goal = at(6, 2),
                    .radius = fixed(0.25),
                    .range = fixed(0.25),
                    .goal_corner = at(8, 4)};
  for (const Planner planner : kPlanners) {
    const Path& path = router.find_path(world, query, {planner});
    ASSERT_EQ(path.status, Status::reached);
    EXPECT_EQ(path.points.back().x, fixed(8.25));
  }
}

TEST(Routes, UnreachableGoalsCostNoFloodEvenForTwentyShutInUnits) {
  World world = *World::create(1024, 1024);
  Router router;
  for (int unit = 0; unit < 20; ++unit) {
    const int x = 40 + 45 * unit;
    world.block({x, 500, x + 5, 505});
    world.clear({x + 1, 501, x + 4, 504});
    for (const Planner planner : kPlanners) {
      const Path& out = router.find_path(world, {cell_centre(x + 2, 502), at(3, 1020)}, {planner});
      EXPECT_EQ(out.status, Status::nearest);
      EXPECT_LT(out.work, 100U);
      const Path& in =
          router.find_path(world, {cell_centre(x + 2, 515), cell_centre(x + 2, 502)}, {planner});
      EXPECT_EQ(in.status, Status::nearest);
      EXPECT_LT(in.work, 500U);
    }
  }
}

TEST(Routes, AskingAgainFromEachStepOfTheWayNeverTurnsAShipBack) {
  World world = *World::create(256, 256);
  world.block({100, 28, 140, 228});
  Router router;
  Query query{at(20, 128), at(236, 128), fixed(0.75)};
  double left = 1e9;
  for (int steps = 0; query.start != query.goal; ++steps) {
    ASSERT_LT(steps, 120);
    const Path& path = router.find_path(world, query);
    ASSERT_LT(length_of(path.points), left);
    left = length_of(path.points);
    const Point next = path.points[1];
    const double share = 3 / distance(query.start, next, Rounding::ceil).to_double();
    const auto toward = [&](Fixed from, Fixed to) {
      return from + fixed((to - from).to_double() * share);
    };
    query.start =
        share >= 1 ? next : Point{toward(query.start.x, next.x), toward(query.start.y, next.y)};
  }
}

TEST(Routes, AutoGoesRoundAUnitAndTakesAnotherGateWhenUnitsCloseOne) {
  World world = *World::create(400, 400);
  world.block({200, 0, 202, 400});
  world.clear({200, 20, 202, 23});
  world.clear({200, 300, 202, 303});
  world.paint({230, 100, 400, 140}, 4);
  const Query query{.start = at(10, 21.5),
                    .goal = at(390, 21.5),
                    .radius = fixed(0.4),
                    .movement = *world.add_class(MovementClass::land().with(4, 20))};
  Router router;
  static_cast<void>(world.add_rect(rect(100, 21, 101, 22)));
  const Path round_a_unit = router.find_path(world, query);
  EXPECT_TRUE(*is_path_valid(world, round_a_unit.points, query.radius, query.movement));
  EXPECT_LT(length_of(round_a_unit.points), 381);

  static_cast<void>(world.add_rect(rect(200.5, 20.5, 201.5, 22.5)));
  const Path& rerouted = router.find_path(world, query);
  EXPECT_EQ(rerouted.status, Status::reached);
  EXPECT_TRUE(passes_through(rerouted, {200, 299, 202, 304}));
  // The edge walk alone would wade straight through.
  EXPECT_FALSE(passes_through(rerouted, {235, 101, 400, 139}));
}

TEST(Routes, ARouteGoesStaleOnlyByAChangeInATileThatItsUnitSweeps) {
  World world = *World::create(256, 256);
  const std::vector<Point> points{at(5, 31.5), at(120, 31.5), at(220, 131.5)};
  const Route thin(world, points, fixed(0.25));
  const Route wide(world, points, fixed(0.75));
  world.block({200, 40, 204, 44});
  world.clear({0, 0, 100, 100});
  static_cast<void>(world.add_rect(rect(50, 31, 51, 32)));
  EXPECT_FALSE(wide.is_stale(world));
  world.block({40, 32, 44, 36});
  EXPECT_FALSE(thin.is_stale(world));
  EXPECT_TRUE(wide.is_stale(world));
  EXPECT_FALSE(wide.is_stale(world, 1));
  world.paint({170, 81, 171, 82}, kDoor);
  EXPECT_TRUE(thin.is_stale(world, 1));
}

TEST(Routes, AnEditRebuildsOnlyTheTilesAndRegionsRoundIt) {
  World world = *World::create(1024, 1024);
  for (int i = 0; i < 3000; ++i)
    world.block({i * 37 % 1021, i * 101 % 1019, i * 37 % 1021 + 2, i * 101 % 1019 + 2});
  prepare_routes(world, fixed(0.75));
  const auto after = [&](const CellRect& building) {
    const RoutingStats before = routing_stats(world);
    world.block(building);
    prepare_routes(world, fixed(0.75));
    const RoutingStats now = routing_stats(world);
    EXPECT_LT(now.regions_visited - before.regions_visited, 60U);
    return now.tile_graphs_built - before.tile_graphs_built;
  };
  EXPECT_EQ(after({522, 522, 526, 526}), 1U);
  EXPECT_EQ(after({522, 522, 526, 526}), 0U);
  EXPECT_EQ(after({254, 254, 258, 258}), 4U);
  EXPECT_EQ(audit_routing(world), "");
}

TEST(Routes, ClassesAndUnitsShareWhatTheyCan) {
  World world = *World::create(512, 512);
  for (int i = 0; i < 800; ++i)
    world.block({i * 37 % 509, i * 101 % 503, i * 37 % 509 + 2, i * 101 % 503 + 2});
  world.paint({10, 10, 11, 11}, kDoor);
  prepare_routes(world, {}, *world.add_class(MovementClass::land().with(kDoor, 1)));
  const RoutingStats one = routing_stats(world);
  for (int unit = 0; unit < 100; ++unit)
    prepare_routes(world, fixed(unit / 250.0),
                   *world.add_class(MovementClass::land().with(kDoor, 1)));
  EXPECT_EQ(routing_stats(world).bytes, one.bytes);
  prepare_routes(world, {}, *world.add_class(MovementClass::land().with(kDoor, 9)));
  EXPECT_EQ(routing_stats(world).zone_layers, 1U);
  prepare_routes(world, {});
  EXPECT_EQ(routing_stats(world).zone_layers, 2U);
  EXPECT_EQ(routing_stats(world).tile_graphs, one.tile_graphs + 2);
}

TEST(Routes, APassengerAndItsShipMeetAtTheLandingThatCostsThemLeast) {
  World world = *World::create(300, 300);
  world.paint({100, 0, 200, 300}, kWater);
  for (const int y : {10, 140, 280}) world.paint({99, y, 100, y + 3}, kLanding);
  const ClassId ship = *world.add_class(MovementClass::water());
  Router router;
  const Rendezvous& meeting =
      router.find_rendezvous(world, {at(10, 120)}, {at(190, 170), fixed(1), ship});
  ASSERT_EQ(meeting.status, Status::reached);
  EXPECT_NEAR(meeting.passenger.back().y.to_double(), 141.5, 2);
  EXPECT_LT(distance(meeting.passenger.back(), meeting.transport.back(), Rounding::ceil), fixed(2));
  EXPECT_EQ(router.find_rendezvous(world, {at(290, 120)}, {at(190, 170), fixed(1), ship}).status,
            Status::nearest);
}

TEST(Routes, BadQueriesAreRefused) {
  const World world = *World::create(8, 8);
  Router router;
  EXPECT_EQ(router.find_path(world, {.movement = {1}}).error, Error::stale_id);
  EXPECT_EQ(router.find_path(world, {.range = fixed(-1)}).error, Error::range_out_of_range);
  EXPECT_EQ(router.find_rendezvous(world, {}, {.radius = fixed(65)}).error,
            Error::radius_out_of_range);
  EXPECT_EQ(raycast(world, {at(9000, 0)}).error(), Error::coordinate_out_of_range);
  EXPECT_EQ(prepare_routes(world, {}, {3}), Error::stale_id);
}

TEST(Queries, ARayStopsWhereTheUnitTouchesAndRandomPointsCoverTheZone) {
  const World world = drawn({"..#.",  //
                             "..#.",  //
                             "#.#."});
  EXPECT_EQ(raycast(world, {at(0.5, 0.5), at(3.5, 0.5), fixed(0.25)})->stop, at(1.75, 0.5));
  std::set<std::pair<Fixed, Fixed>> seen;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const Point point =
        random_reachable_point(world, {.start = at(1, 1), .seed = seed})->value_or(Point{});
    EXPECT_TRUE(*is_reachable(world, {at(1, 1), point}));
    seen.emplace(point.x, point.y);
  }
  EXPECT_EQ(seen.size(), 5U);
  EXPECT_EQ(*random_reachable_point(world, {.start = at(1, 1), .within = rect(0, 2, 4, 3)}),
            at(1.5, 2.5));
  EXPECT_EQ(*random_reachable_point(world, {.start = at(2.5, 1)}), std::nullopt);
}

}  // namespace
}  // namespace hullwalk
