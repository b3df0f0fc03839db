// Gives units their ids. The mover keeps the units in the order in which they were added, so that
// no tie is broken by the slot that a removed unit has left free.

#include "base/slots.hpp"
#include "crowd/stages.hpp"

namespace hullwalk::detail {

UnitIndex enrol_unit(Simulation& sim) {
  CrowdState& state = sim.state;
  // A game may add and remove units many times between two ticks.
  if (state.units.size() >= 2 * kMaxUnits) close_gaps(sim);
  const std::uint32_t number = allocate_slot(state.slots, state.free_slots);
  Slot& slot = state.slots[number];
  slot = {slot.generation + 1, static_cast<UnitIndex>(state.units.size())};
  state.units.push_back({{number, slot.generation}});
  return slot.index;
}

void discharge_unit(Simulation& sim, UnitId id) {
  CrowdState& state = sim.state;
  state.units[state.index_of(id)] = {};
  ++state.slots[id.slot].generation;
  state.free_slots.push_back(id.slot);
}

void close_gaps(Simulation& sim) {
  CrowdState& state = sim.state;
  if (state.units.size() + state.free_slots.size() == state.slots.size()) return;
  UnitIndex kept = 0;
  for (const Unit& unit : state.units) {
    if (unit.exists()) state.slots[unit.id.slot].index = kept++;
  }
  for (auto& [number, group] : state.groups) {
    std::erase_if(group.members, [&](UnitIndex index) { return !state.units[index].exists(); });
    for (UnitIndex& index : group.members) index = state.index_of(state.units[index].id);
  }
  std::erase_if(state.units, [](const Unit& unit) { return !unit.exists(); });
  sim.intents.clear();
}

}  // namespace hullwalk::detail
