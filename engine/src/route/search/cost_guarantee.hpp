#pragma once

#include "route/grid/grid_search.hpp"
#include "route/search/route_task.hpp"

namespace hullwalk::detail {

/// The stage of a route job that keeps RouteOptions::guarantees_cost. A path of cost c keeps the
/// guarantee unless another costs less than (c - 2 cells) / 1.15, so an exact search looks only
/// that far. It mostly fails early, and if it does find a path, that is the optimum.
class CostGuarantee {
 public:
  explicit CostGuarantee(TautSearch& search) : taut_search_(search) {}

  /// The task's path reaches its goal.
  void begin() {
    stage_ = Stage::measuring;
    cost_ = {};
  }
  /// Returns false if it has paused.
  bool advance(RouteTask& task, WalkContext<Fixed>& context);

 private:
  /// Rectangles and dear ground only make a path worse, and the graph of cells alone stays cached
  /// while units move. So that is searched first.
  enum class Stage : std::uint8_t {
    measuring,
    searching_cells,
    trying_among_rects,
    searching_rects,
    searching_grid,
    trying_grid_path,
    smoothing,
    checking,
    done,
  };

  /// Runs the present stage, and returns the next. That is the same one if it has paused.
  Stage run_stage(RouteTask& task, WalkContext<Fixed>& context);
  Stage after_measuring(const RouteTask& task, WalkContext<Fixed>& context);
  Stage search_corners(RouteTask& task, WalkContext<Fixed>& context);
  Stage search_grid(RouteTask& task, WalkContext<Fixed>& context);
  Stage try_better_path(RouteTask& task, WalkContext<Fixed>& context);
  Stage begin_checking(const RouteTask& task, const WalkContext<Fixed>& context);
  void begin_on_corners(const RouteTask& task, bool with_rects, WorkMeter& work);
  void begin_on_grid(const RouteTask& task, WorkMeter& work);

  Stage stage_ = Stage::done;
  PathCost cost_;
  PathCheck check_;
  /// A better path costs less than this. On the grid it falls with each that is found.
  std::int64_t cost_limit_ = 0;
  std::uint64_t grid_limit_ = 0;
  std::optional<Node> last_node_;
  std::optional<GrownWorld<Fixed>> grid_obstacles_;
  TautSearch& taut_search_;
  GridSearch grid_search_;
  std::vector<Point> range_ends_;
  std::vector<Point> better_;
};

}  // namespace hullwalk::detail
