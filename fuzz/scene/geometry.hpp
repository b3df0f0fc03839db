#pragma once

#include <array>
#include <cmath>
#include <compare>
#include <cstdint>
#include <vector>

namespace hullwalk::farm {

/// A count of 1/65536 cell. The farm keeps plain integers of its own, so that no fault in the
/// engine's geometry can reach the oracles.
using Coord = std::int64_t;

inline constexpr Coord kCell = 65536;
inline constexpr Coord kLowestCoord = -4096 * kCell;
inline constexpr Coord kHighestCoord = 8192 * kCell;
inline constexpr Coord kLargestRadius = 64 * kCell;
inline constexpr Coord kLargestSide = 4096 * kCell;

constexpr Coord round_down(Coord value, Coord step) { return value - (value % step + step) % step; }
constexpr Coord round_up(Coord value, Coord step) { return -round_down(-value, step); }
constexpr double in_cells(Coord value) { return static_cast<double>(value) / kCell; }

struct Vec {
  Coord x = 0;
  Coord y = 0;
  friend constexpr auto operator<=>(Vec, Vec) = default;
  friend constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
};

constexpr Coord cross(Vec a, Vec b) { return a.x * b.y - a.y * b.x; }
constexpr Coord dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
constexpr int sign(Coord value) { return value > 0 ? 1 : (value < 0 ? -1 : 0); }
constexpr Coord squared_distance(Vec a, Vec b) { return dot(a - b, a - b); }
inline double distance_in_cells(Vec a, Vec b) {
  return std::sqrt(static_cast<double>(squared_distance(a, b))) / kCell;
}

/// The point at this share of the way from `a` to `b`, rounded to the nearest.
inline Vec point_along(Vec a, Vec b, double share) {
  return a + Vec{std::llround(share * static_cast<double>(b.x - a.x)),
                 std::llround(share * static_cast<double>(b.y - a.y))};
}

constexpr Vec centre_of_cell(Vec point) {
  return {round_down(point.x, kCell) + kCell / 2, round_down(point.y, kCell) + kCell / 2};
}

using Polyline = std::vector<Vec>;

struct Box {
  Coord x0 = 0;
  Coord y0 = 0;
  Coord x1 = 0;
  Coord y1 = 0;
  friend constexpr auto operator<=>(const Box&, const Box&) = default;

  static constexpr Box around(Vec a, Vec b) {
    return {a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.x < b.x ? b.x : a.x,
            a.y < b.y ? b.y : a.y};
  }
  constexpr Vec low() const { return {x0, y0}; }
  constexpr Vec high() const { return {x1, y1}; }
  constexpr bool is_empty() const { return x0 >= x1 || y0 >= y1; }
  constexpr bool is_whole_cells() const { return (x0 | y0 | x1 | y1) % kCell == 0; }
  constexpr Box grown(Coord by) const { return {x0 - by, y0 - by, x1 + by, y1 + by}; }
  constexpr Box moved(Vec by) const { return {x0 + by.x, y0 + by.y, x1 + by.x, y1 + by.y}; }
  constexpr Box covering_cells() const {
    return {round_down(x0, kCell), round_down(y0, kCell), round_up(x1, kCell), round_up(y1, kCell)};
  }
  constexpr Box clipped(const Box& to) const {
    return {x0 > to.x0 ? x0 : to.x0, y0 > to.y0 ? y0 : to.y0, x1 < to.x1 ? x1 : to.x1,
            y1 < to.y1 ? y1 : to.y1};
  }
  constexpr Box including(Vec p) const {
    return {x0 < p.x ? x0 : p.x, y0 < p.y ? y0 : p.y, x1 > p.x ? x1 : p.x, y1 > p.y ? y1 : p.y};
  }
  /// Sides included.
  constexpr bool holds(Vec p) const { return x0 <= p.x && p.x <= x1 && y0 <= p.y && p.y <= y1; }
  constexpr bool touches(const Box& o) const {
    return x0 <= o.x1 && o.x0 <= x1 && y0 <= o.y1 && o.y0 <= y1;
  }
  constexpr Vec closest_to(Vec p) const {
    const Box at = clipped({p.x, p.y, p.x, p.y});
    return {at.x0 < x1 ? at.x0 : x1, at.y0 < y1 ? at.y0 : y1};
  }
};

/// Clockwise, with y down.
constexpr std::array<Vec, 4> corners_of(const Box& box) {
  return {{{box.x0, box.y0}, {box.x1, box.y0}, {box.x1, box.y1}, {box.x0, box.y1}}};
}

inline constexpr Box kCoordinateLimits{kLowestCoord, kLowestCoord, kHighestCoord, kHighestCoord};

}  // namespace hullwalk::farm
