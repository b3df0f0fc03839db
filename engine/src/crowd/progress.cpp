// Arriving, and what a unit does when it gets no further.

#include <utility>

#include "crowd/simulation.hpp"

namespace hullwalk::detail {
namespace {

// Ticks without progress before it settles for a place beside its group, and before it leaves the
// flow for a path of its own.
constexpr std::uint32_t kTicksToSettle = 8;
constexpr std::uint32_t kTicksToLeaveTheFlow = 60;

template <class Predicate>
bool is_near_any(const Simulation& sim, UnitIndex index, Fixed gap, const Predicate& counts) {
  const Unit& unit = sim.state.units[index];
  bool found = false;
  sim.neighbours.for_each_near(unit.at, unit.radius + gap, [&](UnitIndex other_index) {
    const Unit& other = sim.state.units[other_index];
    found = found || (other_index != index && overlaps(unit, other, gap) && counts(other));
  });
  return found;
}

/// Against one of its group that has arrived, or against a busy unit that stands on its spot.
bool is_packed(const Simulation& sim, UnitIndex index) {
  const Unit& unit = sim.state.units[index];
  if (unit.stalled < kTicksToSettle) return false;
  // At first only amid the spots, or a tail of arrivals would grow back along the way.
  const bool is_amid_spots = length_of(between(unit.at, unit.goal)) * 3 <= unit.leeway * 2;
  const bool is_close = (is_amid_spots || unit.stalled >= kTicksToLeaveTheFlow) &&
                        length_of(between(unit.at, unit.spot)) <= unit.leeway &&
                        sim.sees(unit, unit.spot);
  return is_near_any(sim, index, unit.speed + cells_of(1, 8), [&](const Unit& other) {
    const Offset to_spot = between(other.at, unit.spot);
    const bool is_on_spot =
        std::max(magnitude(to_spot.x), magnitude(to_spot.y)) < unit.radius + other.radius;
    return (is_close && other.order == unit.order && !other.is_under_way()) ||
           (other.is_busy() && is_on_spot);
  });
}

/// In a queue it is only as stalled as those who come before it.
std::uint32_t patience_spent(const Simulation& sim, UnitIndex index) {
  const Unit& unit = sim.state.units[index];
  std::uint32_t least = unit.stalled;
  if (least < kTicksToSettle || unit.is_slipping || unit.ground_given == kMostGroundGiven)
    return least + 1;
  sim.neighbours.for_each_near(unit.at, unit.radius + kOneCell, [&](UnitIndex other_index) {
    const Unit& other = sim.state.units[other_index];
    if (other.is_under_way() && overlaps(unit, other, kOneCell) &&
        sim.precedence_of(other_index) < sim.precedence_of(index)) {
      least = std::min(least, std::max(other.stalled, kTicksToSettle));
    }
  });
  return least + 1;
}

void end_journey(Simulation& sim, Unit& unit) {
  // The way may have opened since, or be open to one smaller than its group's widest.
  if (unit.falls_short &&
      sim.route(Simulation::query_of(unit, unit.goal)).status == Status::reached) {
    come_to_rest(unit, unit.state);
    unit.falls_short = false;
    unit.spot = unit.goal;
    return set_out_alone(sim, unit);
  }
  come_to_rest(unit, unit.falls_short ? UnitState::gave_up : UnitState::arrived,
               unit.falls_short ? GiveUpReason::unreachable : GiveUpReason::none);
}

}  // namespace

void take_stock(Simulation& sim, UnitIndex index) {
  Unit& unit = sim.state.units[index];
  if (!unit.is_under_way()) return;
  const Group* group = sim.group_of(unit);
  const bool is_marching = group != nullptr && group->is_marching;
  unit.state = unit.velocity == Offset{} ? UnitState::waiting : UnitState::moving;
  if (!is_marching && (unit.at == unit.spot || is_packed(sim, index)))
    return end_journey(sim, unit);

  unit.stalled = patience_spent(sim, index);
  if (unit.to_go <= unit.least_to_go - std::min(unit.speed * 3, cells_of(1, 2)).raw()) {
    unit.least_to_go = unit.to_go;
    unit.stalled = 0;
    unit.is_slipping = unit.is_slipping &&
                       is_near_any(sim, index, unit.speed,
                                   [&](const Unit& other) { return !unit.may_overlap(other); });
  }
  const CrowdRules& rules = sim.state.rules;
  if (rules.give_up_after != 0 && unit.stalled >= rules.give_up_after)
    return come_to_rest(unit, UnitState::gave_up, GiveUpReason::hemmed_in);
  const bool must_slip = rules.slip_after != 0 && unit.stalled == rules.slip_after;
  if (!unit.is_alone && (must_slip || (unit.stalled == kTicksToLeaveTheFlow && !is_marching)))
    set_out_alone(sim, unit);
  if (must_slip && !std::exchange(unit.is_slipping, true)) ++sim.slips;
}

}  // namespace hullwalk::detail
