#include "rules/any_angle/corner_search.hpp"

#include <algorithm>
#include <limits>

namespace hullwalk::farm {
namespace {

struct CornerNode {
  Corner corner;
  double distance_left = 0;
  double length = std::numeric_limits<double>::infinity();
  bool is_done = false;
  const CornerNode* before = nullptr;

  /// A shortest path passes a corner, so it never points into it or straight out of it.
  bool is_tangent(Vec leg) const {
    return sign(cross(leg, corner.first_side)) * sign(cross(leg, corner.second_side)) >= 0;
  }
  Vec point_before() const { return before != nullptr ? before->corner.at : corner.at; }
};

CornerNode* most_promising(std::vector<CornerNode>& nodes) {
  CornerNode* best = nullptr;
  double least = std::numeric_limits<double>::infinity();
  for (CornerNode& node : nodes) {
    if (!node.is_done && node.length + node.distance_left < least) {
      best = &node;
      least = node.length + node.distance_left;
    }
  }
  return best;
}

Polyline points_up_to(const CornerNode* node, Vec end) {
  Polyline points;
  if (end != node->corner.at) points.push_back(end);
  for (; node != nullptr; node = node->before) points.push_back(node->corner.at);
  std::reverse(points.begin(), points.end());
  return points;
}

}  // namespace

Vec aim_from(const PathQuery& query, Vec point) {
  const Vec closest = query.goal_box().closest_to(point);
  if (query.squared_gap(point) == 0) return point;
  // A unit short of the range, so that rounding keeps it within.
  const double reach = in_cells(std::max<Coord>(query.range - 1, 0));
  return point_along(closest, point, reach / distance_in_cells(closest, point));
}

bool is_on_the_way(const PathQuery& query, Vec point, double at_most) {
  return distance_in_cells(query.start, point) + distance_in_cells(point, aim_from(query, point)) <=
         at_most;
}

OptimalPath search_corners(const PathQuery& query, const std::vector<Corner>& corners,
                           const BendTest& is_clear, double at_most) {
  if (corners.size() > kMostCorners)
    return {.gave_up = "over 2,000 corners are near enough to matter"};
  std::vector<CornerNode> nodes{{.corner = {query.start}, .length = 0}};
  for (const Corner& corner : corners) nodes.push_back({corner});
  for (CornerNode& node : nodes)
    node.distance_left = distance_in_cells(node.corner.at, aim_from(query, node.corner.at));

  while (CornerNode* best = most_promising(nodes)) {
    const Vec from = best->corner.at;
    // The estimate is the straight leg to the goal, so the first node that sees it is the best.
    if (const Vec end = aim_from(query, from);
        end == from || is_clear(best->point_before(), from, end))
      return {best->length + best->distance_left, points_up_to(best, end)};
    best->is_done = true;
    for (CornerNode& node : nodes) {
      const Vec leg = node.corner.at - from;
      if (node.is_done || leg == Vec{} || !node.is_tangent(leg) || !best->is_tangent(leg)) continue;
      const double length = best->length + distance_in_cells(from, node.corner.at);
      if (length < node.length && length + node.distance_left <= at_most &&
          is_clear(best->point_before(), from, node.corner.at)) {
        node.length = length;
        node.before = best;
      }
    }
  }
  return {};
}

}  // namespace hullwalk::farm
