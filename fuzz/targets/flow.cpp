#include "targets/planner_target.hpp"

namespace hullwalk::farm {

PlannerTarget this_target() { return {"flow"}; }

}  // namespace hullwalk::farm
