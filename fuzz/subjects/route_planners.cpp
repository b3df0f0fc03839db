#include "subjects/route_planners.hpp"
#include "subjects/failed_check.hpp"

namespace hullwalk::farm {

RouteOptions route_options(Planner planner, const PathQuery& query) {
  RouteOptions options{.planner = planner, .smooth = query.smooth, .work_budget = query.budget};
  if (query.margin) options.search_margin = Fixed::from_raw(*query.margin);
  return options;
}

Answer answer_by_route(Router& router, Planner planner, SceneWorld& scene, const PathQuery& query) {
  std::string failed_check;
  RouteOptions options = route_options(planner, query);
  options.on_failure = noting_in(failed_check);
  const Query asked = scene.to_query(query);
  Answer answer;
  if (query.ferry) {
    const Traveller transport{asked.goal, Fixed::from_raw(query.ferry->radius),
                              scene.class_of(query.ferry->costs)};
    const Rendezvous& found = router.find_rendezvous(
        scene.world(), {asked.start, asked.radius, asked.movement}, transport, options);
    answer = to_answer({found.status, found.error, found.passenger, found.work});
    answer.transport = to_polyline(found.transport);
    if (found.status == Status::nearest) answer.reply = Reply::none;
  } else {
    answer = to_answer(router.find_path(scene.world(), asked, options));
  }
  if (!failed_check.empty()) answer.text = failed_check;
  return answer;
}

Answer answer_by_flow(SceneWorld& scene, const PathQuery& query) {
  std::string failed_check;
  const FlowOptions options{.smooth = query.smooth.value_or(true),
                            .on_failure = noting_in(failed_check)};
  Answer answer = to_answer(scene.flow_router().find_path(scene.to_query(query), options));
  if (!failed_check.empty()) answer.text = failed_check;
  return answer;
}

}  // namespace hullwalk::farm
