// What a game calls: a long-range route, with short-range detours round free rectangles.

#include "subjects/engine/route_finder.hpp"

namespace hullwalk::farm {

BuiltinSubject auto_subject() {
  return {.traits = with_cost_guarantee(route_traits()),
          .create = create_planner<RouteFinder<Planner::automatic>>,
          .is_called_by_games = true,
          .has_slow_target = true};
}

}  // namespace hullwalk::farm
