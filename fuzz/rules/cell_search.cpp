#include "rules/cell_search.hpp"

#include <algorithm>
#include <queue>
#include <unordered_map>

namespace hullwalk::farm {
namespace {

struct CellLabel {
  double cost = 0;
  std::optional<Vec> before;
};

struct OpenCell {
  double estimate;
  double cost;
  Vec cell;

  /// Of equal estimates the one further on comes first, which saves flooding open ground.
  friend bool operator<(const OpenCell& a, const OpenCell& b) {
    return a.estimate != b.estimate ? a.estimate > b.estimate : a.cost < b.cost;
  }
};

Coord key_of_cell(Vec cell) { return cell.y * kLargestSide + cell.x; }

}  // namespace

OptimalPath search_cells(const CellGraph& graph, double at_most) {
  // A sum in another order is no better way.
  constexpr double kLeastGain = 1e-9;
  std::unordered_map<Coord, CellLabel> labels;
  std::priority_queue<OpenCell> open;
  bool has_met_bound = false;
  const auto offer = [&](Vec cell, const CellLabel& label) {
    const double estimate = label.cost + graph.estimate(cell);
    has_met_bound = has_met_bound || estimate > at_most;
    if (estimate > at_most) return;
    const auto [known, is_new] = labels.try_emplace(key_of_cell(cell), label);
    if (!is_new && label.cost > known->second.cost - kLeastGain) return;
    known->second = label;
    open.push({estimate, label.cost, cell});
  };
  for (const CellGraph::Step& start : graph.starts) offer(start.to, {start.cost, std::nullopt});

  OptimalPath best;
  std::optional<Vec> last;
  std::vector<CellGraph::Step> steps;
  while (!open.empty() && (!best.cost || open.top().estimate < *best.cost - kLeastGain)) {
    const OpenCell next = open.top();
    open.pop();
    if (next.cost > labels.at(key_of_cell(next.cell)).cost) continue;
    const std::optional<double> rest = graph.cost_to_finish(next.cell);
    if (rest && (!best.cost || next.cost + *rest < *best.cost)) {
      best.cost = next.cost + *rest;
      last = next.cell;
    }
    steps.clear();
    graph.steps_from(next.cell, steps);
    for (const CellGraph::Step& step : steps) offer(step.to, {next.cost + step.cost, next.cell});
  }
  for (; last; last = labels.at(key_of_cell(*last)).before) best.points.push_back(*last);
  std::reverse(best.points.begin(), best.points.end());
  if (!best.cost && !has_met_bound) best.gave_up = "there is no way from cell to cell";
  return best;
}

}  // namespace hullwalk::farm
