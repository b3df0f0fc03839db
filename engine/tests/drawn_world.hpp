#pragma once

#include <initializer_list>
#include <ostream>
#include <string>
#include <string_view>

#include "hullwalk/hullwalk.hpp"

namespace hullwalk {

inline Fixed fixed(double cells) {
  return Fixed::from_raw(static_cast<std::int64_t>(cells * Fixed::kOne));
}
inline Point at(double x, double y) { return {fixed(x), fixed(y)}; }
inline Rect rect(double x0, double y0, double x1, double y1) {
  return {fixed(x0), fixed(y0), fixed(x1), fixed(y1)};
}

inline std::ostream& operator<<(std::ostream& out, Point point) {
  return out << '(' << to_string(point.x) << ", " << to_string(point.y) << ')';
}

inline double length_of(const std::vector<Point>& points) {
  double sum = 0;
  for (std::size_t i = 1; i < points.size(); ++i)
    sum += distance(points[i - 1], points[i], Rounding::floor).to_double();
  return sum;
}

/// A world from a picture in which '#' is a blocked cell.
inline World drawn(std::initializer_list<std::string_view> rows) {
  World world =
      *World::create(static_cast<int>(rows.begin()->size()), static_cast<int>(rows.size()));
  int y = 0;
  for (const std::string_view row : rows) {
    for (int x = 0; x < world.width(); ++x) {
      if (row[static_cast<std::size_t>(x)] == '#') world.block({x, y, x + 1, y + 1});
    }
    ++y;
  }
  return world;
}

}  // namespace hullwalk
