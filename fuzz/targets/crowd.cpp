#include "targets/planner_target.hpp"

namespace hullwalk::farm {

PlannerTarget this_target() { return {"crowd"}; }

}  // namespace hullwalk::farm
