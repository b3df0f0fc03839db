#include "rules/any_angle/eight_directions.hpp"

#include <algorithm>
#include "rules/any_angle/corner_search.hpp"
#include "rules/cell_search.hpp"
#include "rules/square/collision.hpp"

namespace hullwalk::farm {
namespace {

constexpr std::array<Vec, 9> kBlocksAround{
    {{0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

bool is_under_a_cell_apart(Vec a, Vec b) { return Box::around(a, a).grown(kCell - 1).holds(b); }

}  // namespace

OptimalPath cheapest_in_eight_directions(const BlockCosts& blocks, const PathQuery& query,
                                         const std::function<bool(Vec from, Vec to)>& is_clear,
                                         bool do_cells_tell, double at_most) {
  const auto short_leg = [&](Vec from, Vec to) -> std::optional<double> {
    if (!is_under_a_cell_apart(from, to) || !is_clear(from, to)) return std::nullopt;
    return blocks.price_of({from, to}).cost;
  };
  CellGraph graph;
  for (const Vec step : kBlocksAround) {
    const Vec block = blocks.block_at(query.start) + step;
    const std::optional<double> cost = short_leg(query.start, blocks.middle_of(block));
    if (cost && blocks.is_open(block)) graph.starts.push_back({block, *cost});
  }
  graph.steps_from = [&](Vec block, std::vector<CellGraph::Step>& steps) {
    for (const Vec step : std::span(kBlocksAround).subspan(1)) {
      const Vec to = block + step;
      if (blocks.is_open(to) && blocks.is_open({to.x, block.y}) &&
          blocks.is_open({block.x, to.y}) &&
          (do_cells_tell || is_clear(blocks.middle_of(block), blocks.middle_of(to))))
        steps.push_back({to, blocks.cost_of_step(block, to)});
    }
  };
  graph.cost_to_finish = [&](Vec block) {
    return short_leg(blocks.middle_of(block), aim_from(query, blocks.middle_of(block)));
  };
  graph.estimate = [&](Vec block) {
    const Vec middle = blocks.middle_of(block);
    return blocks.cheapest() * distance_in_cells(middle, aim_from(query, middle));
  };
  OptimalPath best = search_cells(graph, at_most);
  if (best.points.empty()) return best;
  for (Vec& point : best.points) point = blocks.middle_of(point);
  best.points.push_back(aim_from(query, best.points.back()));
  best.points.insert(best.points.begin(), query.start);
  best.points = without_repeats(std::move(best.points));
  return best;
}

}  // namespace hullwalk::farm
