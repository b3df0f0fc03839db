#include <cmath>

#include "bench.hpp"

namespace hullwalk::bench {
namespace {

constexpr std::int32_t kArmy = 200;
constexpr std::int32_t kFiles = 14;

std::vector<Point> ranks_from(Point corner, std::int32_t count) {
  const Fixed pitch = Fixed::from_ratio(5, 4, Rounding::floor);
  std::vector<Point> places;
  places.reserve(static_cast<std::size_t>(count));
  for (std::int32_t i = 0; i < count; ++i)
    places.push_back({corner.x + pitch * (i % kFiles), corner.y + pitch * (i / kFiles)});
  return places;
}

std::vector<UnitId> muster(Crowd& crowd, const std::vector<Point>& places) {
  std::vector<UnitId> units;
  units.reserve(places.size());
  for (const Point place : places) units.push_back(*crowd.add_unit({place}));
  return units;
}

/// The order and the tick after it, over the scenario's longer rows that start in the open.
void time_orders(benchmark::State& state, const RealMap& map, std::int32_t count) {
  const World world = map.make_world();
  prepare_routes(world, UnitOptions{}.radius);
  const Fixed half = Fixed::from_int(9);
  std::vector<Query> rows;
  for (std::size_t i = map.queries.size() / 10; i < map.queries.size(); ++i) {
    if (*is_path_valid(world, std::array{map.queries[i].start}, half + Fixed::from_int(1)))
      rows.push_back(map.queries[i]);
  }
  for (std::size_t i = 0; state.KeepRunning(); i = (i + 37) % rows.size()) {
    state.PauseTiming();
    Crowd crowd(world);
    const std::vector<UnitId> units =
        muster(crowd, ranks_from({rows[i].start.x - half, rows[i].start.y - half}, count));
    // So that its scratch memory is there, as in a game.
    crowd.order(units, rows[i].goal);
    crowd.stop(units);
    crowd.tick();
    state.ResumeTiming();
    crowd.order(units, rows[i].goal);
    crowd.tick();
    state.PauseTiming();
    crowd = Crowd(world);
    state.ResumeTiming();
  }
}

void time_ticks(benchmark::State& state, const March& march, std::size_t threads) {
  World world = *World::create(march.side, march.side);
  for (const CellRect& building : march.buildings) world.block(building);
  std::optional<Crowd> crowd;
  const auto set_out = [&] {
    crowd.emplace(world, CrowdRules{}, CrowdResources{.parallelism = {.threads = threads}});
    for (const March::Army& army : march.armies)
      crowd->order(muster(*crowd, army.places), army.goal);
  };
  time_queries(
      state, March::kTicks, [&](std::size_t /*tick*/) { crowd->tick(); }, set_out);
  state.counters["under_way"] = static_cast<double>(crowd->stats().under_way);
}

/// Not a time: how much longer the flow carries a unit in segments than in the whole map's field.
void measure_segments(benchmark::State& state, const RealMap& map) {
  const World world = map.make_world();
  FlowRouter flow(world);
  const auto length = [&](const Query& query, bool whole_map) {
    return length_of(flow.find_path(query, {.whole_map = whole_map, .smooth = false}).points);
  };
  constexpr std::size_t kRows = 40;
  while (state.KeepRunning()) {
    double sum = 0;
    for (std::size_t i = 1; i <= kRows; ++i) {
      const Query& query = map.queries[i * (map.queries.size() - 1) / kRows];
      sum += length(query, false) / length(query, true);
    }
    state.counters["length_ratio"] = sum / kRows;
  }
}

}  // namespace

March::March(std::int32_t units) {
  constexpr std::int32_t kField = 128;
  const std::int32_t pairs = units / kArmy / 2;
  const auto columns = static_cast<std::int32_t>(std::ceil(std::sqrt(pairs)));
  side = columns * kField;
  for (std::int32_t y = 0; y < side; y += 16) {
    for (std::int32_t x = 0; x < side; x += 16) {
      if (x % kField >= 32 && x % kField < 96)
        buildings.push_back({x + y % 32 / 2, y, x + y % 32 / 2 + 4, y + 4});
    }
  }
  for (std::int32_t pair = 0; pair < pairs; ++pair) {
    const auto at = [&](std::int32_t x, std::int32_t y) {
      return cell_centre(pair % columns * kField + x, pair / columns * kField + y);
    };
    armies.push_back({ranks_from(at(6, 40), kArmy), at(112, 70)});
    armies.push_back({ranks_from(at(104, 44), kArmy), at(14, 76)});
  }
}

void add_crowd_benchmarks() {
  for (const std::int32_t units : {1600, 16000}) {
    const std::string count = std::to_string(units);
    add("crowd/tick/" + count,
        [units](benchmark::State& state) { time_ticks(state, March(units), 1); });
    for (const std::size_t threads : {1U, 2U})
      add(
          "crowd/clock/" + std::to_string(threads) + "/" + count,
          [=](benchmark::State& state) { time_ticks(state, March(units), threads); }, true);
  }
  add_ratios("a tick on one thread over one on two, by the clock", "crowd/clock/1/",
             "crowd/clock/2/", {"1600", "16000"});
  add_ratio("a tick of 16,000 units over one of 1,600", "crowd/tick/16000", "crowd/tick/1600");
  const RealMap* map = real_map("TheFrozenSea");
  if (map == nullptr) return;
  for (const std::int32_t count : {1, kArmy})
    add("crowd/order/" + std::to_string(count),
        [map, count](benchmark::State& state) { time_orders(state, *map, count); });
  add_ratio("ordering 200 units over ordering one", "crowd/order/200", "crowd/order/1");
  add("flow/segments", [map](benchmark::State& state) { measure_segments(state, *map); });
}

}  // namespace hullwalk::bench
