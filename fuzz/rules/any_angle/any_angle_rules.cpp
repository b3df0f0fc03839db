#include "rules/any_angle/any_angle_rules.hpp"

#include "rules/any_angle/block_costs.hpp"
#include "rules/any_angle/eight_directions.hpp"
#include "rules/square/collision.hpp"

namespace hullwalk::farm {

std::optional<Collision> AnyAngleRules::find_collision_from_wall(const PathQuery& query,
                                                                 const Polyline& path,
                                                                 Coord growth) {
  constexpr double kSamplesToACell = 16;
  Polyline rest = without_repeats(path);
  if (rest.size() < 2) return std::nullopt;
  // The first leg must come out, and is judged from there. That point is rounded, and so it may be
  // off the leg by a unit or two.
  PathQuery outside = query;
  outside.from.reset();
  const auto samples =
      static_cast<int>(std::ceil(kSamplesToACell * distance_in_cells(rest[0], rest[1])));
  for (int i = 1; i <= samples; ++i) {
    outside.start = point_along(rest[0], rest[1], static_cast<double>(i) / samples);
    if (fits(outside, growth)) break;
  }
  std::optional<Collision> gravest =
      find_collision(outside, {outside.start, rest[1]}, std::min<Coord>(growth, -2));
  rest.erase(rest.begin());
  keep_gravest(gravest, find_collision(outside, rest, growth));
  return gravest;
}

PathPrice AnyAngleRules::price_of(const PathQuery& query, const Polyline& path) {
  return BlockCosts(ground_.cell_costs(query.costs), query.radius)
      .price_of(path, traits_.tolerance);
}

OptimalPath AnyAngleRules::cheapest_path(const PathQuery& query, Coord growth, double at_most) {
  if (!fits(query, growth))
    return {.gave_up = "the start is in an obstacle, or within the tolerance of one"};
  const CellCosts costs = ground_.cell_costs(query.costs);
  if (costs.are_all_equal()) {
    OptimalPath best = shortest_path(query, growth, at_most / costs.cheapest());
    if (best.cost) *best.cost *= costs.cheapest();
    // Among too many corners, the way in 8 directions still bounds the optimum from above.
    if (best.gave_up.empty()) return best;
  }
  const auto is_clear = [&](Vec from, Vec to) {
    PathQuery leg = query;
    if (from != query.start) leg.from.reset();
    return !find_collision(leg, {from, to}, growth);
  };
  const bool do_cells_tell = growth == 0 && ground_.terrain().has_only_cells();
  OptimalPath best = cheapest_in_eight_directions(BlockCosts(costs, query.radius), query, is_clear,
                                                  do_cells_tell, at_most);
  // Its steps are checked one by one, and two clear steps may meet on a pinch between rectangles.
  if (best.cost && !do_cells_tell && find_collision(query, best.points, growth))
    return {.gave_up = "the best way from cell to cell turns on a pinch"};
  return best;
}

Symmetries AnyAngleRules::symmetries() const {
  // Odd amounts, so that everything lands elsewhere in a subject's words, buckets and tiles.
  return {
      .mirroring = true, .transposing = true, .reversing = true, .shift = {5 * kCell, 3 * kCell}};
}

}  // namespace hullwalk::farm
