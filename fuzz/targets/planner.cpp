// The target of a planner that needs no steering. The build names it.

#include "targets/planner_target.hpp"

namespace hullwalk::farm {

PlannerTarget this_target() { return {HULLWALK_PLANNER}; }

}  // namespace hullwalk::farm
