#pragma once

#include <algorithm>

#include "geometry/offset.hpp"
#include "hullwalk/path.hpp"

namespace hullwalk::detail {

/// Returns the point of the rectangle that is closest to `point`.
constexpr Point clamped(Point point, const Rect& rect) {
  return {std::clamp(point.x, rect.x0, rect.x1), std::clamp(point.y, rect.y0, rect.y1)};
}

constexpr std::int64_t squared_distance(Point a, Point b) {
  return length_squared(to_vec<Fixed>(a) - to_vec<Fixed>(b));
}

/// The goal of a query: all points within `range` of a closed rectangle. The rectangle is usually a
/// single point.
struct Goal {
  Rect rect{};
  Fixed range{};

  static constexpr Goal of(const Query& query) {
    return {bounding_rect(query.goal, query.goal_corner.value_or(query.goal)), query.range};
  }

  constexpr bool is_point() const {
    return range == Fixed{} && rect.x0 == rect.x1 && rect.y0 == rect.y1;
  }

  /// Returns the squared distance to the rectangle, or zero if the point is within range.
  constexpr std::int64_t squared_distance_left(Point point) const {
    const std::int64_t gap = squared_distance(point, clamped(point, rect));
    return gap <= Number<Fixed>::times(range, range) ? 0 : gap;
  }

  constexpr bool is_reached_at(Point point) const { return squared_distance_left(point) == 0; }

  /// Returns where a unit that heads straight for the goal comes within range.
  Point entry_from(Point point) const {
    const Point closest = clamped(point, rect);
    if (range == Fixed{}) return closest;
    return closest + clamp_length(offset_between(closest, point), range);
  }

  /// Returns the straight distance to that point, rounded down.
  Fixed distance_left(Point point) const {
    return std::max(length_of(offset_between(point, clamped(point, rect))) - range, Fixed{});
  }

  /// Returns the point of `box` that is closest to the goal. Ties go to the point closest to
  /// `near`.
  constexpr Point closest_point_in(const Rect& box, Point near) const {
    return clamped(clamped(near, rect), box);
  }
};

}  // namespace hullwalk::detail
