// What an idle unit does by itself: it gets out of any unit that it overlaps, and returns to its
// spot after giving way. It stays in the state `arrived` all the while.

#include "crowd/stages.hpp"

namespace hullwalk::detail {
namespace {

/// Whether anybody is about to need the room, or stands on the spot.
bool is_return_premature(const Simulation& sim, UnitIndex index) {
  const Unit& unit = sim.state.units[index];
  bool is_wanted = false;
  sim.neighbours.for_each_near(
      unit.place.spot, unit.radius() + kTuning.deferring_distance, [&](UnitIndex other_index) {
        const Unit& other = sim.state.units[other_index];
        const Fixed gap = chebyshev_length(offset_between(other.at(), unit.place.spot)) -
                          unit.radius() - other.radius();
        if (other_index != index && !unit.gathers_with(other))
          is_wanted =
              is_wanted || gap < (other.is_walking() ? kTuning.deferring_distance : Fixed{});
      });
  return is_wanted;
}

}  // namespace

void rest(Simulation& sim, UnitIndex index) {
  const Unit& unit = sim.state.units[index];
  Intent& intent = sim.intents[index];
  if (unit.is_busy() || unit.orders.reason == GiveUpReason::no_room) return;
  aim_out_of_others(sim, index);
  if (!intent.is_parting && unit.at() != unit.place.spot &&
      (!unit.is_restless() || unit.body.velocity != Offset{}) &&
      unit.place.ticks_away >= kTuning.ticks_before_returning && !is_return_premature(sim, index))
    intent.aim = offset_between(unit.at(), unit.place.spot);
  if (intent.aim != Offset{}) intent.step = clamp_length(intent.aim, top_speed_of(sim, unit.body));
}

void update_rest(Simulation& sim, UnitIndex index) {
  Unit& unit = sim.state.units[index];
  Place& place = unit.place;
  const Intent& intent = sim.intents[index];
  if (unit.is_under_way())
    unit.orders.state = unit.body.velocity == Offset{} ? UnitState::waiting : UnitState::moving;
  if (unit.at() == place.spot && unit.progress.refusing_ticks == 0 && !intent.is_parting)
    unit.progress.setbacks = 0;

  if (intent.has_moved) place.has_lent_its_spot = false;
  // With the friend gone, it would set out for no reason that a player could see.
  if (place.has_lent_its_spot &&
      !is_near_any(sim, index, kTuning.deferring_distance,
                   [&](const Unit& other) { return unit.gathers_with(other); })) {
    place.has_lent_its_spot = false;
    place.spot = unit.at();
  }
  const bool is_returning = intent.has_moved && !intent.was_asked;
  const bool stays_away = place.ticks_away >= kTuning.ticks_to_return && !is_returning;
  // This is no place round its goal, so no other unit may swap for it.
  if (stays_away && unit.orders.destination.is_point() &&
      distance_between(unit.at(), place.spot) > kTuning.deferring_distance + unit.radius() * 2)
    place.is_claimed = false;
  if (intent.is_parting || unit.orders.reason == GiveUpReason::hemmed_in || stays_away)
    place.spot = unit.at();
  if (unit.at() == place.spot || (intent.was_asked && intent.has_moved)) {
    place.ticks_away = 0;
  } else if (!is_returning) {
    ++place.ticks_away;
  }
}

}  // namespace hullwalk::detail
