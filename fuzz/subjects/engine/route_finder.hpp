#pragma once

#include "hullwalk/router.hpp"
#include "subjects/engine/planner_subject.hpp"

namespace hullwalk::farm {

RouteOptions route_options(Planner planner, const PathQuery& query);

/// A path, or for `ferry=` a rendezvous.
Answer answer_by_route(Router& router, Planner planner, SceneWorld& scene, const PathQuery& query);

Answer answer_by_flow(SceneWorld& scene, const PathQuery& query);

template <Planner kPlanner>
class RouteFinder {
 public:
  Answer find_path(SceneWorld& scene, const PathQuery& query) {
    return answer_by_route(router_, kPlanner, scene, query);
  }

 private:
  Router router_;
};

inline Traits route_traits() {
  Traits traits = planner_traits();
  traits.routes = true;
  return traits;
}

/// With the promise of RouteOptions::guarantees_cost.
inline Traits with_cost_guarantee(Traits traits) {
  traits.optimal = {1.15, 2};
  return traits;
}

/// Of a planner that sees only cells.
inline Traits grid_route_traits() {
  Traits traits = route_traits();
  traits.rects = traits.limits = false;
  return traits;
}

}  // namespace hullwalk::farm
