// Two passes along a path that can pause between its legs, since a path can be millions of cells
// long. advance() returns false if it has paused.

#pragma once

#include "local/context.hpp"
#include "route/grid/node_costs.hpp"
#include "world/collision.hpp"

namespace hullwalk::detail {

/// Adds up the cost of a path.
class PathCost {
 public:
  bool advance(WalkContext<Fixed>& context, const NodeCosts& costs, std::span<const Point> path) {
    for (; leg_ < path.size() && !context.stopped(); ++leg_) {
      if (context.must_pause()) return false;
      sum_ += costs.cost_of_leg(path[leg_ - 1], path[leg_], context.work);
    }
    return true;
  }

  std::int64_t sum() const { return sum_; }

 private:
  std::size_t leg_ = 1;
  std::int64_t sum_ = 0;
};

/// Tests whether a unit can follow a path. It charges only for the length that a path has beyond an
/// ordinary one's, and charges the same whether it looks or not. No count of work therefore depends
/// on RouteOptions::verify.
class PathCheck {
 public:
  PathCheck() = default;
  PathCheck(std::optional<Point> came_from, bool looks) : came_from_(came_from), looks_(looks) {}

  bool advance(WalkContext<Fixed>& context, std::span<const Point> path) {
    if (path.empty()) is_blocked_ = true;
    for (; leg_ < path.size() && !is_blocked_ && !context.stopped(); ++leg_) {
      if (context.must_pause()) return false;
      const Point from = path[leg_ - 1];
      const Point to = path[leg_];
      const auto steps =
          static_cast<std::uint64_t>(Ray<Fixed>::count_pieces(to_point(offset_between(from, to))));
      const std::uint64_t free = std::min(steps, free_steps_);
      free_steps_ -= free;
      context.work.charge(steps - free);
      if (!looks_ || (from == to && path.size() > 2)) continue;
      is_blocked_ = !can_follow_path(context.world, path.subspan(leg_ - 1, 2), came_from_);
      came_from_ = from;
    }
    if (looks_ && path.size() == 1) is_blocked_ = !can_follow_path(context.world, path, {});
    return true;
  }

  bool is_blocked() const { return is_blocked_; }

 private:
  std::optional<Point> came_from_;
  bool looks_ = true;
  bool is_blocked_ = false;
  std::size_t leg_ = 1;
  std::uint64_t free_steps_ = 1024;
};

}  // namespace hullwalk::detail
