#include "route/search/rect_avoidance.hpp"

#include <algorithm>

#include "world/collision.hpp"

namespace hullwalk::detail {
namespace {

constexpr std::size_t kMaxReroutes = 3;

Detours::Outcome add_detours(RouteTask& task, WalkContext<Fixed>& context) {
  return task.detours.route_around_rects(context, *task.world, task.query, task.endpoints.status,
                                         task.path.points);
}

/// Plans again, avoiding the tile in which the path now ends. Returns false if that cannot help.
/// The new route is not smoothed, which would pull it back through the rectangles.
bool reroute(RouteTask& task, RoutePlanner& planner) {
  const NodeGrid& grid = task.layer->grid;
  const Node stuck =
      StartNodes(grid, {.start = task.path.points.back(), .radius = task.query.radius})
          .begin()
          ->node;
  const TileIndex tile = grid.tiling().tile_at(stuck.x, stuck.y);
  std::vector<TileIndex>& avoided = task.avoided_tiles;
  if (std::find(avoided.begin(), avoided.end(), tile) != avoided.end()) return false;
  avoided.push_back(tile);
  planner.begin(task);
  if (planner.advance(task, WorkMeter::kUnlimited) != SearchState::found) return false;
  planner.write_path(task);
  return true;
}

}  // namespace

void avoid_rects(RouteTask& task, WalkContext<Fixed>& context, RoutePlanner& planner) {
  Detours::Outcome outcome = add_detours(task, context);
  while (outcome.status == Status::out_of_area && task.avoided_tiles.size() < kMaxReroutes &&
         !context.stopped() && reroute(task, planner)) {
    if (!context.stopped()) outcome = add_detours(task, context);
  }
  if (context.stopped()) return;
  const Query& query = task.query;
  const Quadrants closed = closed_quadrants(context.world, query.start, query.came_from);
  // A route from a pinch has tried one side only, and the other may get closer.
  if (outcome.status == Status::out_of_area ||
      (outcome.status == Status::nearest && is_pinch(closed))) {
    return task.answer_by_edge_walk(context);
  }
  task.path.status = outcome.status;
  if ((outcome.has_changed || !task.avoided_tiles.empty()) && task.smooths())
    task.smoother.smooth(context, task.costs(), closed, task.path.points);
}

}  // namespace hullwalk::detail
