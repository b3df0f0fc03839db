#include "invariants/crowd/goal_area.hpp"

namespace hullwalk::farm {
namespace {

// A unit that finds no free place may leave a lane for the others to come and go.
constexpr Coord kWaitingGap = 3 * kCell;

bool have_one_area(const TrackedOrder& a, const TrackedOrder& b) {
  if (a.chase() != nullptr && b.chase() != nullptr) return a.chase()->target == b.chase()->target;
  return a.move() != nullptr && b.move() != nullptr && a.move()->goal_box() == b.move()->goal_box();
}

double cells_of_all_others(const CrowdState& crowd, Coord gap) {
  return static_cast<double>(crowd.census.units - 1) *
         (room_for_a_unit(crowd.census.widest_radius) + in_cells(gap));
}

}  // namespace

GoalArea area_of(const CrowdState& crowd, const TrackedUnit& unit) {
  if (const ChaseUnit* chase = unit.order->chase())
    return {crowd.units.at(chase->target).body().grown(unit.radius()), chase->range};
  return {unit.order->move()->goal_box(), unit.order->move()->range};
}

bool is_as_close_as_it_can_be(const CrowdState& crowd, const TrackedUnit& unit) {
  const double short_by = area_of(crowd, unit).cells_from(unit.at);
  if (short_by <= in_cells(crowd.traits.tolerance + 2)) return true;
  if (short_by > cells_of_all_others(crowd, kWaitingGap)) return false;
  return std::any_of(crowd.units.begin(), crowd.units.end(), [&](const auto& entry) {
    const TrackedUnit& other = entry.second;
    // One with a queue is under way even while it waits at a waypoint.
    const bool may_stand = !other.is_under_way() || (other.order && other.order->is_queued);
    return &other != &unit && may_stand && other.body().grown(kWaitingGap).touches(unit.body()) &&
           other.has_an_order_that(
               [&](const TrackedOrder& order) { return have_one_area(order, *unit.order); });
  });
}

double cells_of_crowding(const CrowdState& crowd, const MoveUnits& order) {
  return cells_of_all_others(crowd, order.has_area() ? kWaitingGap : 0) +
         in_cells(crowd.traits.tolerance + 2);
}

}  // namespace hullwalk::farm
