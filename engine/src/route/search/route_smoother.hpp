#pragma once

#include "local/smoother.hpp"
#include "route/grid/node_costs.hpp"

namespace hullwalk::detail {

/// Shortens a valid path without raising its cost. Where costs are uniform, the result is taut.
class RouteSmoother {
 public:
  /// `closed` holds the quadrants in which the path may not leave its start.
  void smooth(WalkContext<Fixed>& context, const NodeCosts& costs, Quadrants closed,
              std::vector<Point>& path);

 private:
  void pull_taut(WalkContext<Fixed>& context, Quadrants closed, std::vector<Point>& path);

  Smoother<Fixed> smoother_;
  std::vector<Waypoint<Fixed>> waypoints_;
  std::vector<Point> other_;
};

}  // namespace hullwalk::detail
