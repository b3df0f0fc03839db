#include "rules/square/collision.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace hullwalk::farm {
namespace {

/// The middle of the part of the segment that is in the box. Only for showing.
Vec middle_of_cut(Vec a, Vec b, const Box& box) {
  double enter = 0;
  double leave = 1;
  const auto narrow = [&](Coord from, Coord to, Coord low, Coord high) {
    if (from == to) return;
    const double first = static_cast<double>(low - from) / static_cast<double>(to - from);
    const double second = static_cast<double>(high - from) / static_cast<double>(to - from);
    enter = std::max(enter, std::min(first, second));
    leave = std::min(leave, std::max(first, second));
  };
  narrow(a.x, b.x, box.x0, box.x1);
  narrow(a.y, b.y, box.y0, box.y1);
  return point_along(a, b, (enter + leave) / 2);
}

/// The part of the segment that lies on the border of a box that it does not enter.
std::optional<Box> contact(Vec a, Vec b, const Box& box) {
  const Box span = Box::around(a, b);
  if (!span.touches(box)) return std::nullopt;
  if (a.x == b.x || a.y == b.y) return span.clipped(box);
  for (const Vec corner : corners_of(box)) {
    if (span.holds(corner) && cross(b - a, corner - a) == 0) return Box::around(corner, corner);
  }
  return std::nullopt;
}

/// Obstacles that touch the segment from both sides at one point leave no room to wriggle.
std::optional<Collision> find_squeeze(Vec a, Vec b, const std::vector<Box>& boxes) {
  std::vector<Box> left;
  std::vector<Box> right;
  for (const Box& box : boxes) {
    if (const std::optional<Box> touch = contact(a, b, box)) {
      (cross(b - a, box.low() + box.high() - a - a) < 0 ? left : right).push_back(*touch);
    }
  }
  std::optional<Collision> gravest;
  for (const Box& one : left) {
    for (const Box& other : right) {
      if (!one.touches(other)) continue;
      const Box both = one.clipped(other);
      if (both.low() != both.high()) {
        return Collision{Collision::Kind::seam, {(both.x0 + both.x1) / 2, (both.y0 + both.y1) / 2}};
      }
      if (both.low() != a && both.low() != b) gravest = {Collision::Kind::pinch, both.low()};
    }
  }
  return gravest;
}

bool crosses_pinch_at_bend(const Space& space, Vec before, Vec bend, Vec after) {
  const std::vector<Vec> free = space.free_diagonals(bend);
  return is_pinch(free) &&
         leans_toward(before - bend, free[0]) != leans_toward(after - bend, free[0]);
}

}  // namespace

std::optional<double> depth_of_cut(Vec a, Vec b, const Box& box) {
  const Box span = Box::around(a, b);
  const Coord overlap =
      std::min({box.x1 - span.x0, span.x1 - box.x0, box.y1 - span.y0, span.y1 - box.y0});
  if (overlap <= 0) return std::nullopt;
  Coord leftmost = 0;
  Coord rightmost = 0;
  for (const Vec corner : corners_of(box)) {
    leftmost = std::min(leftmost, cross(b - a, corner - a));
    rightmost = std::max(rightmost, cross(b - a, corner - a));
  }
  if (leftmost == 0 || rightmost == 0) return std::nullopt;
  const double across = static_cast<double>(std::min(-leftmost, rightmost)) /
                        (distance_in_cells(a, b) * kCell * kCell);
  return std::min(in_cells(std::min({overlap, box.x1 - box.x0, box.y1 - box.y0})), across);
}

std::optional<Collision> find_collision(const Space& space, Vec a, Vec b) {
  for (const Vec end : {a, b}) {
    if (!space.bounds().holds(end)) return Collision{Collision::Kind::outside, end};
  }
  const std::vector<Box> boxes = space.obstacles_along(a, b);
  std::optional<Collision> gravest;
  for (const Box& box : boxes) {
    if (const std::optional<double> depth = depth_of_cut(a, b, box)) {
      if (*depth >= kDeepCut) return Collision{Collision::Kind::through, middle_of_cut(a, b, box)};
      gravest = {Collision::Kind::clip, middle_of_cut(a, b, box)};
    }
  }
  return gravest ? gravest : find_squeeze(a, b, boxes);
}

std::optional<Collision> find_collision(const Space& space, const Polyline& path) {
  const Polyline points = without_repeats(path);
  if (points.size() == 1 && space.free_diagonals(points[0]).empty()) {
    return Collision{Collision::Kind::through, points[0]};
  }
  std::optional<Collision> gravest;
  for (std::size_t i = 1; i < points.size(); ++i) {
    keep_gravest(gravest, find_collision(space, points[i - 1], points[i]));
    if (i > 1 && crosses_pinch_at_bend(space, points[i - 2], points[i - 1], points[i])) {
      keep_gravest(gravest, Collision{Collision::Kind::pinch, points[i - 1]});
    }
  }
  return gravest;
}

Polyline without_repeats(Polyline points) {
  points.erase(std::unique(points.begin(), points.end()), points.end());
  return points;
}

}  // namespace hullwalk::farm
