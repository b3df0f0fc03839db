// Any planner, with coverage and no sanitizers: many times the executions of its own target.

#include "targets/planner_target.hpp"

namespace hullwalk::farm {

PlannerTarget this_target() { return {}; }

}  // namespace hullwalk::farm
