// Smooths a route over terrain with mixed costs. A shortcut is taken only if it costs no more, so a
// route stays on a road and out of a swamp.

#include "route/search/route_smoother.hpp"

namespace hullwalk::detail {

void RouteSmoother::begin(const NodeCosts& costs, Quadrants closed,
                          const std::vector<Point>& path) {
  closed_ = closed;
  kept_ = 0;
  next_ = 1;
  taut_cost_ = slack_cost_ = {};
  stage_ = path.size() <= 2 ? Stage::done : Stage::skipping_bends;
  if (stage_ != Stage::done && costs.range().is_uniform) begin_pulling(path);
}

void RouteSmoother::begin_pulling(const std::vector<Point>& path) {
  stage_ = Stage::pulling_taut;
  waypoints_.clear();
  for (const Point point : path) waypoints_.push_back({to_vec<Fixed>(point)});
  smoother_.begin(waypoints_);
}

/// Drops every second bend whose shortcut is clear and no costlier, until a pass drops none.
bool RouteSmoother::skip_bends(WalkContext<Fixed>& context, const NodeCosts& costs,
                               std::vector<Point>& path) {
  // Lengths round down, so two legs in a line may seem a little cheaper than the one that joins
  // them.
  constexpr std::int64_t kRoundingAllowed = 1024;
  const auto cost = [&](Point from, Point to) { return costs.cost_of_leg(from, to, context.work); };
  while (!context.stopped()) {
    if (context.must_pause()) return false;
    const Point from = path[kept_];
    if (next_ + 1 < path.size()) {
      const Point bend = path[next_];
      const Point to = path[next_ + 1];
      const Quadrants here = kept_ == 0 ? closed_ : closed_quadrants(context.world, from, {});
      if (can_move_straight(context.world, from, here, to, context.work) &&
          cost(from, to) <= cost(from, bend) + cost(bend, to) + kRoundingAllowed)
        ++next_;
    }
    path[++kept_] = path[next_++];
    if (next_ < path.size()) continue;
    if (kept_ + 1 == path.size()) break;
    path.resize(kept_ + 1);
    kept_ = 0;
    next_ = 1;
  }
  return true;
}

bool RouteSmoother::advance(WalkContext<Fixed>& context, const NodeCosts& costs,
                            std::vector<Point>& path) {
  if (stage_ == Stage::skipping_bends) {
    if (!skip_bends(context, costs, path)) return false;
    begin_pulling(path);
  }
  if (stage_ == Stage::pulling_taut) {
    if (!smoother_.advance(context, waypoints_, closed_)) return false;
    taut_.clear();
    for (const Waypoint<Fixed>& waypoint : waypoints_) taut_.push_back(to_point(waypoint.at));
    stage_ = Stage::comparing;
  }
  if (stage_ == Stage::comparing) {
    if (!costs.range().is_uniform &&
        (!taut_cost_.advance(context, costs, taut_) || !slack_cost_.advance(context, costs, path)))
      return false;
    if (taut_cost_.sum() <= slack_cost_.sum()) path = taut_;
  }
  stage_ = Stage::done;
  return true;
}

}  // namespace hullwalk::detail
