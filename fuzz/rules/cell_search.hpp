#pragma once

#include <functional>
#include <optional>
#include <vector>
#include "rules/movement_rules.hpp"

namespace hullwalk::farm {

/// A graph whose nodes are cells, each given by its column and row.
struct CellGraph {
  struct Step {
    Vec to;
    double cost = 0;
  };

  /// Where a path may begin, and what it has cost by then.
  std::vector<Step> starts;
  /// Appends those that leave a cell.
  std::function<void(Vec cell, std::vector<Step>& steps)> steps_from;
  /// What it costs to finish from this cell; none if a path cannot end here.
  std::function<std::optional<double>(Vec cell)> cost_to_finish;
  /// Never more than the rest of the way truly costs.
  std::function<double(Vec cell)> estimate;
};

/// By A*. The points are cells. It gives up if there is no path whatever the bound.
OptimalPath search_cells(const CellGraph& graph, double at_most);

}  // namespace hullwalk::farm
