#include "route/search/route_job.hpp"

#include <utility>

#include "local/range_cut.hpp"
#include "route/search/direct_answer.hpp"
#include "route/search/rect_avoidance.hpp"
#include "route/search/route_result.hpp"

namespace hullwalk::detail {

void RouteJob::begin(const World& world, const Query& query, const RouteOptions& options) {
  task_.world = &world;
  task_.query = query;
  task_.options = &options;
  task_.work = WorkMeter(options.work_budget.value_or(WorkMeter::kUnlimited));
  task_.avoided_tiles.clear();
  task_.path.points.clear();
  task_.path.work = 0;
  task_.path.status = Status::error;
  task_.path.error = validate_walk(world, query, options.search_margin);
  walk_options_.verify = options.verify;
  stage_ = task_.path.error == Error::none ? Stage::fresh : Stage::done;
}

bool RouteJob::advance(std::uint64_t allowance) {
  if (stage_ == Stage::done) return true;
  const std::uint64_t pause_at = work() + std::min(allowance, kNoPause - work());
  WalkContext<Fixed> context = make_context(task_.sees_rects(), task_.work);
  if (stage_ == Stage::fresh && !answer_without_search(task_, context)) begin_search();
  if (stage_ == Stage::searching) {
    const SearchState state = planner_->advance(task_, pause_at);
    if (state == SearchState::paused) return false;
    if (state == SearchState::failed) context.fail("route-lost");
    if (!context.stopped()) build_path(context);
  }
  stage_ = Stage::done;
  finish(context);
  return true;
}

void RouteJob::finish(WalkContext<Fixed>& context) {
  if (task_.owes_cost_guarantee() && !context.stopped()) cost_guarantee_.enforce(task_, context);
  finish_route(task_, context);
}

const Path& RouteJob::finish_path(const World& world, const Query& query,
                                  const RouteOptions& options, const Path& path) {
  begin(world, query, options);
  task_.path = path;
  stage_ = Stage::done;
  WalkContext<Fixed> context = make_context(task_.sees_rects(), task_.work);
  finish(context);
  task_.path.work += path.work;
  return task_.path;
}

RoutePlanner& RouteJob::choose_planner() {
  const Planner wanted = task_.options->planner;
  if (wanted == Planner::shortest) return shortest_;
  if (wanted == Planner::jps && task_.can_jump()) return jps_;
  if (wanted == Planner::jps || wanted == Planner::astar) return astar_;
  return hpa_;
}

void RouteJob::begin_search() {
  stage_ = Stage::searching;
  revision_ = task_.data().revision;
  rect_revision_ = task_.data().rect_revision;
  planner_ = &choose_planner();
  planner_->begin(task_);
}

void RouteJob::build_path(WalkContext<Fixed>& context) {
  planner_->write_path(task_);
  std::vector<Point>& points = task_.path.points;
  // The shortest path is taut and clear of rectangles already.
  if (task_.is_shortest()) return cut_at_range(context.world, task_.query, points);
  if (task_.smooths()) {
    WalkContext<Fixed> among_cells = make_context(false, task_.work);
    task_.smoother.smooth(among_cells, task_.costs(), task_.endpoints.closed, points);
    context.fail(among_cells.failed_check);
  }
  if (!context.stopped() && task_.sees_rects()) avoid_rects(task_, context, *planner_);
  if (!context.stopped() && task_.smooths()) cut_at_range(context.world, task_.query, points);
}

bool RouteJob::refresh() {
  const WorldData& world = task_.data();
  const bool is_unchanged =
      std::exchange(rect_revision_, world.rect_revision) == world.rect_revision &&
      revision_ == world.revision;
  if (stage_ != Stage::searching || is_unchanged) return true;
  // The visibility graph cannot be repaired under a search that is using it.
  if (task_.is_shortest()) return false;

  // The first stage must still come to the same result, or the search has the wrong goal.
  const auto premises = std::pair(task_.endpoints, task_.cost_range);
  WorkMeter unmetered;
  WalkContext<Fixed> context = make_context(task_.sees_rects(), unmetered);
  if (answer_without_search(task_, context) ||
      std::pair(task_.endpoints, task_.cost_range) != premises)
    return false;

  const CellRect read = planner_->prepare_to_resume(task_);
  // A node covers this many more cells to its right and below it.
  const std::int32_t more = task_.layer->grid.side() - 1;
  return !world.has_changed({read.x0, read.y0, read.x1 + more, read.y1 + more},
                            std::exchange(revision_, world.revision));
}

}  // namespace hullwalk::detail
