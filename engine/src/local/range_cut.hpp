#pragma once

#include <vector>

#include "geometry/goal.hpp"
#include "world/grown_world.hpp"

namespace hullwalk::detail {

/// Ends a valid path where it first comes within range of its goal. That point is rounded, so a
/// leg that grazes something is kept whole instead.
void cut_at_range(const GrownWorld<Fixed>& world, const Query& query, std::vector<Point>& path);

}  // namespace hullwalk::detail
