#pragma once

#include <numeric>
#include <vector>

#include "geometry/offset.hpp"
#include "geometry/quadrants.hpp"

namespace hullwalk::detail {

/// A vertex of the visibility graph: a convex corner, and one of the two directions round it. A
/// path arrives heading into the quadrant `onward`, and may turn as far as the obstacle's wall,
/// which is horizontal (left) or vertical (right).
///
///       .  |####|                .
///        . |####|                  .
///          +----+ - - >        -----+
///            .  along a row    #####| .
///                              #####|   along a column
struct Vertex {
  Point at{};
  Quadrant onward = 0;
  bool has_horizontal_wall = false;

  /// The quadrant that the obstacle fills.
  constexpr Quadrant obstacle_quadrant() const {
    return static_cast<Quadrant>(onward ^ (has_horizontal_wall ? 3 : 1));
  }
  friend constexpr bool operator==(const Vertex&, const Vertex&) = default;
};

/// A frame that mirrors the plane round `origin`, so that `quadrant` has positive x and y.
struct QuadrantFrame {
  Point origin;
  Quadrant quadrant;

  constexpr std::int32_t x_sign() const { return quadrant == 0 || quadrant == 3 ? 1 : -1; }
  constexpr std::int32_t y_sign() const { return quadrant < 2 ? 1 : -1; }
  constexpr Offset to_local(Point point) const {
    return {(point.x - origin.x) * x_sign(), (point.y - origin.y) * y_sign()};
  }
  constexpr Point to_world(Offset offset) const {
    return {origin.x + offset.x * x_sign(), origin.y + offset.y * y_sign()};
  }

  /// Returns the vertex at the end of a wall that runs along one of the frame's axes. `is_inside`
  /// says whether the wall is on the quadrant's side of that axis.
  constexpr Vertex end_of_wall(bool along_row, Fixed distance, bool is_inside) const {
    const auto beyond = static_cast<Quadrant>(quadrant ^ (along_row ? 3 : 1));
    return {to_world(along_row ? Offset{distance, {}} : Offset{{}, distance}),
            is_inside ? quadrant : beyond, !along_row};
  }
};

constexpr Offset further_of(Offset a, Offset b) { return {std::max(a.x, b.x), std::max(a.y, b.y)}; }

/// The vertices that a point sees in one free quadrant, including its two axes. A line of sight
/// ends at the first thing that it touches, so no two vertices lie in the same direction, and a
/// path that grazes a corner has a vertex there.
struct VisibleSet {
  /// The vertices are sorted by angle, from the vertical axis to the horizontal one.
  std::vector<Vertex> vertices;
  /// How far the point sees in the gap before each vertex, and in the gap after the last. These
  /// offsets are in the quadrant's frame.
  std::vector<Offset> depths;
  std::uint64_t steps = 0;
  /// A sweep of cells stops once it has taken more steps than this, and the set is then incomplete.
  std::uint64_t step_limit = UINT64_MAX;

  bool is_cut_short() const { return steps > step_limit; }
  /// Whether it sees many obstacles that stand apart, as buildings on a plain do. Each of their
  /// corners sees as many again, so a graph of them is dear to build.
  bool is_scattered() const {
    constexpr Fixed kApart = Fixed::from_int(24);
    constexpr std::size_t kManyObstacles = 8;
    std::size_t gaps = 0;
    for (std::size_t i = 1; i < vertices.size(); ++i)
      gaps += chebyshev_length(offset_between(vertices[i - 1].at, vertices[i].at)) > kApart ? 1 : 0;
    return gaps > std::max(kManyObstacles, vertices.size() / 3);
  }
  void clear() {
    vertices.clear();
    depths.assign(1, {});
    steps = 0;
  }
  void add(const Vertex& vertex) {
    vertices.push_back(vertex);
    depths.emplace_back();
  }
  /// Deepens the last gap.
  void extend_to(Offset to) { depths.back() = further_of(depths.back(), to); }
  Offset depth() const {
    return std::accumulate(depths.begin(), depths.end(), Offset{}, further_of);
  }
  void reverse() {
    std::reverse(vertices.begin(), vertices.end());
    std::reverse(depths.begin(), depths.end());
  }
};

/// Whether direction `a` is closer to the vertical axis than `b`. Both are in a quadrant's frame.
constexpr bool is_steeper(Offset a, Offset b) {
  return Number<Fixed>::times(a.x, b.y) < Number<Fixed>::times(b.x, a.y);
}

}  // namespace hullwalk::detail
