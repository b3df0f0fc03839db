// Smooths a route over terrain with mixed costs. A shortcut is taken only if it costs no more, so a
// route stays on a road and out of a swamp.

#include "route/search/route_smoother.hpp"

#include "world/collision.hpp"

namespace hullwalk::detail {
namespace {

/// Drops every second bend whose shortcut is clear and no costlier. Returns false if it dropped
/// none.
bool skip_bends(WalkContext<Fixed>& context, const NodeCosts& costs, Quadrants closed,
                std::vector<Point>& path) {
  // Lengths round down, so two legs in a line may seem a little cheaper than the one that joins
  // them.
  constexpr std::int64_t kRoundingAllowed = 1024;
  const auto cost = [&](Point from, Point to) { return costs.cost_of_leg(from, to, context.work); };
  const std::size_t before = path.size();
  std::size_t kept = 0;
  for (std::size_t i = 1; i < before; ++i) {
    const Point from = path[kept];
    if (i + 1 < before) {
      const Point to = path[i + 1];
      const Quadrants here = kept == 0 ? closed : closed_quadrants(context.world, from, {});
      if (can_move_straight(context.world, from, here, to, context.work) &&
          cost(from, to) <= cost(from, path[i]) + cost(path[i], to) + kRoundingAllowed) {
        ++i;
      }
    }
    path[++kept] = path[i];
  }
  path.resize(kept + 1);
  return path.size() < before;
}

}  // namespace

void RouteSmoother::pull_taut(WalkContext<Fixed>& context, Quadrants closed,
                              std::vector<Point>& path) {
  waypoints_.clear();
  for (const Point point : path) waypoints_.push_back({to_vec<Fixed>(point)});
  smoother_.smooth(context, waypoints_, closed);
  path.clear();
  for (const Waypoint<Fixed>& waypoint : waypoints_) path.push_back(to_point(waypoint.at));
}

void RouteSmoother::smooth(WalkContext<Fixed>& context, const NodeCosts& costs, Quadrants closed,
                           std::vector<Point>& path) {
  if (path.size() <= 2) return;
  if (costs.range().is_uniform) return pull_taut(context, closed, path);

  while (!context.stopped() && skip_bends(context, costs, closed, path)) {
  }
  other_ = path;
  pull_taut(context, closed, other_);
  if (costs.cost_of_path(other_, context.work) <= costs.cost_of_path(path, context.work))
    path.swap(other_);
}

}  // namespace hullwalk::detail
