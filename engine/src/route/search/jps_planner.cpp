#include "route/search/jps_planner.hpp"

#include "route/grid/jump.hpp"
#include "route/visibility/jump_sweep.hpp"

namespace hullwalk::detail {

void JpsPlanner::begin(RouteTask& task) {
  const NodeGrid& grid = task.layer->grid;
  const auto [from, to] = std::pair(task.endpoints.from, task.endpoints.to);
  if (!is_near(task.data(), grid.centre(from), grid.centre(to))) return begin_far(task);
  method_ = Method::scan;
  near_search_.begin(grid, from, to, 2 * octile_length(to - from));
}

void JpsPlanner::begin_far(const RouteTask& task) {
  const NodeGrid& grid = task.layer->grid;
  const auto [from, to] = std::pair(task.endpoints.from, task.endpoints.to);
  method_ = can_jump_straight(grid, from, to) ? Method::one_jump : Method::graph;
  if (method_ == Method::one_jump) return;
  // All units of one size share a graph, since its vertices are the centres of nodes.
  const Fixed radius = Fixed::from_raw(std::int64_t{grid.side() - 1} * (Fixed::kOne / 2));
  graph_search_.begin(
      NavigationCache::visibility(task.data(), radius, task.query.movement, GraphKind::jumps),
      task.grown_world(false), grid.centre(from), 0,
      {{bounding_rect(grid.centre(to), grid.centre(to))}}, false);
}

SearchState JpsPlanner::advance(RouteTask& task, std::uint64_t pause_at) {
  if (method_ == Method::scan) {
    const SearchState state = near_search_.advance(task.work, pause_at);
    if (state != SearchState::failed) return state;
    begin_far(task);
  }
  if (method_ == Method::graph) return graph_search_.advance(task.work, pause_at);
  task.work.charge(1);
  return SearchState::found;
}

void JpsPlanner::write_path(RouteTask& task) {
  if (method_ == Method::scan) return task.set_path_from(near_search_);
  const NodeGrid& grid = task.layer->grid;
  jump_points_.assign(method_ == Method::graph ? 0 : 1, grid.centre(task.endpoints.to));
  if (method_ == Method::graph) graph_search_.append_path(jump_points_);
  task.nodes.assign(1, task.endpoints.from);
  for (const Point point : jump_points_) {
    const Node node = grid.node_centred_on(point);
    task.nodes.push_back(bend_of_jump(task.nodes.back(), node));
    task.nodes.push_back(node);
  }
  task.set_path_from_nodes();
}

}  // namespace hullwalk::detail
