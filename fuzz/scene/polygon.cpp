#include "scene/polygon.hpp"

#include <algorithm>
#include <functional>

namespace hullwalk::farm {
namespace {

/// Whether the outline, which begins on its least corner, goes right once and back once, and turns
/// only clockwise.
bool is_clockwise_and_convex(const Polyline& points) {
  const auto greatest = std::max_element(points.begin(), points.end());
  if (!std::is_sorted(points.begin(), greatest) ||
      !std::is_sorted(greatest, points.end(), std::greater<>()))
    return false;
  bool has_area = false;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec corner = points[(i + 1) % points.size()];
    const Vec in = corner - points[i];
    const Vec out = points[(i + 2) % points.size()] - corner;
    if (cross(in, out) < 0 || (cross(in, out) == 0 && dot(in, out) <= 0)) return false;
    has_area = has_area || cross(in, out) > 0;
  }
  return has_area;
}

}  // namespace

Polyline convex_outline(Polyline points) {
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (points.size() > 1 && points.front() == points.back()) points.pop_back();
  if (points.size() < 3) return {};
  std::rotate(points.begin(), std::min_element(points.begin(), points.end()), points.end());
  if (is_clockwise_and_convex(points)) return points;
  std::reverse(points.begin() + 1, points.end());
  return is_clockwise_and_convex(points) ? points : Polyline();
}

// Andrew's monotone chain.
Polyline convex_hull(Polyline points) {
  if (points.size() < 3) return {};
  std::sort(points.begin(), points.end());
  Polyline hull;
  for (int half = 0; half < 2; ++half) {
    const std::size_t kept = hull.size();
    for (const Vec point : points) {
      while (hull.size() >= kept + 2 &&
             cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0)
        hull.pop_back();
      hull.push_back(point);
    }
    hull.pop_back();
    std::reverse(points.begin(), points.end());
  }
  return hull.size() < 3 ? Polyline() : hull;
}

Box bounds_of(const Polyline& points) {
  Box box = Box::around(points.front(), points.front());
  for (const Vec point : points) box = box.including(point);
  return box;
}

}  // namespace hullwalk::farm
