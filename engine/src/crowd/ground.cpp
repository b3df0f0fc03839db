// Keeps the moves that no search has priced, such as short cuts and slides, off dear ground.

#include <algorithm>

#include "crowd/stages.hpp"

namespace hullwalk::detail {
namespace {

constexpr int kDearest = 255;

std::int64_t samples_along(Offset way) {
  constexpr std::int64_t kSamplesInACell = 4;
  return chebyshev_length(way).raw() * kSamplesInACell / Fixed::kOne + 2;
}

/// The lowest and the highest cost of the passable cells that touch a square.
std::pair<int, int> costs_round(const WorldData& world, const Body& body, Point at, Fixed reach) {
  const CellRect cells =
      intersection_of(cells_touching(grown(bounding_rect(at, at), reach)), world.cells());
  std::pair costs{kDearest, 0};
  for (std::int32_t y = cells.y0; y < cells.y1; ++y) {
    for (std::int32_t x = cells.x0; x < cells.x1; ++x) {
      const int cost = world.classes[body.movement.index].movement.costs[world.kind_at(x, y)];
      if (cost != 0) costs = {std::min(costs.first, cost), std::max(costs.second, cost)};
    }
  }
  return costs;
}

}  // namespace

int cost_at(const WorldData& world, const Body& body, Point at) {
  return world.cost_range(body.movement).is_uniform ? 1 : costs_round(world, body, at, {}).first;
}

ArcLength cost_of_way(const WorldData& world, const Body& body, Point from,
                      std::span<const Point> waypoints) {
  ArcLength cost = 0;
  for (const Point to : waypoints) {
    const Offset leg = offset_between(from, to);
    const std::int64_t samples = samples_along(leg);
    std::int64_t sum = 0;
    for (std::int64_t i = 0; i < samples; ++i)
      sum += cost_at(world, body, from + scaled(leg, 2 * i + 1, 2 * samples));
    cost += sum * length_of(leg).raw() / samples;
    from = to;
  }
  return cost;
}

bool keeps_to_cheap_ground(const WorldData& world, const Body& body, Point from, Point to) {
  constexpr std::int64_t kNearAnEnd = 6;
  if (world.cost_range(body.movement).is_uniform) return true;
  const auto cost_under = [&](Point at) {
    return costs_round(world, body, at, body.radius - Fixed::from_raw(1)).second;
  };
  const Offset way = offset_between(from, to);
  const std::int64_t samples = samples_along(way);
  const int at_ends = std::min(cost_at(world, body, from), cost_at(world, body, to));
  const int under_start = cost_under(from);
  const int under_end = cost_under(to);
  for (std::int64_t i = 1; i < samples; ++i) {
    const Point at = from + scaled(way, i, samples);
    // Close to its ends, the unit's body cannot help what lies there. Its centre can.
    const int allowed =
        std::max({std::min(under_start, under_end), i <= kNearAnEnd ? under_start : 0,
                  samples - i <= kNearAnEnd ? under_end : 0});
    if (cost_at(world, body, at) > at_ends || cost_under(at) > allowed) return false;
    // A way that is dear from end to end may have a much cheaper one beside it.
    if (i % kNearAnEnd == 0 && costs_round(world, body, at, kOneCell * 2).first * 2 < at_ends)
      return false;
  }
  return true;
}

}  // namespace hullwalk::detail
