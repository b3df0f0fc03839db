// Touching and squeezing among convex polygons. GEOS rounds where edges cross, and knows no pinch,
// so these two questions are answered in whole numbers.

#pragma once

#include <optional>
#include <vector>
#include "rules/collision.hpp"

namespace hullwalk::farm {

/// Each as convex_outline() gives it.
using Outlines = std::vector<Polyline>;

/// Whether some direction from the point is free of the obstacles.
bool has_room_at(const Outlines& obstacles, Vec point);

/// The gravest collision of a leg, and of the bend with which it follows on `before`. For a first
/// leg, `before` is `from`. The obstacles are at least those that touch the leg.
std::optional<Collision> find_contact(const Outlines& obstacles, Vec before, Vec from, Vec to);

}  // namespace hullwalk::farm
