#pragma once

#include "hullwalk/router.hpp"
#include "subjects/scene_world.hpp"

namespace hullwalk::farm {

RouteOptions route_options(Planner planner, const PathQuery& query);

/// A path, or for `ferry=` a rendezvous.
Answer answer_by_route(Router& router, Planner planner, SceneWorld& scene, const PathQuery& query);

Answer answer_by_flow(SceneWorld& scene, const PathQuery& query);

}  // namespace hullwalk::farm
