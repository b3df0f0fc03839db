#pragma once

#include "invariants/crowd/crowd_state.hpp"

namespace hullwalk::farm {

/// How many of the crowd's widest units fit side by side where a route is narrowest. None if it is
/// everywhere so broad that the whole crowd need not queue.
std::optional<int> fewest_lanes(const CrowdState& crowd, const TrackedUnit& unit,
                                const Polyline& route);

}  // namespace hullwalk::farm
