// Whole scenario files. Each pass has a new world, so that what is built lazily is counted.

#include "bench.hpp"

namespace hullwalk::bench {
namespace {

/// With a period, a building goes up or comes down before every so many queries.
void time_scenario(benchmark::State& state, const RealMap& map, Planner planner,
                   std::size_t edit_period = 0) {
  const std::vector<CellRect> sites = map.building_sites(map.queries.size());
  std::optional<World> world;
  Router router;
  const RouteOptions options{.planner = planner};
  const auto ask = [&](std::size_t i) {
    if (edit_period != 0 && i % edit_period == 0) {
      const std::size_t edit = i / edit_period;
      edit % 2 == 0 ? world->block(sites[edit]) : world->clear(sites[edit - 1]);
    }
    benchmark::DoNotOptimize(router.find_path(*world, map.queries[i], options).work);
  };
  time_queries(state, map.queries.size(), ask, [&] { world = map.make_world(); });
  state.counters["MB"] = static_cast<double>(routing_stats(*world).bytes) / 1e6;
}

}  // namespace

void time_planner(benchmark::State& state, const World& world, const std::vector<Query>& queries,
                  Planner planner) {
  Router router;
  const RouteOptions options{.planner = planner};
  time_queries(state, queries.size(), [&](std::size_t i) {
    benchmark::DoNotOptimize(router.find_path(world, queries[i], options).work);
  });
}

void add_map_benchmarks() {
  for (const std::string& name : kMaps) {
    const RealMap* map = real_map(name);
    if (map == nullptr) continue;
    for (const auto& [label, planner] : {std::pair("maps/jps/", Planner::jps),
                                         {"maps/auto/", Planner::automatic},
                                         {"maps/shortest/", Planner::shortest}}) {
      add(label + name, [map, planner = planner](benchmark::State& state) {
        time_scenario(state, *map, planner);
      });
    }
    add("maps/jps-with-edits/" + name,
        [map](benchmark::State& state) { time_scenario(state, *map, Planner::jps, 100); });
    add("maps/shortest-prepared/" + name, [map](benchmark::State& state) {
      const World world = map->make_world();
      prepare_routes(world, {});
      time_planner(state, world, map->queries, Planner::shortest);
    });
    add("maps/shortest-with-edits/" + name,
        [map](benchmark::State& state) { time_scenario(state, *map, Planner::shortest, 10); });
  }
}

}  // namespace hullwalk::bench
