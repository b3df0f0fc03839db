#pragma once

#include "route/search/route_task.hpp"

namespace hullwalk::detail {

/// The last stage of a route job. It checks the path's ends. If that or an earlier check
/// has failed, or the work has run out, it drops the points and says so in the status.
void finish_route(RouteTask& task, WalkContext<Fixed>& context);

}  // namespace hullwalk::detail
