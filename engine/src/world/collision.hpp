// The one collision rule that every planner and every moving unit obeys: a unit may touch
// obstacles, but may not enter one, run along a seam between two, or cross a pinch.

#pragma once

#include <optional>
#include <span>

#include "hullwalk/path.hpp"
#include "world/ray.hpp"

namespace hullwalk::detail {

/// Returns the quadrants in which a unit may not leave a point. On a pinch, they include the free
/// side on which the unit did not arrive.
constexpr Quadrants closed_quadrants(Quadrants blocked, Point at, std::optional<Point> came_from) {
  if (!is_pinch(blocked) || !came_from) return blocked;
  const Quadrants side = quadrants_toward(to_vec<Fixed>(*came_from) - to_vec<Fixed>(at)) & ~blocked;
  return side == 0 ? blocked : other_quadrants(side);
}

inline Quadrants closed_quadrants(const GrownWorld<Fixed>& world, Point at,
                                  std::optional<Point> came_from) {
  return closed_quadrants(world.blocked_quadrants(to_vec<Fixed>(at)), at, came_from);
}

/// Whether a unit can move in a straight line. `closed` holds the quadrants in which it may not
/// leave `from`.
inline bool can_move_straight(const GrownWorld<Fixed>& world, Point from, Quadrants closed,
                              Point to, WorkMeter& work) {
  const Vec<Fixed> a = to_vec<Fixed>(from);
  const Vec<Fixed> b = to_vec<Fixed>(to);
  return can_leave(closed, b - a) && Ray<Fixed>(world, a, b).is_clear(work);
}

/// A quick test that nothing touches a closed box. It may be false for a large box that is free.
inline bool is_open_ground(const WorldData& world, ClassId movement, const Rect& box) {
  constexpr std::int32_t kLargestSide = 12;
  const CellRect cells = cells_touching(box);
  if (cells.x1 - cells.x0 > kLargestSide || cells.y1 - cells.y0 > kLargestSide ||
      intersection_of(cells, world.cells()) != cells)
    return false;
  return world.passability_of(movement).rows.is_clear(cells.y0, cells.y1, cells.x0, cells.x1) &&
         (world.rects.empty() || !world.rects.has_any_touching(box));
}

/// Whether a unit can move along all the legs of a path.
inline bool can_follow_path(const GrownWorld<Fixed>& world, std::span<const Point> points,
                            std::optional<Point> came_from) {
  if (points.empty()) return false;
  WorkMeter unmetered;
  Point at = points.front();
  for (const Point next : points) {
    if (next == at) continue;
    if (!can_move_straight(world, at, closed_quadrants(world, at, came_from), next, unmetered))
      return false;
    came_from = at;
    at = next;
  }
  return at != points.front() || world.blocked_quadrants(to_vec<Fixed>(at)) != kAllQuadrants;
}

}  // namespace hullwalk::detail
