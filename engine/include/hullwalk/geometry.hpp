#pragma once

#include <cstdint>

#include "hullwalk/fixed.hpp"

namespace hullwalk {

// Within these limits every cross product fits 64 bits, so predicates are exact on any target.
inline constexpr std::int32_t kMaxWorldSide = 4096;
inline constexpr Fixed kMinCoordinate = Fixed::from_int(-4096);
inline constexpr Fixed kMaxCoordinate = Fixed::from_int(8192);
inline constexpr Fixed kMaxRadius = Fixed::from_int(64);

/// The origin is top left; x runs right and y down.
struct Point {
  Fixed x;
  Fixed y;
  friend constexpr bool operator==(Point, Point) = default;
};

struct Rect {
  Fixed x0;
  Fixed y0;
  Fixed x1;
  Fixed y1;
  friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

/// A block of whole cells; x1 and y1 are excluded.
struct CellRect {
  std::int32_t x0 = 0;
  std::int32_t y0 = 0;
  std::int32_t x1 = 0;
  std::int32_t y1 = 0;
  friend constexpr bool operator==(const CellRect&, const CellRect&) = default;
};

constexpr bool in_range(Fixed coordinate) {
  return kMinCoordinate <= coordinate && coordinate <= kMaxCoordinate;
}
constexpr bool in_range(Point point) { return in_range(point.x) && in_range(point.y); }

constexpr Point cell_centre(std::int32_t x, std::int32_t y) {
  constexpr Fixed kHalf = Fixed::from_raw(Fixed::kOne / 2);
  return {Fixed::from_int(x) + kHalf, Fixed::from_int(y) + kHalf};
}

/// Exact: 1 if a, b, c turn right as drawn (y down), -1 if left, 0 if they are in line.
int orientation(Point a, Point b, Point c);

/// Exact, in units of (1/65536 cell) squared.
std::int64_t distance_squared(Point a, Point b);

Fixed distance(Point a, Point b, Rounding rounding);

}  // namespace hullwalk
