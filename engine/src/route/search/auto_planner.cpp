#include "route/search/auto_planner.hpp"

#include "world/collision.hpp"

namespace hullwalk::detail {
namespace {

// In 1024ths. A greater weight saves little more, and makes the mean path longer.
constexpr std::uint32_t kWeight = 1100;
constexpr Fixed kLeastDistance = Fixed::from_int(64);
constexpr std::uint64_t kStepsForAnyDistance = 2048;
constexpr std::uint64_t kStepsForACell = 4;

}  // namespace

void AutoPlanner::begin(RouteTask& task) {
  const Point start = task.query.start;
  const Point end = task.endpoints.end;
  const Fixed distance = chebyshev_length(offset_between(start, end));
  method_ = Method::portals;
  if (!task.can_jump() || !task.smooths() || !task.options->guarantees_cost ||
      !task.avoided_tiles.empty() || distance <= kLeastDistance)
    return portals_.begin(task);
  // The line to the goal has been tried already, but not that among cells alone or to another end.
  method_ = Method::straight_line;
  if ((end != task.query.goal || task.sees_rects()) &&
      can_move_straight(task.grown_world(false), start, task.endpoints.closed, end, task.work))
    return;
  method_ = Method::corners;
  gives_up_at_ = task.work.spent() + kStepsForAnyDistance +
                 kStepsForACell * as_index(distance.to_int(Rounding::floor));
  task.begin_on_corners(
      corners_, false, task.endpoints.closed,
      {.goal = {bounding_rect(end, end)}, .weight = kWeight, .shuns_the_open = true});
}

SearchState AutoPlanner::advance(RouteTask& task, std::uint64_t pause_at) {
  if (method_ == Method::straight_line) return SearchState::found;
  if (method_ == Method::corners) {
    const SearchState state = corners_.advance(task.work, std::min(pause_at, gives_up_at_));
    if (state == SearchState::found || task.work.exhausted() ||
        (state == SearchState::paused && task.work.spent() < gives_up_at_))
      return state;
    method_ = Method::portals;
    corners_.abandon();
    portals_.begin(task);
  }
  return portals_.advance(task, pause_at);
}

void AutoPlanner::write_path(RouteTask& task) {
  if (method_ == Method::portals) return portals_.write_path(task);
  if (method_ == Method::corners) return task.set_taut_path_from(corners_, kWeight);
  task.path.points.assign({task.query.start, task.endpoints.end});
}

CellRect AutoPlanner::prepare_to_resume(const RouteTask& task) {
  if (method_ == Method::portals) return portals_.prepare_to_resume(task);
  NavigationCache::refresh(task.data(), task.query.radius, task.query.movement, corners_.graph());
  return corners_.touched();
}

}  // namespace hullwalk::detail
