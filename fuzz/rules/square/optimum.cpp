#include "rules/square/optimum.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <numbers>
#include <queue>
#include <set>
#include <unordered_set>
#include <utility>

#include "rules/any_angle/corner_search.hpp"
#include "rules/square/collision.hpp"

namespace hullwalk::farm {
namespace {

/// Where the edge of the goal's range meets a side of a box. A path may end best there if the
/// straight way into range is shut.
void add_ends_in_range(const PathQuery& query, const Box& box, std::vector<Corner>& corners) {
  const Box goal = query.goal_box();
  const auto reach_along = [&](Coord across) {
    return std::abs(across) > query.range
               ? std::nullopt
               : std::optional(static_cast<Coord>(
                     std::sqrt(static_cast<double>(query.range * query.range - across * across))));
  };
  const auto add = [&](Vec point) {
    if (box.holds(point)) corners.push_back({point});
  };
  for (const Vec corner : {box.low(), box.high()}) {
    const Vec away = corner - goal.closest_to(corner);
    if (const std::optional<Coord> reach = reach_along(away.y)) {
      add({goal.x0 - *reach, corner.y});
      add({goal.x1 + *reach, corner.y});
    }
    if (const std::optional<Coord> reach = reach_along(away.x)) {
      add({corner.x, goal.y0 - *reach});
      add({corner.x, goal.y1 + *reach});
    }
  }
}

std::vector<Corner> corners_on_the_way(const Space& space, const PathQuery& query, double at_most) {
  std::vector<Corner> corners;
  std::set<Vec> seen;
  // No point of a path is further from both its ends than half its length.
  const double reach = std::clamp(at_most / 2 + 1, 1.0, in_cells(kLargestSide));
  const Box window =
      query.goal_box().including(query.start).grown(query.range + std::llround(reach) * kCell);
  for (const Box& box : space.within(window).obstacles()) {
    for (const Vec corner : corners_of(box)) {
      if (!is_on_the_way(query, corner, at_most) || !seen.insert(corner).second) continue;
      const std::vector<Vec> free = space.free_diagonals(corner);
      if (free.size() != 3) continue;
      const Vec filled = Vec{} - free[0] - free[1] - free[2];
      corners.push_back({corner, {filled.x, 0}, {0, filled.y}});
    }
    if (!query.has_point_goal()) add_ends_in_range(query, box, corners);
    if (corners.size() > kMostCorners) break;
  }
  if (!query.has_point_goal()) add_ends_in_range(query, space.bounds(), corners);
  return corners;
}

double octile_distance(Vec a, Vec b) {
  const double dx = std::abs(in_cells(a.x - b.x));
  const double dy = std::abs(in_cells(a.y - b.y));
  return std::max(dx, dy) + (std::numbers::sqrt2 - 1) * std::min(dx, dy);
}

}  // namespace

OptimalPath shortest_path(const Space& space, const PathQuery& query, double at_most) {
  const std::vector<Vec> exits = space.exits(query);
  if (exits.empty()) return {};
  const auto is_clear = [&](Vec before, Vec from, Vec to) {
    const auto leads_there = [&](Vec exit) { return leans_toward(to - from, exit); };
    return (before != from || std::any_of(exits.begin(), exits.end(), leads_there)) &&
           !find_collision(space, from, to);
  };
  return search_corners(query, corners_on_the_way(space, query, at_most), is_clear, at_most);
}

double priced_length(const Terrain& terrain, const Costs& costs, const std::vector<Vec>& path) {
  double sum = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    // Half steps, each of which lies in one cell if the leg joins centres in one of 8 directions.
    const Vec leg = path[i] - path[i - 1];
    const Coord parts =
        costs.is_flat()
            ? 1
            : std::max<Coord>(2 * std::max(std::abs(leg.x), std::abs(leg.y)) / kCell, 1);
    for (Coord part = 0; part < parts; ++part) {
      const Vec middle = path[i - 1] + Vec{leg.x * (2 * part + 1) / (2 * parts),
                                           leg.y * (2 * part + 1) / (2 * parts)};
      const int cost = costs.is_flat() ? 1 : costs.of(terrain.kind_at(middle));
      sum += cost * distance_in_cells(path[i - 1], path[i]) / static_cast<double>(parts);
    }
  }
  return sum;
}

std::optional<double> octile_length(const Terrain& terrain, const Costs& costs, Vec start,
                                    Vec goal) {
  using Entry = std::pair<double, Vec>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  std::unordered_set<Coord> done;
  const auto key = [](Vec cell) { return cell.y / kCell * kLargestSide + cell.x; };
  if (!terrain.is_blocked(start)) open.emplace(octile_distance(start, goal), start);
  while (!open.empty()) {
    const auto [estimate, cell] = open.top();
    open.pop();
    if (cell == goal) return estimate;
    if (!done.insert(key(cell)).second) continue;
    const double length = estimate - octile_distance(cell, goal);
    for (const Coord dy : {-kCell, Coord{0}, kCell}) {
      for (const Coord dx : {-kCell, Coord{0}, kCell}) {
        const Vec next = cell + Vec{dx, dy};
        if (terrain.is_blocked(next) || done.contains(key(next)) ||
            terrain.is_blocked({next.x, cell.y}) || terrain.is_blocked({cell.x, next.y})) {
          continue;
        }
        const double cost =
            costs.is_flat()
                ? 1
                : (costs.of(terrain.kind_at(cell)) + costs.of(terrain.kind_at(next))) / 2.0;
        open.emplace(length + cost * octile_distance(cell, next) + octile_distance(next, goal),
                     next);
      }
    }
  }
  return std::nullopt;
}

}  // namespace hullwalk::farm
