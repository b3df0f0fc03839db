// What an idle unit does by itself: it gets out of any unit that it overlaps, and returns to its
// spot after giving way. It stays in the state `arrived` all the while.

#include <algorithm>

#include "base/scramble.hpp"
#include "crowd/stages.hpp"
#include "crowd/sweep.hpp"

namespace hullwalk::detail {
namespace {

/// Along the shortest way out of another unit. If that is shut, also along the other axis.
Offset push_from(Offset away, Fixed depth, bool is_blocked, bool wins_ties) {
  const bool is_along_x = magnitude(away.x) >= magnitude(away.y);
  const Fixed ahead = is_along_x ? away.x : away.y;
  const Fixed aside = is_along_x ? away.y : away.x;
  Offset push;
  if (away != Offset{}) push.x = ahead > Fixed{} ? depth : -depth;
  if (is_blocked) push.y = aside > Fixed{} || (aside == Fixed{} && wins_ties) ? depth : -depth;
  return is_along_x ? push : Offset{push.y, push.x};
}

/// The way out of the units that it overlaps; zero if there are none.
Offset way_out_of_others(const Simulation& sim, UnitIndex index) {
  const Unit& unit = sim.state.units[index];
  std::int64_t x = 0;
  std::int64_t y = 0;
  Fixed deepest;
  sim.neighbours.for_each_near(unit.at(), unit.radius(), [&](UnitIndex other_index) {
    const Unit& other = sim.state.units[other_index];
    if (other_index == index || !overlaps(unit.body, other.body) || other.progress.is_slipping)
      return;
    const Offset away = offset_between(other.at(), unit.at());
    const Fixed depth = unit.radius() + other.radius() - chebyshev_length(away);
    deepest = std::max(deepest, depth);
    const Offset push = push_from(away, depth, unit.contact.blocked_ticks > 0, index > other_index);
    x += push.x.raw();
    y += push.y.raw();
  });
  if (deepest == Fixed{}) return {};
  // Units on one point scatter, each its own way, and so does one that is held from both sides.
  const std::uint64_t chance = scrambled(index + (sim.state.ticks / 16 << 20U));
  if ((x == 0 && y == 0) || unit.contact.still_ticks > kTuning.ticks_before_asking) {
    x = static_cast<std::int64_t>(chance % 255) - 127;
    y = static_cast<std::int64_t>(chance / 256 % 256 | 1U) - 128;
  }
  const std::int64_t longer = std::max(magnitude(x), magnitude(y));
  return {share_of(deepest, x, longer), share_of(deepest, y, longer)};
}

bool is_way_free(const Simulation& sim, UnitIndex index, Offset way) {
  const Body& body = sim.state.units[index].body;
  bool is_free = sim.can_move_to(body, body.position + way);
  sim.neighbours.for_each_near(
      body.position, body.radius + chebyshev_length(way), [&](UnitIndex other) {
        const Body& theirs = sim.state.units[other].body;
        is_free =
            is_free && (other == index ||
                        (!runs_into(body, way, theirs) &&
                         chebyshev_length(offset_between(body.position + way, theirs.position)) >=
                             body.radius + theirs.radius));
      });
  return is_free;
}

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
  intent.aim = way_out_of_others(sim, index);
  intent.is_parting = intent.aim != Offset{};
  // Where there is too little room for all, it soon stands still until a way out is free.
  if (intent.is_parting && unit.progress.setbacks > kTuning.setbacks_borne &&
      !is_way_free(sim, index, intent.aim))
    intent.aim = {};
  if (!intent.is_parting && unit.at() != unit.place.spot &&
      unit.place.ticks_away >= kTuning.ticks_before_returning && !is_return_premature(sim, index))
    intent.aim = offset_between(unit.at(), unit.place.spot);
  if (intent.aim != Offset{}) intent.step = clamp_length(intent.aim, top_speed_of(sim, unit.body));
}

void update_rest(Simulation& sim, UnitIndex index) {
  Unit& unit = sim.state.units[index];
  Place& place = unit.place;
  const Intent& intent = sim.intents[index];
  if (unit.orders.is_between_orders)
    unit.orders.state = unit.body.velocity == Offset{} ? UnitState::waiting : UnitState::moving;
  if (unit.at() == place.spot && unit.progress.refusing_ticks == 0 && !intent.is_parting)
    unit.progress.setbacks = 0;
  const bool is_returning = intent.has_moved && !intent.was_asked;
  if (intent.is_parting || unit.orders.reason == GiveUpReason::hemmed_in ||
      (place.ticks_away >= kTuning.ticks_to_return && !is_returning))
    place.spot = unit.at();
  if (unit.at() == place.spot || (intent.was_asked && intent.has_moved)) {
    place.ticks_away = 0;
  } else if (!is_returning) {
    ++place.ticks_away;
  }
}

}  // namespace hullwalk::detail
