#pragma once

#include "route/grid/grid_search.hpp"
#include "route/search/route_task.hpp"
#include "route/visibility/taut_search.hpp"

namespace hullwalk::detail {

/// The stage of a route job that keeps RouteOptions::guarantees_cost. A path of cost c keeps the
/// guarantee unless another costs less than (c - 2 cells) / 1.15, so an exact search looks only
/// that far. It mostly fails early, and if it does find a path, that is the optimum.
class CostGuarantee {
 public:
  /// The task's path reaches its goal.
  void enforce(RouteTask& task, WalkContext<Fixed>& context);

 private:
  // Each sets `better_` and returns true if it finds a path that is under the limit.
  bool find_shorter(const RouteTask& task, bool with_rects, std::optional<Point> came_from,
                    std::int64_t length_limit, WorkMeter& work);
  bool find_cheaper(RouteTask& task, std::int64_t cost_limit, WorkMeter& work);
  bool find_better(RouteTask& task, std::int64_t cost_limit, WorkMeter& work);

  TautSearch taut_search_;
  GridSearch grid_search_;
  std::vector<Point> range_ends_;
  std::vector<Point> better_;
};

}  // namespace hullwalk::detail
