#include "adapter/adapter_subject.hpp"
#include "targets/planner_target.hpp"

namespace hullwalk::farm {

PlannerTarget this_target() {
  return {.planner = "", .create = [] { return make_adapter_subject(""); }};
}

}  // namespace hullwalk::farm
