// Which steps a unit may take: those that are clear of obstacles and units, and do not make it
// turn back too often.

#include <utility>

#include "crowd/sweep.hpp"
#include "crowd/unit_move.hpp"

namespace hullwalk::detail {

bool UnitMove::is_clear_of_obstacles(Offset step) const {
  return step != Offset{} && ((step == intent_.open_step && !intent_.has_moved) ||
                              sim_.can_move_to(body_, body_.position + step));
}

bool UnitMove::passes_through(UnitIndex index) const {
  const Unit& other = unit(index);
  if (intent_.is_parting && may_break_through(unit_, other)) return true;
  // A heap would otherwise peel off one unit at a time.
  if (intent_.is_parting && is_deep_in(body_, other.body) &&
      (sim_.intents[index].is_parting ||
       (!unit_.corridor.detour.is_over() && may_escape_through(unit_, other))))
    return true;
  // One that slips would otherwise pin the friends that it stands in.
  if (other.progress.is_slipping && unit_.would_give_way_to(other) && overlaps(body_, other.body))
    return true;
  return unit_.progress.is_slipping && other.would_give_way_to(unit_);
}

Blockers UnitMove::blockers_of(Offset step) const {
  Blockers found;
  sim_.neighbours.for_each_near(
      body_.position, body_.radius + chebyshev_length(step), [&](UnitIndex index) {
        const Unit& other = unit(index);
        if (index != index_ && runs_into(body_, step, other.body) && !passes_through(index))
          found.add(index);
      });
  return found;
}

/// As much of the step as no unit and no obstacle is in the way of; zero if that is not worth it.
Offset UnitMove::free_part(Offset step) const {
  const Offset whole = step;
  const Blockers blockers = blockers_of(step);
  for (const UnitIndex index : blockers) {
    if (runs_into(body_, step, unit(index).body)) step = step_up_to(body_, step, unit(index).body);
  }
  // In an exact fit, a hair can be all that it takes to get free.
  const bool is_too_short =
      unit_.progress.stalled_ticks < 2 * kTuning.ticks_to_settle &&
      chebyshev_length(step) <
          std::min(kTuning.shortest_step, share_of(chebyshev_length(whole), 1, 4));
  if (step != whole && (is_too_short || !blockers_of(step).empty())) return {};
  return is_clear_of_obstacles(step) ? step : Offset{};
}

/// A stalled unit that is pushed from a standstill will have to come back, whichever way it went.
bool UnitMove::counts_as_reversal(Offset step) const {
  return dot(step, last_move()) < 0 || (is_yielding_ && unit_.contact.still_ticks > 0 &&
                                        unit_.progress.stalled_ticks >= kTuning.ticks_to_settle);
}

/// A unit that has just turned back stands still instead of doing so again.
bool UnitMove::may_take(Offset step) const {
  const bool may_turn_back =
      unit_.contact.reversal_cooldown == 0 && (!is_yielding_ || unit_.progress.refusing_ticks == 0);
  return step != Offset{} && (!counts_as_reversal(step) || may_turn_back);
}

void UnitMove::note_reversal(Offset step) {
  Progress& progress = unit_.progress;
  Contacts& contact = unit_.contact;

  // A chaser turns with its target, and workers turn for each other on every trip.
  if (dot(step, last_move()) < 0 && !unit_.orders.destination.is_chase())
    count_up(contact.reversals, true);
  const int borne = kTuning.reversals_borne * (unit_.is_worker() ? 3 : 1);
  contact.reversal_cooldown = static_cast<std::uint8_t>(
      kTuning.ticks_between_reversals << std::clamp(contact.reversals - borne, 0, 5));

  // In a crowd that gets on, to be pushed back or aside is no sign that it never will.
  const bool is_pushed_back =
      is_yielding_ && projection(direction_of(step), intent_.heading) * 2 < kOneCell;
  if (unit_.is_walking() ? is_pushed_back && progress.stalled_ticks < kTuning.ticks_to_settle
                         : !is_yielding_ && !intent_.is_parting)
    return;
  count_up(progress.setbacks, true);
  const int excess = std::min(progress.setbacks - kTuning.setbacks_borne, 8);
  if (excess >= 0)
    progress.refusing_ticks = static_cast<std::uint16_t>(
        std::min<int>(kTuning.shortest_refusal << excess,
                      unit_.is_walking() ? kTuning.longest_refusal : kTuning.longest_idle_refusal));
  // What it does of its own accord gets it nowhere either.
  if (excess > 0 && !is_yielding_ && unit_.is_thwarted())
    unit_.contact.reversal_cooldown =
        static_cast<std::uint8_t>(std::min<int>(progress.refusing_ticks, 200));
}

bool UnitMove::take(Offset step) {
  if (!may_take(step)) return false;
  if (counts_as_reversal(step)) note_reversal(step);
  body_.came_from = std::exchange(body_.position, body_.position + step);
  body_.velocity = step;
  intent_.has_moved = true;
  return true;
}

/// A turn of a little over a right angle is made in two.
Offset UnitMove::eased(Offset step) const {
  const Offset last = last_move();
  if (dot(step, last) >= 0 || step == intent_.aim) return step;
  const Offset across = with_length(
      dot(step, perp_right(last)) > 0 ? perp_right(last) : -perp_right(last), length_of(step));
  if (3 * dot(across, step) < 2 * length_squared(step)) return step;
  const Offset turned =
      dot(across, last) >= 0
          ? across
          : clamp_length(across + with_length(last, Fixed::from_raw(4)), length_of(step));
  // A detour runs right along the units that it goes round.
  const bool is_free = unit_.corridor.detour.is_over() || blockers_of(turned).empty();
  const bool may_turn = is_free && is_clear_of_obstacles(turned) &&
                        (is_yielding_ || !intent_.target ||
                         keeps_target_in_sight(sim_, body_, turned, *intent_.target));
  return may_turn ? turned : step;
}

/// To wait a while costs less than to slide over ground that is dearer than that at its aim.
bool UnitMove::is_dear(Offset step) const {
  const WorldData& world = sim_.world.data();
  return unit_.contact.still_ticks < 2 * kTuning.ticks_before_asking &&
         cost_at(world, body_, body_.position + step) >
             cost_at(world, body_, body_.position + intent_.aim);
}

/// Goes as far as it can along its step, or along an axis that brings it closer to its aim.
bool UnitMove::slide(Offset step) {
  const Fixed speed = length_of(intent_.step);
  const Offset aim = intent_.aim;
  Offset best;
  for (const Offset whole :
       {step, clamp_length({aim.x, {}}, speed), clamp_length({{}, aim.y}, speed)}) {
    // To turn back for a sidestep is the last resort.
    const bool turns_back = dot(whole, last_move()) < 0 &&
                            (unit_.contact.still_ticks < 2 * kTuning.ticks_before_asking ||
                             unit_.progress.refusing_ticks > 0 || unit_.is_shut_out());
    if (dot(whole, aim) <= dot(best, aim) || (whole != step && (turns_back || is_dear(whole))))
      continue;
    if (const Offset part = free_part(whole); dot(part, aim) > dot(best, aim) && may_take(part))
      best = part;
  }
  return take(best);
}

}  // namespace hullwalk::detail
