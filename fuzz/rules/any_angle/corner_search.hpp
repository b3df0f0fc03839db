#pragma once

#include <functional>
#include <vector>
#include "rules/movement_rules.hpp"

namespace hullwalk::farm {

/// A convex corner of a grown obstacle.
struct Corner {
  Vec at;
  /// The directions of its two sides; zero for a point at which a path may bend any way.
  Vec first_side{};
  Vec second_side{};
};

/// Whether a leg is valid. `before` is the point before the leg, or `from` itself on the first.
using BendTest = std::function<bool(Vec before, Vec from, Vec to)>;

/// The point of the goal, or within its range, that is closest to this one.
Vec aim_from(const PathQuery& query, Vec point);
/// Whether a path of at most this length could pass the point.
bool is_on_the_way(const PathQuery& query, Vec point, double at_most);

/// The search is quadratic in the corners; this many take about a tenth of a second.
inline constexpr std::size_t kMostCorners = 2000;

/// The shortest path that bends only at these corners, by A* on their visibility graph.
OptimalPath search_corners(const PathQuery& query, const std::vector<Corner>& corners,
                           const BendTest& is_clear, double at_most);

}  // namespace hullwalk::farm
