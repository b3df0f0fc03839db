// Convex polygons, as the statement `poly` has them.

#pragma once

#include <cstddef>
#include "scene/geometry.hpp"

namespace hullwalk::farm {

inline constexpr std::size_t kMostPolygonCorners = 256;

/// Each corner once, clockwise with y down, from the least; corners in a straight line stay. Empty
/// if the points, in their order, do not outline a convex polygon of positive area.
Polyline convex_outline(Polyline points);

/// In the same form, with no three corners in line. Empty if all points are in one line.
Polyline convex_hull(Polyline points);

/// Of one point or more.
Box bounds_of(const Polyline& points);

inline Polyline outline_of(const Box& box) {
  const std::array<Vec, 4> corners = corners_of(box);
  return {corners.begin(), corners.end()};
}

}  // namespace hullwalk::farm
