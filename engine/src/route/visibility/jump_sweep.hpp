#pragma once

#include "route/grid/node_grid.hpp"
#include "route/visibility/visible_set.hpp"

namespace hullwalk::detail {

/// Finds the jump points that a node reaches in one quadrant, by going diagonally and then
/// straight. They and the frame's origin are centres of nodes. The vertices come in no order of
/// angle.
void find_jump_points(const NodeGrid& grid, const QuadrantFrame& frame, VisibleSet& visible);

/// Whether the way from one node to another is free that goes diagonally and then straight.
bool can_jump_straight(const NodeGrid& grid, Node from, Node to);

}  // namespace hullwalk::detail
