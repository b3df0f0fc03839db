// Tells whether a push would gain anything, so that units in a packed place do not push each other
// to and fro.

#include <algorithm>

#include "base/least_few.hpp"
#include "crowd/stages.hpp"
#include "crowd/sweep.hpp"

namespace hullwalk::detail {
namespace {

// NOLINTNEXTLINE(misc-no-recursion): each call uses up one of the units that are left.
bool has_room_for_row(const Simulation& sim, UnitIndex index, Offset way, int& units_left) {
  const Unit& unit = sim.state.units[index];
  if (--units_left < 0 || !sim.can_move_to(unit.body, unit.at() + way)) return false;
  LeastFew<UnitIndex, 8> ahead;
  sim.neighbours.for_each_near(
      unit.at(), unit.radius() + chebyshev_length(way), [&](UnitIndex other) {
        if (other != index && runs_into(unit.body, way, sim.state.units[other].body) &&
            !may_break_through(unit, sim.state.units[other]))
          ahead.add(other);
      });
  for (const UnitIndex next : ahead) {
    const Unit& other = sim.state.units[next];
    if (other.is_firm_for(unit) ||
        !has_room_for_row(sim, next, way - step_up_to(unit.body, way, other.body), units_left))
      return false;
  }
  return true;
}

}  // namespace

bool has_room_to_push(const Simulation& sim, UnitIndex index, Offset way) {
  int units_left = kTuning.most_units_pushed;
  return has_room_for_row(sim, index, way, units_left);
}

Offset way_to_push_out(const Simulation& sim, UnitIndex index) {
  const Unit& unit = sim.state.units[index];
  const Rect own = unit.body.rect();
  // How far it must go to the left, right, top and bottom.
  Rect ways{};
  bool has_a_twin = false;
  sim.neighbours.for_each_near(unit.at(), unit.radius(), [&](UnitIndex other_index) {
    const Unit& other = sim.state.units[other_index];
    if (other_index == index || !overlaps(unit.body, other.body)) return;
    has_a_twin = has_a_twin ||
                 (other.at() == unit.at() && other_index > index && other.would_give_way_to(unit));
    const Rect rect = other.body.rect();
    ways = {std::min(ways.x0, rect.x0 - own.x1), std::min(ways.y0, rect.y0 - own.y1),
            std::max(ways.x1, rect.x1 - own.x0), std::max(ways.y1, rect.y1 - own.y0)};
  });
  // Two on one point would take the same way.
  if (has_a_twin) return {};
  Offset best;
  for (const Offset way :
       {Offset{ways.x0, {}}, Offset{ways.x1, {}}, Offset{{}, ways.y0}, Offset{{}, ways.y1}}) {
    if ((best == Offset{} || chebyshev_length(way) < chebyshev_length(best)) &&
        has_room_to_push(sim, index, way))
      best = way;
  }
  return best;
}

}  // namespace hullwalk::detail
