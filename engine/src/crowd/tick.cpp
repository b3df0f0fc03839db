// Runs the stages of a tick. Units plan in parallel from the state at the tick's start, and then
// move one by one in a fixed order, so no result depends on the threads.

#include <algorithm>

#include "crowd/stages.hpp"

namespace hullwalk::detail {
namespace {

using Stage = void (*)(Simulation&, UnitIndex);

void for_all_in_parallel(Simulation& sim, Stage stage) {
  // A job of this size is worth waking a thread for.
  constexpr std::size_t kUnitsPerJob = 256;
  const auto job = [&sim, stage](std::size_t number) {
    const std::size_t end = std::min((number + 1) * kUnitsPerJob, sim.state.units.size());
    for (std::size_t index = number * kUnitsPerJob; index < end; ++index)
      stage(sim, static_cast<UnitIndex>(index));
  };
  sim.pool.run((sim.state.units.size() + kUnitsPerJob - 1) / kUnitsPerJob, job);
}

void for_all_in_turn(Simulation& sim, Stage stage) {
  for (UnitIndex index = 0; index < sim.state.units.size(); ++index) stage(sim, index);
}

/// Each tick begins with another unit, so that none is always last in line for the search budget.
void for_all_in_rotation(Simulation& sim, Stage stage) {
  constexpr std::uint64_t kStride = 7919;
  const std::size_t count = sim.state.units.size();
  if (count == 0) return;
  const auto first = static_cast<UnitIndex>(sim.state.ticks % count * kStride % count);
  for (UnitIndex index = first; index < count; ++index) stage(sim, index);
  for (UnitIndex index = 0; index < first; ++index) stage(sim, index);
}

void choose_step(Simulation& sim, UnitIndex index) {
  (sim.state.units[index].is_walking() ? avoid : rest)(sim, index);
}

void conclude(Simulation& sim, UnitIndex index) {
  (sim.state.units[index].is_walking() ? update_progress : update_rest)(sim, index);
}

}  // namespace

void run_tick(Simulation& sim) {
  close_gaps(sim);
  sim.intents.assign(sim.state.units.size(), {});
  sim.search_work = 0;
  sim.flows.trim();
  prune_groups(sim);
  react_to_edits(sim);
  start_queued_orders(sim);
  claim_missing_places(sim);
  prune_groups(sim);

  sim.neighbours.rebuild(sim.state.units);
  for_all_in_turn(sim, update_ring_place);
  march_formations(sim);
  for_all_in_parallel(sim, look_for_slot);
  for_all_in_rotation(sim, follow_corridor);
  for_all_in_parallel(sim, choose_step);
  for_all_in_turn(sim, detour_in_advance);
  for_all_in_turn(sim, limit_motion);
  resolve_contacts(sim);
  for_all_in_turn(sim, swap_places);
  for_all_in_turn(sim, conclude);

  ++sim.state.ticks;
  sim.state.open_stream = 0;
  sim.events.swap(sim.coming_events);
  sim.coming_events.clear();
}

}  // namespace hullwalk::detail
