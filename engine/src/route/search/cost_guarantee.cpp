#include "route/search/cost_guarantee.hpp"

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

}  // namespace

bool CostGuarantee::find_shorter(const RouteTask& task, bool with_rects,
                                 std::optional<Point> came_from, std::int64_t length_limit,
                                 WorkMeter& work) {
  const Query& query = task.query;
  const GrownWorld<Fixed> world = task.grown_world(with_rects);
  const Quadrants closed = closed_quadrants(world, query.start, came_from);
  TautSearch::Target target{
      Goal::of(query), {}, static_cast<std::uint64_t>(length_limit) << kFineBits};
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
  taut_search_.begin(
      NavigationCache::visibility(task.data(), query.radius, query.movement,
                                  with_rects ? ObstacleFilter::all : ObstacleFilter::cells),
      query.start, closed, target, work);
  if (taut_search_.advance(world, work, WorkMeter::kUnlimited) == SearchState::found) {
    better_.assign(1, query.start);
    taut_search_.append_path(better_);
  }
  return !better_.empty();
}

bool CostGuarantee::find_cheaper(RouteTask& task, std::int64_t cost_limit, WorkMeter& work) {
  const Query& query = task.query;
  const Goal goal = Goal::of(query);
  const NodeCosts costs = task.costs();
  const GrownWorld<Fixed> world = task.grown_world(task.sees_rects());
  const NodeGrid& grid = NavigationCache::zones(task.data(), query.radius, query.movement).grid;
  const auto short_leg = [&](Point from, std::optional<Point> came_from,
                             Point to) -> std::optional<std::uint64_t> {
    if (!is_within_a_cell(from, to) ||
        (from != to &&
         !can_move_straight(world, from, closed_quadrants(world, from, came_from), to, work)))
      return std::nullopt;
    return as_grid_cost(costs.cost_of_leg(from, to, work));
  };
  grid_search_.begin_with_no_start(grid, costs, {grid, query, {.accepts_any_in_range = true}},
                                   task.sees_rects() ? &world : nullptr);
  const Fixed half_node = Fixed::from_raw(std::int64_t{grid.side()} * (Fixed::kOne / 2));
  const Node corner{(query.start.x - half_node).to_int(Rounding::floor),
                    (query.start.y - half_node).to_int(Rounding::floor)};
  for (const Node node : {corner, corner + Node{1, 0}, corner + Node{0, 1}, corner + Node{1, 1}}) {
    if (!grid.is_free_checked(node)) continue;
    if (const auto cost = short_leg(query.start, query.came_from, grid.centre(node)))
      grid_search_.add_start(node, *cost);
  }

  std::uint64_t limit = as_grid_cost(cost_limit);
  std::optional<Node> last;
  while (const std::optional<GridSearch::Settled> settled = grid_search_.settle_next(limit, work)) {
    const Point centre = grid.centre(settled->node);
    if (!touch(grown(goal.rect, goal.range + kOneCell), bounding_rect(centre, centre))) continue;
    const std::optional<std::uint64_t> rest =
        short_leg(centre, std::nullopt, goal.entry_from(centre));
    if (!rest || settled->cost + *rest >= limit) continue;
    limit = settled->cost + *rest;
    last = settled->node;
  }
  if (!last) return false;
  task.nodes.clear();
  grid_search_.append_path_to(*last, task.nodes);
  better_.assign(1, query.start);
  for (const Node node : task.nodes) extend_path(better_, grid.centre(node));
  extend_path(better_, goal.entry_from(better_.back()));
  // Rectangles may make a pinch of the first node.
  if (!can_follow_path(world, better_, query.came_from)) return false;
  const WalkOptions unchecked;
  WalkContext<Fixed> context{world, unchecked, work};
  task.smoother.smooth(context, costs, closed_quadrants(world, query.start, query.came_from),
                       better_);
  return !context.stopped();
}

bool CostGuarantee::find_better(RouteTask& task, std::int64_t cost_limit, WorkMeter& work) {
  const Query& query = task.query;
  const CostRange range = task.costs().range();
  const std::int64_t length_limit = cost_limit / range.min_cost;
  if (Goal::of(query).distance_left(query.start).raw() >= length_limit) return false;
  // Rectangles and dear ground only make a path worse, and the graph of cells alone stays cached
  // while units move. So that is asked first.
  if (!find_shorter(task, false, task.sees_rects() ? std::nullopt : query.came_from, length_limit,
                    work))
    return false;
  if (!range.is_uniform) return find_cheaper(task, cost_limit, work);
  return !task.sees_rects() || can_follow_path(task.grown_world(true), better_, query.came_from) ||
         find_shorter(task, true, query.came_from, length_limit, work);
}

void CostGuarantee::enforce(RouteTask& task, WalkContext<Fixed>& context) {
  // On a meter of its own, so that a budget that ends here still leaves the query its path.
  WorkMeter work(context.work.left());
  const NodeCosts costs = task.costs();
  const std::int64_t cost = costs.cost_of_path(task.path.points, work);
  const std::int64_t limit =
      (cost - kExtraLength * costs.range().min_cost) * 1000 / kFactorInThousandths;
  if (find_better(task, limit, work) && !work.exhausted()) {
    task.path.points.swap(better_);
    cut_at_range(context.world, task.query, task.path.points);
  }
  static_cast<void>(context.work.step(work.spent()));
}

}  // namespace hullwalk::detail
