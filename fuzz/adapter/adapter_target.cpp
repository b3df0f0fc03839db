#include "adapter/adapter_subject.hpp"
#include "targets/planners/planner_target.hpp"

namespace hullwalk::farm {

PlannerTarget this_target(const TargetChoice& choice) {
  PlannerTarget target;
  target.create_server = [traits = choice.more_traits] { return make_adapter_subject(traits); };
  target.start = [create = target.create_server] { return StartedSubject{create()}; };
  return target;
}

}  // namespace hullwalk::farm
