#include "route/search/rect_avoidance.hpp"

#include <algorithm>

#include "world/collision.hpp"

namespace hullwalk::detail {
namespace {

constexpr std::size_t kMaxReroutes = 3;

/// Marks the tile in which the path now ends, for a new route to avoid. Returns false if that
/// cannot help.
bool avoid_last_tile(RouteTask& task) {
  if (task.avoided_tiles.size() == kMaxReroutes) return false;
  const NodeGrid& grid = task.layer->grid;
  const Node stuck =
      StartNodes(grid, {.start = task.path.points.back(), .radius = task.query.radius})
          .begin()
          ->node;
  const TileIndex tile = grid.tiling().tile_at(stuck.x, stuck.y);
  std::vector<TileIndex>& avoided = task.avoided_tiles;
  if (std::find(avoided.begin(), avoided.end(), tile) != avoided.end()) return false;
  avoided.push_back(tile);
  return true;
}

}  // namespace

void RectAvoidance::begin(RouteTask& task) {
  stage_ = Stage::detouring;
  task.detours.begin(task.path.points);
}

bool RectAvoidance::advance(RouteTask& task, WalkContext<Fixed>& context, RoutePlanner& planner) {
  while (stage_ != Stage::done && !context.stopped()) {
    if (stage_ == Stage::smoothing)
      return task.smoother.advance(context, task.costs(), task.path.points);
    if (stage_ == Stage::rerouting) {
      const SearchState state = planner.advance(task, context.pause_at);
      if (state == SearchState::paused) return false;
      if (state == SearchState::failed) {
        conclude(task, context, {Status::out_of_area, true});
        continue;
      }
      // The new route is not smoothed, which would pull it back through the rectangles.
      planner.write_path(task);
      begin(task);
    }
    const std::optional<Detours::Outcome> outcome = task.detours.advance(
        context, *task.world, task.query, task.endpoints.status, task.path.points);
    if (!outcome) return false;
    if (outcome->status == Status::out_of_area && !context.stopped() && avoid_last_tile(task)) {
      stage_ = Stage::rerouting;
      planner.begin(task);
    } else {
      conclude(task, context, *outcome);
    }
  }
  return true;
}

void RectAvoidance::conclude(RouteTask& task, WalkContext<Fixed>& context,
                             Detours::Outcome outcome) {
  stage_ = Stage::done;
  if (context.stopped()) return;
  const Query& query = task.query;
  const Quadrants closed = closed_quadrants(context.world, query.start, query.came_from);
  // A route from a pinch has tried one side only, and the other may get closer.
  if (outcome.status == Status::out_of_area ||
      (outcome.status == Status::nearest && is_pinch(closed))) {
    return task.answer_by_edge_walk(context);
  }
  task.path.status = outcome.status;
  if ((!outcome.has_changed && task.avoided_tiles.empty()) || !task.smooths()) return;
  stage_ = Stage::smoothing;
  task.smoother.begin(task.costs(), closed, task.path.points);
}

}  // namespace hullwalk::detail
