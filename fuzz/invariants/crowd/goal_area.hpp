#pragma once

#include "invariants/crowd/crowd_state.hpp"

namespace hullwalk::farm {

/// The places in which a unit's centre is within range of a rectangle.
struct GoalArea {
  Box box;
  Coord range = 0;

  bool holds(Vec at) const { return squared_distance(at, box.closest_to(at)) <= range * range; }
  /// Zero within the area.
  double cells_from(Vec at) const {
    return std::max(0.0, distance_in_cells(at, box.closest_to(at)) - in_cells(range));
  }
};

/// Of the unit's latest order, which is no meeting.
GoalArea area_of(const CrowdState& crowd, const TrackedUnit& unit);

/// Whether the unit is in that area, or close behind another that was sent there and has stopped.
bool is_as_close_as_it_can_be(const CrowdState& crowd, const TrackedUnit& unit);

/// In cells: how far from an order's area the other units may keep one that has carried it out.
double cells_of_crowding(const CrowdState& crowd, const MoveUnits& order);

}  // namespace hullwalk::farm
