// The crowd. It answers paths as `auto` does.

#include "subjects/engine/route_finder.hpp"

namespace hullwalk::farm {

BuiltinSubject crowd_subject() {
  Traits traits = route_traits();
  traits.crowd = true;
  for (const TraitFlag feature : kCrowdFeatures) traits.*feature = true;
  for (const TraitFlag promise : kCrowdPromises) traits.*promise = true;
  return {.traits = traits,
          .create = create_planner<RouteFinder<Planner::automatic>>,
          .is_called_by_games = true};
}

}  // namespace hullwalk::farm
