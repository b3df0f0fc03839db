#include "invariants/promises/passage.hpp"

#include <algorithm>
#include <cmath>

namespace hullwalk::farm {
namespace {

constexpr Coord kSoundingStep = kCell / 8;

/// How far the ground is free from a point along one of the eight directions, up to `most` cells.
double free_run(const CrowdState& crowd, const Costs& costs, Vec from, Vec direction, double most) {
  const Vec step{direction.x * kSoundingStep, direction.y * kSoundingStep};
  Vec at = from;
  while (distance_in_cells(from, at) < most && crowd.is_open(costs, Box::around(at, at + step)))
    at = at + step;
  return distance_in_cells(from, at);
}

}  // namespace

std::optional<int> fewest_lanes(const CrowdState& crowd, const TrackedUnit& unit,
                                const Polyline& route) {
  const Costs& costs = unit.birth.costs;
  const double body = in_cells(2 * crowd.census.widest_radius);
  const double broad = body * std::max(4.0, 2 * std::sqrt(static_cast<double>(crowd.census.units)));
  double narrowest = broad;
  for (std::size_t i = 0; i < route.size(); ++i) {
    const Vec from = route[i == 0 ? 0 : i - 1];
    const int samples = 1 + static_cast<int>(2 * distance_in_cells(from, route[i]));
    for (int sample = 0; sample <= samples; ++sample) {
      const Vec at = point_along(from, route[i], 1.0 * sample / samples);
      if (crowd.is_open(costs,
                        Box::around(at, at).grown(static_cast<Coord>(narrowest / 2 * kCell))))
        continue;
      for (const Vec across : {Vec{1, 0}, {0, 1}, {1, 1}, {1, -1}}) {
        narrowest = std::min(narrowest, free_run(crowd, costs, at, across, narrowest) +
                                            free_run(crowd, costs, at, Vec{} - across, narrowest));
      }
    }
  }
  return narrowest < broad ? std::optional(static_cast<int>(narrowest / body)) : std::nullopt;
}

}  // namespace hullwalk::farm
