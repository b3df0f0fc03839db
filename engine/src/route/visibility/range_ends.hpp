#pragma once

#include <vector>
#include "base/work_meter.hpp"
#include "geometry/goal.hpp"
#include "world/grown_world.hpp"

namespace hullwalk::detail {

/// Replaces `ends` with the free points where the edge of a goal's range meets the side of an
/// obstacle. If the straight way into range is blocked, the shortest path may end on one of these.
void find_range_ends(const GrownWorld<Fixed>& world, const Goal& goal, WorkMeter& work,
                     std::vector<Point>& ends);

}  // namespace hullwalk::detail
