#include <cmath>

#include "bench.hpp"

namespace hullwalk::bench {
namespace {

constexpr std::int32_t kArmy = 200;
constexpr std::int32_t kFiles = 14;

std::vector<UnitId> muster(Crowd& crowd, Point corner, std::int32_t count) {
  const Fixed pitch = Fixed::from_ratio(5, 4, Rounding::floor);
  std::vector<UnitId> units;
  units.reserve(static_cast<std::size_t>(count));
  for (std::int32_t i = 0; i < count; ++i)
    units.push_back(
        *crowd.add_unit({{corner.x + pitch * (i % kFiles), corner.y + pitch * (i / kFiles)}}));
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
        muster(crowd, {rows[i].start.x - half, rows[i].start.y - half}, count);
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

/// Pairs of armies that cross among buildings, each pair on a field of its own, for a whole march.
void time_ticks(benchmark::State& state, std::int32_t units) {
  constexpr std::int32_t kField = 128;
  constexpr std::size_t kTicks = 600;
  const std::int32_t pairs = units / kArmy / 2;
  const auto columns = static_cast<std::int32_t>(std::ceil(std::sqrt(pairs)));
  World world = *World::create(columns * kField, columns * kField);
  for (std::int32_t y = 0; y < world.height(); y += 16) {
    for (std::int32_t x = 0; x < world.width(); x += 16) {
      if (x % kField >= 32 && x % kField < 96)
        world.block({x + y % 32 / 2, y, x + y % 32 / 2 + 4, y + 4});
    }
  }
  std::optional<Crowd> crowd;
  time_queries(state, kTicks, [&](std::size_t tick) {
    if (tick == 0) {
      crowd.emplace(world);
      for (std::int32_t pair = 0; pair < pairs; ++pair) {
        const auto at = [&](std::int32_t x, std::int32_t y) {
          return cell_centre(pair % columns * kField + x, pair / columns * kField + y);
        };
        crowd->order(muster(*crowd, at(6, 40), kArmy), at(112, 70));
        crowd->order(muster(*crowd, at(104, 44), kArmy), at(14, 76));
      }
    }
    crowd->tick();
  });
}

/// Not a time: how much longer the flow carries a unit in segments than in the whole map's field.
void measure_segments(benchmark::State& state, const RealMap& map) {
  const World world = map.make_world();
  FlowRouter flow(world);
  const auto length = [&](const Query& query, bool whole_map) {
    const std::vector<Point>& points =
        flow.find_path(query, {.whole_map = whole_map, .smooth = false}).points;
    double sum = 0;
    for (std::size_t i = 1; i < points.size(); ++i)
      sum += distance(points[i - 1], points[i], Rounding::floor).to_double();
    return sum;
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

void add_crowd_benchmarks() {
  for (const std::int32_t units : {1600, 16000})
    add("crowd/tick/" + std::to_string(units),
        [units](benchmark::State& state) { time_ticks(state, units); });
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
