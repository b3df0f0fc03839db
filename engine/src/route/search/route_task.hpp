#pragma once

#include "geometry/polyline.hpp"
#include "hullwalk/router.hpp"
#include "route/grid/search_target.hpp"
#include "route/search/detours.hpp"
#include "route/search/navigation_cache.hpp"
#include "route/search/route_smoother.hpp"
#include "route/visibility/graph_search.hpp"

namespace hullwalk::detail {

/// One route query, and what the stages of its job have found so far. The memory is reused from
/// query to query.
struct RouteTask {
  bool is_shortest() const { return options->planner == Planner::shortest; }
  /// Whether the planner heeds free rectangles, and the world has any.
  bool sees_rects() const {
    return (options->planner == Planner::automatic || is_shortest()) && !data().rects.empty();
  }
  bool smooths() const {
    return options->smooth.value_or(options->planner == Planner::automatic ||
                                    options->planner == Planner::hpa);
  }
  bool owes_cost_guarantee() const {
    const bool is_limited = options->planner == Planner::automatic && options->search_margin;
    return (options->planner == Planner::automatic || options->planner == Planner::hpa) &&
           options->guarantees_cost && smooths() && !is_limited && path.status == Status::reached;
  }
  /// Jump point search needs uniform costs and a single goal node.
  bool can_jump() const { return cost_range.is_uniform && target.is_one_node(); }

  const WorldData& data() const { return world->data(); }
  GrownWorld<Fixed> grown_world(bool with_rects) const {
    return {data(), query.radius, query.movement,
            with_rects ? ObstacleFilter::all : ObstacleFilter::cells};
  }
  NodeCosts costs() const { return {data(), query.movement, block_side(query.radius)}; }

  /// Sets the path's points to the nodes that a search on the grid has found, between the exact
  /// start and end.
  void set_path_from(auto& search) {
    nodes.clear();
    search.append_path(nodes);
    set_path_from_nodes();
  }
  void set_path_from_nodes() {
    is_taut = false;
    path.points.assign(1, query.start);
    for (const Node node : nodes) extend_path(path.points, layer->grid.centre(node));
    extend_path(path.points, target.end_at(nodes.back()));
  }

  void begin_on_corners(TautSearch& search, bool with_rects, Quadrants closed,
                        const GraphTarget& to) const {
    search.begin(
        NavigationCache::visibility(data(), query.radius, query.movement,
                                    with_rects ? GraphKind::cells_and_rects : GraphKind::cells),
        grown_world(with_rects), query.start, closed, to,
        is_near(data(), query.start, clamped(query.start, to.goal.rect)));
  }
  void set_taut_path_from(TautSearch& search, std::uint32_t weight) {
    path.points.assign(1, query.start);
    search.append_path(path.points);
    is_taut = true;
    least_length = path_length(path.points) * GraphTarget::kExact / weight;
  }

  /// Answers the whole query with the edge walk, which is slower than a route but complete.
  void answer_by_edge_walk(WalkContext<Fixed>& context) {
    const Path& walked = detours.walk(context, *world, query, options->search_margin);
    path.status = walked.status;
    path.points = walked.points;
  }

  const World* world = nullptr;
  Query query;
  const RouteOptions* options = nullptr;
  WorkMeter work;
  Path path;

  // answer_without_search() fills these in if a search is needed. For `shortest` it sets only
  // `endpoints`.
  Endpoints endpoints;
  const ZoneLayer* layer = nullptr;
  SearchTarget target;
  CostRange cost_range;

  /// The planner's path needs no smoothing.
  bool is_taut = false;
  /// No path to the goal is shorter than this, as far as the search has shown.
  ArcLength least_length = 0;

  /// The tiles in which free rectangles have closed an earlier route of this query.
  std::vector<TileIndex> avoided_tiles;

  RouteSmoother smoother;
  Detours detours;
  std::vector<Node> nodes;
};

}  // namespace hullwalk::detail
