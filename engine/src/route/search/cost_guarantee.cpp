#include "route/search/cost_guarantee.hpp"

#include <utility>

#include "local/range_cut.hpp"
#include "route/search/navigation_cache.hpp"
#include "route/visibility/range_ends.hpp"
#include "world/collision.hpp"

namespace hullwalk::detail {
namespace {

// A little less than the 1.15 and the two cells that are promised, to leave room for rounding.
constexpr std::int64_t kFactorInThousandths = 1149;
constexpr std::int64_t kExtraLength = Fixed::kOne * 19 / 10;

bool is_within_a_cell(Point a, Point b) {
  return chebyshev_length(offset_between(a, b)) < kOneCell;
}

/// Converts a cost in raw units to that of a grid search.
std::uint64_t as_grid_cost(std::int64_t cost) {
  return static_cast<std::uint64_t>(cost) * GridSearch::kCostPerCell / Fixed::kOne;
}

/// The cost of a leg between a node and an end of the path, if the unit can take it.
std::optional<std::uint64_t> cost_of_short_leg(const RouteTask& task, Point from,
                                               std::optional<Point> came_from, Point to,
                                               WorkMeter& work) {
  const GrownWorld<Fixed> world = task.grown_world(task.sees_rects());
  if (!is_within_a_cell(from, to) ||
      (from != to &&
       !can_move_straight(world, from, closed_quadrants(world, from, came_from), to, work)))
    return std::nullopt;
  return as_grid_cost(task.costs().cost_of_leg(from, to, work));
}

const NodeGrid& grid_of(const RouteTask& task) {
  return NavigationCache::zones(task.data(), task.query.radius, task.query.movement).grid;
}

}  // namespace

bool CostGuarantee::advance(RouteTask& task, WalkContext<Fixed>& context) {
  // On a meter of its own, so that a budget that ends here still leaves the query its path.
  WorkMeter work = context.work;
  WalkContext<Fixed> own{context.world, context.options, work, {}, context.pause_at};
  for (Stage last = Stage::done; stage_ != last && stage_ != Stage::done && !own.stopped();)
    last = std::exchange(stage_, run_stage(task, own));
  context.work.charge(work.spent() - context.work.spent());
  context.fail(own.failed_check);
  return stage_ == Stage::done || own.stopped();
}

CostGuarantee::Stage CostGuarantee::run_stage(RouteTask& task, WalkContext<Fixed>& context) {
  switch (stage_) {
    case Stage::measuring:
      return cost_.advance(context, task.costs(), task.path.points) ? after_measuring(task, context)
                                                                    : stage_;
    case Stage::searching_cells:
    case Stage::searching_rects: return search_corners(task, context);
    case Stage::searching_grid: return search_grid(task, context);
    case Stage::smoothing:
      return task.smoother.advance(context, task.costs(), better_) ? begin_checking(task, context)
                                                                   : stage_;
    default: return check_.advance(context, better_) ? try_better_path(task, context) : stage_;
  }
}

CostGuarantee::Stage CostGuarantee::after_measuring(const RouteTask& task,
                                                    WalkContext<Fixed>& context) {
  const std::int64_t min_cost = task.costs().range().min_cost;
  cost_limit_ = (cost_.sum() - kExtraLength * min_cost) * 1000 / kFactorInThousandths;
  const ArcLength straight = Goal::of(task.query).distance_left(task.query.start).raw();
  if (std::max(straight, task.least_length) >= cost_limit_ / min_cost) return Stage::done;
  begin_on_corners(task, false, context.work);
  return Stage::searching_cells;
}

void CostGuarantee::begin_on_corners(const RouteTask& task, bool with_rects, WorkMeter& work) {
  const Query& query = task.query;
  const GrownWorld<Fixed> world = task.grown_world(with_rects);
  const Quadrants closed = closed_quadrants(
      world, query.start, with_rects == task.sees_rects() ? query.came_from : std::nullopt);
  GraphTarget target{Goal::of(query),
                     {},
                     static_cast<std::uint64_t>(cost_limit_ / task.costs().range().min_cost)
                         << kFineBits};
  find_range_ends(world, target.goal, work, range_ends_);
  better_.clear();
  const auto try_straight_to = [&](Point end) {
    const std::uint64_t length = fine_length(offset_between(query.start, end));
    if (length >= target.length_limit || !can_move_straight(world, query.start, closed, end, work))
      return;
    target.length_limit = length;
    better_.assign({query.start, end});
  };
  try_straight_to(target.goal.entry_from(query.start));
  for (const Point end : range_ends_) try_straight_to(end);
  target.other_ends = range_ends_;
  task.begin_on_corners(taut_search_, with_rects, closed, target);
}

CostGuarantee::Stage CostGuarantee::search_corners(RouteTask& task, WalkContext<Fixed>& context) {
  const SearchState state = taut_search_.advance(context.work, context.pause_at);
  if (state == SearchState::paused) return stage_;
  if (state == SearchState::found) {
    better_.assign(1, task.query.start);
    taut_search_.append_path(better_);
  }
  if (better_.empty() || context.stopped()) return Stage::done;
  if (!task.costs().range().is_uniform) {
    begin_on_grid(task, context.work);
    return Stage::searching_grid;
  }
  if (stage_ == Stage::searching_rects || !task.sees_rects()) return begin_checking(task, context);
  check_ = {task.query.came_from, true};
  return Stage::trying_among_rects;
}

void CostGuarantee::begin_on_grid(const RouteTask& task, WorkMeter& work) {
  const Query& query = task.query;
  const NodeGrid& grid = grid_of(task);
  grid_obstacles_ = task.grown_world(true);
  grid_search_.begin_with_no_start(grid, task.costs(),
                                   {grid, query, {.accepts_any_in_range = true}},
                                   task.sees_rects() ? &*grid_obstacles_ : nullptr);
  const Node corner = grid.node_centred_on(query.start);
  for (const Node node : {corner, corner + Node{1, 0}, corner + Node{0, 1}, corner + Node{1, 1}}) {
    if (!grid.is_free_checked(node)) continue;
    if (const auto cost =
            cost_of_short_leg(task, query.start, query.came_from, grid.centre(node), work))
      grid_search_.add_start(node, *cost);
  }
  grid_limit_ = as_grid_cost(cost_limit_);
  last_node_.reset();
}

CostGuarantee::Stage CostGuarantee::search_grid(RouteTask& task, WalkContext<Fixed>& context) {
  const Goal goal = Goal::of(task.query);
  const NodeGrid& grid = grid_of(task);
  while (!context.must_pause()) {
    const auto settled = grid_search_.settle_next(grid_limit_, context.work);
    if (!settled) break;
    const Point centre = grid.centre(settled->node);
    if (!touch(grown(goal.rect, goal.range + kOneCell), bounding_rect(centre, centre))) continue;
    const auto rest =
        cost_of_short_leg(task, centre, std::nullopt, goal.entry_from(centre), context.work);
    if (!rest || settled->cost + *rest >= grid_limit_) continue;
    grid_limit_ = settled->cost + *rest;
    last_node_ = settled->node;
  }
  if (context.must_pause()) return stage_;
  if (!last_node_) return Stage::done;
  task.nodes.clear();
  grid_search_.append_path_to(*last_node_, task.nodes);
  better_.assign(1, task.query.start);
  for (const Node node : task.nodes) extend_path(better_, grid.centre(node));
  extend_path(better_, goal.entry_from(better_.back()));
  // Rectangles may make a pinch of the first node.
  check_ = {task.query.came_from, true};
  return Stage::trying_grid_path;
}

CostGuarantee::Stage CostGuarantee::begin_checking(const RouteTask& task,
                                                   const WalkContext<Fixed>& context) {
  if (context.stopped()) return Stage::done;
  cut_at_range(context.world, task.query, better_);
  check_ = {task.query.came_from, task.options->verify};
  return Stage::checking;
}

/// Goes on from a check that has ended.
CostGuarantee::Stage CostGuarantee::try_better_path(RouteTask& task, WalkContext<Fixed>& context) {
  const Query& query = task.query;
  if (context.stopped()) return Stage::done;
  if (stage_ == Stage::trying_among_rects) {
    if (!check_.is_blocked()) return begin_checking(task, context);
    begin_on_corners(task, true, context.work);
    return Stage::searching_rects;
  }
  if (stage_ == Stage::trying_grid_path) {
    if (check_.is_blocked()) return Stage::done;
    task.smoother.begin(task.costs(), closed_quadrants(context.world, query.start, query.came_from),
                        better_);
    return Stage::smoothing;
  }
  if (check_.is_blocked()) context.fail("path-blocked");
  task.path.points.swap(better_);
  return Stage::done;
}

}  // namespace hullwalk::detail
