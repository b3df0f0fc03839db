// Runs the stages of a tick. Units plan in parallel from the state at the tick's start. They then
// move one by one in a fixed order, in islands that cannot meet, so no result depends on the
// threads. Searches share one budget, so they run in turn.

#include <algorithm>

#include "crowd/stages.hpp"

namespace hullwalk::detail {
namespace {

using Stage = void (*)(Simulation&, UnitIndex);

constexpr std::size_t kUnitsPerJob = 64;
/// Fewer units are not worth waking a thread for.
constexpr std::size_t kLeastUnitsForThreads = 256;

/// Runs the stages for one unit after another, except for the buried.
template <Stage... kStages>
void for_range(Simulation& sim, std::size_t first, std::size_t past) {
  for (auto index = static_cast<UnitIndex>(first); index < past; ++index) {
    if (!sim.intents[index].is_buried) (kStages(sim, index), ...);
  }
}

template <Stage... kStages>
void for_all_in_parallel(Simulation& sim) {
  const std::size_t count = sim.state.units.size();
  if (count <= kLeastUnitsForThreads) return for_range<kStages...>(sim, 0, count);
  sim.pool.run((count + kUnitsPerJob - 1) / kUnitsPerJob, [&sim, count](std::size_t number) {
    for_range<kStages...>(sim, number * kUnitsPerJob, std::min((number + 1) * kUnitsPerJob, count));
  });
}

template <Stage kStage>
void for_all_in_turn(Simulation& sim) {
  for_range<kStage>(sim, 0, sim.state.units.size());
}

/// Each tick begins with another unit, so that none is always last in line for the search budget.
template <Stage kStage>
void for_all_in_rotation(Simulation& sim) {
  constexpr std::uint64_t kStride = 7919;
  const std::size_t count = sim.state.units.size();
  if (count == 0) return;
  const auto first = static_cast<UnitIndex>(sim.state.ticks % count * kStride % count);
  for_range<kStage>(sim, first, count);
  for_range<kStage>(sim, 0, first);
}

void bury(Simulation& sim, UnitIndex index) {
  Unit& unit = sim.state.units[index];
  sim.intents[index].is_buried = true;
  // No neighbour may swap for a slot that was never placed.
  sim.intents[index].slot = unit.at();
  unit.body.velocity = {};
  if (unit.is_under_way()) unit.orders.state = UnitState::waiting;
}

void choose_step(Simulation& sim, UnitIndex index) {
  (sim.state.units[index].is_walking() ? avoid : rest)(sim, index);
}

/// The unit that a chaser follows may be on another island.
void update_state(Simulation& sim, UnitIndex index) {
  const Unit& unit = sim.state.units[index];
  if (!unit.is_walking()) return update_rest(sim, index);
  if (!unit.orders.destination.is_chase()) update_progress(sim, index);
}

template <Stage kStage>
void for_all_on(Simulation& sim, std::size_t island) {
  for (const UnitIndex index : sim.islands.members_of(island)) {
    if (!sim.intents[index].is_buried) kStage(sim, index);
  }
}

void move_island(Simulation& sim, std::size_t island) {
  for_all_on<limit_motion>(sim, island);
  resolve_contacts(sim, island);
  for_all_on<run_timers>(sim, island);
  for_all_on<swap_places>(sim, island);
  for_all_on<update_state>(sim, island);
}

void move_islands(Simulation& sim) {
  const std::vector<Unit>& units = sim.state.units;
  const Fixed radius = sim.neighbours.widest_radius();
  const Fixed speed = sim.neighbours.top_speed();
  // No stage on an island looks further for neighbours.
  const Fixed reach = radius * 7 + speed * 2 + kTuning.waiting_distance;
  // The unit that looks may have moved, and it finds those whose bodies could come within reach.
  const Fixed gap = speed + reach + radius + speed;
  // That pays on one thread too, since an island's units stay in the cache from stage to stage.
  if (units.size() > kLeastUnitsForThreads) {
    sim.islands.split(units, sim.world.data().cells(), gap, kUnitsPerJob);
  } else {
    sim.islands.keep_together(units.size());
  }
  sim.scratch.moving_order.resize(units.size());
  sim.neighbours.limit_reach(reach);
  sim.pool.run(sim.islands.count(), [&sim](std::size_t island) { move_island(sim, island); });
  sim.neighbours.limit_reach(NeighbourGrid::kUnlimitedReach);
}

void conclude(Simulation& sim, UnitIndex index) {
  const Unit& unit = sim.state.units[index];
  if (!unit.is_walking()) return update_escape(sim, index);
  detour_after_bump(sim, index);
  if (unit.orders.destination.is_chase()) update_progress(sim, index);
  act_on_progress(sim, index);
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
  for (const UnitIndex index : sim.neighbours.find_buried(sim.state.units, sim.state.ticks))
    bury(sim, index);
  for_all_in_turn<update_ring_place>(sim);
  steer_formations(sim);
  for_all_in_parallel<look_for_slot>(sim);
  move_leaders(sim);
  hand_out_fields(sim);
  for_all_in_parallel<follow_known_corridor>(sim);
  for_all_in_rotation<follow_corridor>(sim);
  for_all_in_parallel<choose_step, look_ahead_of_step>(sim);
  for_all_in_turn<detour_in_advance>(sim);
  move_islands(sim);
  for_all_in_turn<conclude>(sim);
  update_repeats(sim);

  ++sim.state.ticks;
  sim.state.open_stream = 0;
  sim.events.swap(sim.coming_events);
  sim.coming_events.clear();
}

}  // namespace hullwalk::detail
