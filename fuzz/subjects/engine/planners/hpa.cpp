// Hierarchical search over portals. It also plans ferries.

#include "subjects/engine/route_finder.hpp"

namespace hullwalk::farm {

BuiltinSubject hpa_subject() {
  Traits traits = with_cost_guarantee(grid_route_traits());
  traits.ferries = true;
  return {.traits = traits,
          .create = create_planner<RouteFinder<Planner::hpa>>,
          .is_called_by_games = true};
}

}  // namespace hullwalk::farm
