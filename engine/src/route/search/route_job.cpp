#include "route/search/route_job.hpp"

#include <utility>

#include "local/range_cut.hpp"
#include "route/search/direct_answer.hpp"

#include "route/search/route_result.hpp"

namespace hullwalk::detail {
namespace {

// The stages after the search take this many steps before they heed a pause. An ordinary query
// therefore ends on the tick on which its search does, and no edit can restart it in between.
constexpr std::uint64_t kUnpausedSteps = 512;

CellRect cells_round(std::span<const Point> points, Fixed radius) {
  CellRect box{kMaxWorldSide, kMaxWorldSide, 0, 0};
  for (const Point point : points)
    box = bounding_union(box, cells_touching(grown(bounding_rect(point, point), radius)));
  return box;
}

}  // namespace

void RouteJob::begin(const World& world, const Query& query, const RouteOptions& options) {
  task_.world = &world;
  task_.query = query;
  task_.options = &options;
  task_.work = WorkMeter(options.work_budget.value_or(WorkMeter::kUnlimited));
  task_.avoided_tiles.clear();
  task_.least_length = 0;
  task_.path.points.clear();
  task_.path.work = 0;
  task_.path.status = Status::error;
  task_.path.error = validate_walk(world, query, options.search_margin);
  walk_options_.verify = options.verify;
  work_of_search_ = 0;
  planner_ = nullptr;
  revision_ = world.data().revision;
  rect_revision_ = world.data().rect_revision;
  stage_ = task_.path.error == Error::none ? Stage::fresh : Stage::done;
}

bool RouteJob::advance(std::uint64_t allowance) {
  if (stage_ == Stage::done) return true;
  const std::uint64_t pause_at = work() + std::min(allowance, kNoPause - work());
  WalkContext<Fixed> context = make_context(task_.sees_rects(), task_.work);
  while (stage_ != Stage::done && !context.stopped()) {
    context.pause_at = stage_ <= Stage::searching
                           ? pause_at
                           : std::max(pause_at, work_of_search_ + kUnpausedSteps);
    const Stage next = run_stage(context);
    if (std::exchange(stage_, next) == next && !context.stopped()) return false;
  }
  stage_ = Stage::done;
  taut_search_.abandon();
  finish_route(task_, context);
  return true;
}

RouteJob::Stage RouteJob::run_stage(WalkContext<Fixed>& context) {
  switch (stage_) {
    case Stage::fresh:
      if (answer_without_search(task_, context)) {
        work_of_search_ = work();
        return begin_checking();
      }
      planner_ = &choose_planner();
      planner_->begin(task_);
      return Stage::searching;
    case Stage::searching: return search(context);
    case Stage::smoothing: return smooth(context);
    case Stage::detouring:
      return rect_avoidance_.advance(task_, context, *planner_) ? after_detours(context) : stage_;
    case Stage::checking: return check(context);
    default: return cost_guarantee_.advance(task_, context) ? Stage::done : stage_;
  }
}

const Path& RouteJob::finish_path(const World& world, const Query& query,
                                  const RouteOptions& options, const Path& path) {
  begin(world, query, options);
  task_.path = path;
  stage_ = begin_checking();
  advance(kNoPause);
  task_.path.work += path.work;
  return task_.path;
}

RoutePlanner& RouteJob::choose_planner() {
  const Planner wanted = task_.options->planner;
  if (wanted == Planner::shortest) return shortest_;
  if (wanted == Planner::jps && task_.can_jump()) return jps_;
  if (wanted == Planner::jps || wanted == Planner::astar) return astar_;
  if (wanted == Planner::automatic) return auto_;
  return hpa_;
}

RouteJob::Stage RouteJob::search(WalkContext<Fixed>& context) {
  const SearchState state = planner_->advance(task_, context.pause_at);
  if (state == SearchState::paused) return stage_;
  if (state == SearchState::failed) context.fail("route-lost");
  if (context.stopped()) return Stage::done;
  work_of_search_ = work();
  planner_->write_path(task_);
  // The shortest path is clear of rectangles already.
  if (task_.is_shortest()) return after_detours(context);
  route_area_ = cells_round(task_.path.points, task_.query.radius);
  if (!task_.smooths() || task_.is_taut) return after_smoothing(context);
  task_.smoother.begin(task_.costs(), task_.endpoints.closed, task_.path.points);
  return Stage::smoothing;
}

RouteJob::Stage RouteJob::smooth(WalkContext<Fixed>& context) {
  WalkContext<Fixed> among_cells = make_context(false, task_.work);
  among_cells.pause_at = context.pause_at;
  if (!task_.smoother.advance(among_cells, task_.costs(), task_.path.points)) return stage_;
  context.fail(among_cells.failed_check);
  return context.stopped() ? Stage::done : after_smoothing(context);
}

RouteJob::Stage RouteJob::after_smoothing(WalkContext<Fixed>& context) {
  if (!task_.sees_rects()) return after_detours(context);
  rect_avoidance_.begin(task_);
  return Stage::detouring;
}

RouteJob::Stage RouteJob::after_detours(WalkContext<Fixed>& context) {
  if (!context.stopped() && (task_.smooths() || task_.is_shortest()))
    cut_at_range(context.world, task_.query, task_.path.points);
  return begin_checking();
}

RouteJob::Stage RouteJob::begin_checking() {
  check_ = {task_.query.came_from, task_.options->verify};
  return task_.path.status == Status::blocked ? Stage::done : Stage::checking;
}

RouteJob::Stage RouteJob::check(WalkContext<Fixed>& context) {
  if (task_.path.points.empty()) return Stage::done;
  if (!check_.advance(context, task_.path.points)) return stage_;
  if (check_.is_blocked()) context.fail("path-blocked");
  cost_guarantee_.begin();
  return task_.owes_cost_guarantee() ? Stage::proving : Stage::done;
}

bool RouteJob::has_same_premises() {
  const auto premises = std::pair(task_.endpoints, task_.cost_range);
  WorkMeter unmetered;
  WalkContext<Fixed> context = make_context(task_.sees_rects(), unmetered);
  return !answer_without_search(task_, context) &&
         std::pair(task_.endpoints, task_.cost_range) == premises;
}

bool RouteJob::refresh() {
  const WorldData& world = task_.data();
  const std::uint64_t since = std::exchange(revision_, world.revision);
  const bool have_rects_changed =
      std::exchange(rect_revision_, world.rect_revision) != world.rect_revision;
  const bool heeds_rects = task_.is_shortest() || task_.options->planner == Planner::automatic;
  if (stage_ == Stage::done || (since == world.revision && !(have_rects_changed && heeds_rects)))
    return true;
  // What `shortest` and the later stages have read is not kept track of.
  if (task_.is_shortest() || stage_ > Stage::smoothing || !has_same_premises()) return false;
  if (stage_ == Stage::smoothing) return !world.has_changed(route_area_, since);
  const CellRect read = planner_->prepare_to_resume(task_);
  // A node covers this many more cells to its right and below it.
  const std::int32_t more = task_.layer->grid.side() - 1;
  return !world.has_changed({read.x0, read.y0, read.x1 + more, read.y1 + more}, since);
}

}  // namespace hullwalk::detail
