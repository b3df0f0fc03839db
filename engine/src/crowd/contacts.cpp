// Moves the units one after another, by priority. Each move is one straight step that obeys the
// planners' collision rule and sweeps through no other unit. A blocked unit queues, slides along
// what is in its way, detours, or asks for room. A unit that is asked inherits the asker's priority
// and asks on in its turn; if that fails, it tries another direction. A unit with nowhere to go
// stands still.
//
// Okumura et al., "Priority Inheritance with Backtracking for Iterative Multi-agent Path Finding",
//   IJCAI, 2019.

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "crowd/sweep.hpp"
#include "crowd/unit_move.hpp"

namespace hullwalk::detail {

namespace {

std::uint8_t ticks_to_take_right_of_way(const Unit& unit) {
  if (unit.contact.right_of_way > kRightOfWayToLeave) return kTuning.ticks_cornered_again;
  return unit.is_in_a_large_group() ? kTuning.ticks_cornered_in_a_crowd : kTuning.ticks_cornered;
}

}  // namespace

// NOLINTBEGIN(misc-no-recursion): down to kMaxChainDepth.
void UnitMove::advance() {
  if (std::exchange(intent_.has_tried, true) || intent_.has_moved || intent_.is_moving_others ||
      intent_.step == Offset{})
    return;
  intent_.is_moving_others = true;
  count_up(unit_.contact.blocked_ticks, !try_intended_step());
  intent_.is_moving_others = false;
}

/// Returns false if an obstacle or a unit was in the way.
bool UnitMove::try_intended_step() {
  const Offset step = eased(intent_.step);
  const bool is_open = is_clear_of_obstacles(step);
  Blockers blockers =
      intent_.is_alone && step == intent_.open_step ? Blockers{} : blockers_of(step);
  if (!blockers.empty() && depth_ < kMaxChainDepth) {
    for (const UnitIndex index : blockers) {
      if (dot(sim_.intents[index].step, step) > 0) UnitMove(sim_, index, depth_ + 1).advance();
    }
    blockers = blockers_of(step);
  }
  if (is_open && blockers.empty()) {
    take(step);
    return true;
  }
  if (is_open ? bump(step, blockers) : slide(step)) return false;
  if (!is_open) {
    unit_.corridor.detour.clear();
    // A unit may be in the way of the slide that would free it.
    for (const Offset along : {clamp_length({intent_.aim.x, {}}, body_.speed),
                               clamp_length({{}, intent_.aim.y}, body_.speed)}) {
      if (is_clear_of_obstacles(along) && ask_for_room(along, blockers_of(along)) &&
          take(free_part(along)))
        break;
    }
  }
  return false;
}

/// Returns whether it has moved.
bool UnitMove::bump(Offset step, const Blockers& blockers) {
  const auto firmness = [&](UnitIndex index) {
    return std::tuple(!unit(index).would_give_way_to(unit_), !unit(index).is_walking(),
                      !is_queueing_behind(index));
  };
  const UnitIndex firmest =
      *std::max_element(blockers.begin(), blockers.end(),
                        [&](UnitIndex a, UnitIndex b) { return firmness(a) < firmness(b); });
  const Unit& blocker = unit(firmest);
  if (is_shut_out_with(blocker))
    unit_.corridor.shut_out_ticks =
        std::max(unit_.corridor.shut_out_ticks, blocker.corridor.shut_out_ticks);
  if (unit_.contact.still_ticks == kTuning.ticks_before_asking) reconsider_detour(unit_);
  intent_.takes_long_detour = learns_from(firmest);
  if (intent_.takes_long_detour) return false;
  if (seeks_detour_round(firmest)) intent_.detours_round = firmest;
  // To ask one that is beside it would carry that along, one sidestep after another.
  if (blocker.is_walking() &&
      blocker.progress.distance_given > kTuning.longest_retreat_in_the_open &&
      runs_along(step, blocker.body) && slide(step))
    return true;
  const bool has_room = ask_for_room(step, blockers);
  if (has_room && take(free_part(step))) return true;
  // To slide after one that is stepping aside would keep that in its way.
  if (has_room && blocker.is_walking() && blocker.progress.distance_given > kOneCell &&
      blocker.orders.stream != unit_.orders.stream && dot(blocker.body.velocity, step) > 0)
    return true;
  if (slide(step)) return true;
  const bool faces_a_senior =
      blocker.is_walking() && unit_.would_give_way_to(blocker) &&
      blocker.orders.stream != unit_.orders.stream && !is_queueing_behind(firmest) &&
      blocker.contact.deferring_ticks == 0 && sim_.priority_of(firmest) < sim_.priority_of(index_);
  if (faces_a_senior && unit_.is_walking())
    unit_.contact.deferring_ticks = kTuning.ticks_of_deferring;
  return false;
}

/// Drops the detour that has led it into this unit. Returns true if it is to look for a better one.
bool UnitMove::seeks_detour_round(UnitIndex index) {
  const Unit& blocker = unit(index);
  // A friend that is under way will make room on a detour, as it would anywhere.
  const bool keeps_detour = !unit_.corridor.detour.is_over() &&
                            (unit_.is_thwarted() || unit_.corridor.is_detour_needed) &&
                            blocker.is_walking() && blocker.would_give_way_to(unit_);
  if (!unit_.is_walking() || is_queueing_behind(index) || keeps_detour) return false;
  unit_.corridor.detour.clear();
  const bool changes_places = unit_.gathers_with(blocker) && blocker.radius() == body_.radius &&
                              blocker.would_give_way_to(unit_) && !unit_.overtakes(blocker);
  const bool stands =
      !blocker.is_walking() || !blocker.would_give_way_to(unit_) || blocker.place.waits_for_one;
  if (changes_places || !(stands || repaths_round(blocker)) || unit_.corridor.detour_cooldown > 0 ||
      !sim_.may_search())
    return false;
  unit_.corridor.detour_cooldown = kTuning.ticks_between_detours;
  return true;
}

/// Whether the step leads more along the side of the other than into it.
bool UnitMove::runs_along(Offset step, const Body& other) const {
  const Offset apart = offset_between(body_.position, other.position);
  return (magnitude(apart.x) >= magnitude(apart.y)) != (magnitude(step.x) >= magnitude(step.y));
}

/// What has shut the way of a comrade ahead has shut its own too.
bool UnitMove::is_shut_out_with(const Unit& other) const {
  return other.is_shut_out() && other.would_give_way_to(unit_) && unit_.is_walking() &&
         other.orders.stream == unit_.orders.stream && other.radius() <= body_.radius &&
         other.corridor.shut_out_ticks > unit_.corridor.shut_out_ticks + 1 &&
         distance_between(unit_.at(), unit_.place.spot) > distance_between(unit_.at(), other.at());
}

/// Whether it has met a comrade that has turned back from where it is going.
bool UnitMove::learns_from(UnitIndex index) const {
  const Unit& other = unit(index);
  const auto has_found_a_way = [](const Corridor& way) {
    return way.long_detours > 0 || (way.is_detour_needed && !way.detour.is_over());
  };
  return unit_.is_walking() && other.is_walking() && other.would_give_way_to(unit_) &&
         other.orders.stream == unit_.orders.stream && has_found_a_way(other.corridor) &&
         !has_found_a_way(unit_.corridor) && !unit_.is_shut_out() &&
         dot(sim_.intents[index].heading, intent_.heading) < 0 && sim_.may_search() &&
         unit_.corridor.detour_cooldown == 0;
}

/// In bumping mode, a unit goes round a friend that is under way, unless they are in a jam.
bool UnitMove::repaths_round(const Unit& blocker) const {
  return is_bumping_mode() &&
         (blocker.orders.stream != unit_.orders.stream || unit_.overtakes(blocker)) &&
         !blocker.waits_for_others() && intent_.avoidance.insisting_ticks == 0 &&
         blockers_of(scaled(intent_.heading, 2, 1)).size() < 3;
}

bool UnitMove::is_queueing_behind(UnitIndex index) const {
  const Intent& theirs = sim_.intents[index];
  const Unit& other = unit(index);
  const bool is_alike =
      projection(theirs.heading, intent_.heading) * 2 >= kOneCell ||
      (other.orders.stream == unit_.orders.stream && dot(theirs.heading, intent_.heading) >= 0);
  return theirs.target && is_alike && !is_much_slower(theirs.speed, intent_.speed);
}

/// Whether this unit has reason enough to ask that one, which is in its way, for room.
bool UnitMove::should_ask(UnitIndex index) const {
  const Unit& other = unit(index);
  const std::uint8_t waited = unit_.contact.still_ticks;
  if (!unit_.is_walking())
    return intent_.is_parting && (!other.is_walking() || waited >= kTuning.ticks_before_asking);
  // To take the place of one that it has long queued behind would only start its wait anew.
  const std::uint32_t patience = sim_.state.rules.give_up_after;
  if (other.orders.reason == GiveUpReason::hemmed_in && patience != 0 &&
      other.orders.stream == unit_.orders.stream && unit_.progress.stalled_ticks * 2 >= patience)
    return false;
  const bool has_waited =
      waited >= kTuning.ticks_before_asking || intent_.avoidance.insisting_ticks > 0;
  if (!other.is_walking())
    return has_waited ||
           (!is_bumping_mode() && !unit_.gathers_with(other) && other.body.mass <= body_.mass);
  if (unit_.is_shut_out()) return false;
  if (sim_.priority_of(index) < sim_.priority_of(index_))
    return unit_.progress.stalled_ticks >= 4 * kTuning.ticks_to_settle &&
           other.contact.deferring_ticks > 0;
  if (other.orders.stream != unit_.orders.stream && !is_queueing_behind(index))
    return has_waited || !is_bumping_mode();
  // Two that go the same way may still wedge each other, or more may in a ring.
  const bool is_wedged =
      runs_into(other.body, sim_.intents[index].step, body_) ||
      (sim_.intents[index].step == Offset{} && other.contact.deferring_ticks == 0);

  // Comrades meet head on where they come to a gate from both sides.
  if (projection(sim_.intents[index].heading, intent_.heading) * 2 < -kOneCell &&
      (waited > 0 || intent_.avoidance.insisting_ticks > 0))
    return true;
  // In a queue that moves, that mends itself.
  if (unit_.progress.stalled_ticks < kTuning.ticks_to_settle / 2) return false;
  return waited >= kTuning.ticks_before_asking &&
         (is_wedged || other.orders.stream != unit_.orders.stream ||
          unit_.progress.stalled_ticks >= 2 * kTuning.ticks_to_settle);
}

/// Returns whether any of them has moved.
bool UnitMove::ask_for_room(Offset step, const Blockers& blockers) {
  if (depth_ >= kMaxChainDepth ||
      std::any_of(blockers.begin(), blockers.end(),
                  [&](UnitIndex index) { return !unit(index).would_give_way_to(unit_); }))
    return false;
  const YieldRequest request{
      sim_.priority_of(index_),
      &body_,
      direction_of(step),
      unit_.is_walking() && unit_.progress.stalled_ticks < kTuning.ticks_to_settle
          ? direction_of(step)
          : Offset{},
      !unit_.is_walking(),
      !unit_.is_walking() || (unit_.is_long_stalled() && !unit_.is_shut_out())};
  bool has_any_moved = false;
  for (const UnitIndex index : blockers) {
    if (sim_.intents[index].has_moved || !should_ask(index)) continue;
    UnitMove(sim_, index, depth_ + 1).give_way(request);
    const bool has_moved = sim_.intents[index].has_moved;
    has_any_moved = has_any_moved || has_moved;
    sim_.intents[index].is_cornered =
        !has_moved && unit_.is_walking() && unit_.progress.stalled_ticks >= kTuning.ticks_to_settle;
  }
  if (has_any_moved && unit_.is_walking())
    intent_.avoidance.insisting_ticks = kTuning.ticks_of_insisting;
  return has_any_moved;
}
// NOLINTEND(misc-no-recursion)

void look_ahead_of_step(Simulation& sim, UnitIndex index) {
  const Body& body = sim.state.units[index].body;
  Intent& intent = sim.intents[index];
  if (intent.step == Offset{}) return;
  // Where its way grazes a corner, the rounding of a step must be to the free side.
  const auto shortened = [](Fixed value) {
    return value - std::clamp(value, Fixed::from_raw(-2), Fixed::from_raw(2));
  };
  const std::array steps{intent.step, Offset{shortened(intent.step.x), intent.step.y},
                         Offset{intent.step.x, shortened(intent.step.y)}};
  for (const Offset step : steps) {
    if (intent.open_step == Offset{} && step != Offset{} &&
        sim.can_move_to(body, body.position + step))
      intent.open_step = step;
  }
  if (intent.open_step == Offset{}) return;
  intent.step = intent.open_step;
  const Offset half = scaled(intent.step, 1, 2);
  intent.is_alone = true;
  sim.neighbours.for_each_near(
      body.position + half, body.radius + chebyshev_length(intent.step - half),
      [&](UnitIndex other) { intent.is_alone = intent.is_alone && other == index; });
}

void run_timers(Simulation& sim, UnitIndex index) {
  Unit& unit = sim.state.units[index];
  const Intent& intent = sim.intents[index];
  Contacts& contact = unit.contact;
  unit.avoidance = intent.avoidance;
  for (std::uint8_t* timer : {&contact.reversal_cooldown, &contact.deferring_ticks,
                              &contact.newcomer_ticks, &unit.corridor.detour_cooldown,
                              &unit.corridor.shut_out_ticks, &unit.avoidance.insisting_ticks}) {
    if (*timer > 0) --*timer;
  }
  if (unit.progress.refusing_ticks > 0) --unit.progress.refusing_ticks;
  if (contact.reversals > 0 && !intent.is_parting &&
      unit.progress.waited_ticks < 8 * kTuning.ticks_to_settle &&
      sim.is_due(index, kTuning.ticks_to_forget_a_reversal))
    --contact.reversals;
  if (intent.keeps_deferring) contact.deferring_ticks = kTuning.ticks_of_deferring;
  if (!intent.has_moved) unit.body.velocity = {};
  // To creep along another unit is as good as to stand.
  const bool gets_on =
      intent.has_moved &&
      (intent.was_asked || length_squared(unit.body.velocity) * 64 >= length_squared(intent.step));
  if (gets_on || !intent.is_turning)
    count_up(contact.still_ticks, !gets_on && (intent.target || intent.step != Offset{}));
  // In a dead end, the unit that cannot give way must go first.
  count_up(contact.cornered_ticks, intent.is_cornered && !intent.has_moved && unit.is_walking());
  if (contact.cornered_ticks < ticks_to_take_right_of_way(unit)) return;
  contact.right_of_way = sim.state.ticks + 1;
  contact.cornered_ticks = contact.deferring_ticks = 0;
}

void resolve_contacts(Simulation& sim, std::size_t island) {
  const auto first =
      sim.scratch.moving_order.begin() + static_cast<std::ptrdiff_t>(sim.islands.start_of(island));
  auto past = first;
  for (const UnitIndex index : sim.islands.members_of(island)) {
    if (sim.intents[index].step != Offset{}) *past++ = sim.priority_of(index);
  }
  std::sort(first, past);
  for (const Priority& next : std::span(first, past)) UnitMove(sim, next.index, 0).advance();
}

}  // namespace hullwalk::detail
