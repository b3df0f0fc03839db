#include "rules/polygon/contact.hpp"

#include <algorithm>
#include <limits>
#include "scene/polygon.hpp"

namespace hullwalk::farm {
namespace {

/// Whether, turning clockwise from `from`, one meets `direction` before `to`. That holds for `from`
/// itself.
bool is_in_sweep(Vec direction, Vec from, Vec to) {
  const auto is_in_second_half = [&](Vec way) {
    return cross(from, way) < 0 || (cross(from, way) == 0 && dot(from, way) < 0);
  };
  return is_in_second_half(direction) != is_in_second_half(to) ? is_in_second_half(to)
                                                               : cross(direction, to) > 0;
}

bool are_alike(Vec a, Vec b) { return cross(a, b) == 0 && dot(a, b) > 0; }

/// The directions that an obstacle fills round a point of its border, clockwise.
struct Wedge {
  Vec first;
  Vec last;
};

/// None if the point is inside an obstacle.
std::optional<std::vector<Wedge>> wedges_at(const Outlines& obstacles, Vec point) {
  std::vector<Wedge> wedges;
  for (const Polyline& outline : obstacles) {
    std::optional<Wedge> wedge;
    bool is_outside = false;
    for (std::size_t i = 0; i < outline.size() && !is_outside; ++i) {
      const Vec from = outline[i];
      const Vec to = outline[(i + 1) % outline.size()];
      const Coord side = cross(to - from, point - from);
      is_outside = side < 0;
      if (side != 0 || point == from || !Box::around(from, to).holds(point)) continue;
      wedge = {point == to ? outline[(i + 2) % outline.size()] - to : to - from, from - to};
    }
    if (is_outside) continue;
    if (!wedge) return std::nullopt;
    wedges.push_back(*wedge);
  }
  return wedges;
}

/// How deep, in cells, the leg cuts into the obstacle, by separating axes; none if it at most
/// touches it.
std::optional<double> depth_in(const Polyline& outline, Vec a, Vec b) {
  const auto in_cells_across = [](Coord area, Vec from, Vec to) {
    return static_cast<double>(area) / (distance_in_cells(from, to) * kCell * kCell);
  };
  Coord leftmost = 0;
  Coord rightmost = 0;
  double depth = std::numeric_limits<double>::infinity();
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec from = outline[i];
    const Vec to = outline[(i + 1) % outline.size()];
    const Coord inward = std::max(cross(to - from, a - from), cross(to - from, b - from));
    if (inward <= 0) return std::nullopt;
    depth = std::min(depth, in_cells_across(inward, from, to));
    leftmost = std::min(leftmost, cross(b - a, from - a));
    rightmost = std::max(rightmost, cross(b - a, from - a));
  }
  if (leftmost == 0 || rightmost == 0) return std::nullopt;
  return std::min(depth, in_cells_across(std::min(-leftmost, rightmost), a, b));
}

/// The middle of the part of the leg that is in the obstacle. Only for showing.
Vec middle_of_cut(const Polyline& outline, Vec a, Vec b) {
  double enter = 0;
  double leave = 1;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec side = outline[(i + 1) % outline.size()] - outline[i];
    const auto at_a = static_cast<double>(cross(side, a - outline[i]));
    const auto at_b = static_cast<double>(cross(side, b - outline[i]));
    if (at_a < 0) enter = std::max(enter, at_a / (at_a - at_b));
    if (at_b < 0) leave = std::min(leave, at_a / (at_a - at_b));
  }
  return point_along(a, b, (enter + leave) / 2);
}

/// Obstacles that touch one point of a path from both sides leave no room to wriggle. `back` and
/// `on` are the path's directions from there; `back` is zero at its start.
std::optional<Collision> find_squeeze_at(const Outlines& obstacles, Vec point, Vec back, Vec on) {
  const std::vector<Wedge> wedges = wedges_at(obstacles, point).value_or(std::vector<Wedge>());
  const auto any = [&](const auto& test) {
    return std::any_of(wedges.begin(), wedges.end(), test);
  };
  if (any([&](const Wedge& one) { return are_alike(one.first, on); }) &&
      any([&](const Wedge& one) { return are_alike(one.last, on); }))
    return Collision{Collision::Kind::seam, point};
  if (back != Vec{} && any([&](const Wedge& one) { return is_in_sweep(one.first, back, on); }) &&
      any([&](const Wedge& one) { return is_in_sweep(one.first, on, back); }))
    return Collision{Collision::Kind::pinch, point};
  return std::nullopt;
}

}  // namespace

bool has_room_at(const Outlines& obstacles, Vec point) {
  const std::optional<std::vector<Wedge>> wedges = wedges_at(obstacles, point);
  if (!wedges) return false;
  const auto is_open_beyond = [&](const Wedge& one) {
    return std::none_of(wedges->begin(), wedges->end(), [&](const Wedge& other) {
      return is_in_sweep(one.last, other.first, other.last);
    });
  };
  return wedges->empty() || std::any_of(wedges->begin(), wedges->end(), is_open_beyond);
}

std::optional<Collision> find_contact(const Outlines& obstacles, Vec before, Vec from, Vec to) {
  std::optional<Collision> gravest;
  for (const Polyline& outline : obstacles) {
    if (const std::optional<double> depth = depth_in(outline, from, to)) {
      gravest = {*depth >= kDeepCut ? Collision::Kind::through : Collision::Kind::clip,
                 middle_of_cut(outline, from, to)};
      if (gravest->kind == Collision::Kind::through) break;
    }
  }
  if (gravest) return gravest;
  gravest = find_squeeze_at(obstacles, from, before - from, to - from);
  for (const Polyline& outline : obstacles) {
    for (const Vec corner : outline) {
      if (cross(to - from, corner - from) == 0 && dot(corner - from, corner - to) < 0)
        keep_gravest(gravest, find_squeeze_at(obstacles, corner, from - to, to - from));
    }
  }
  return gravest;
}

}  // namespace hullwalk::farm
