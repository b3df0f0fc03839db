// Decides when a unit has arrived, and what it does when it stops making progress: it leaves the
// flow, then slips through its friends, and finally gives up.

#include <algorithm>

#include "crowd/stages.hpp"

namespace hullwalk::detail {
namespace {

bool walks_freely(const Simulation& sim, UnitIndex index) {
  const Unit& unit = sim.state.units[index];
  return unit.body.velocity != Offset{} && unit.body.velocity == sim.intents[index].step &&
         unit.avoidance.side == 0;
}

/// In a walled place, its spot may be one that those who came first have shut off.
bool stands_among_its_group(const Simulation& sim, const Unit& unit) {
  const Point goal = unit.orders.destination.goal;
  const Fixed side = share_of(unit.radius(), 2 * floor_sqrt(unit.orders.unit_count - 1), 1);
  return !unit.is_shut_out() && distance_between(unit.at(), goal) <= side &&
         (unit.at() == goal || sim.can_move_to(unit.body, goal));
}

/// A stalled unit could only get a little closer to a goal that it cannot reach.
bool has_little_to_gain(const Unit& unit) {
  const bool jostles_near_the_end =
      unit.contact.reversals >= 2 &&
      unit.corridor.distance_left <= (kTuning.easing_distance + unit.radius() * 4).raw();
  return jostles_near_the_end || unit.progress.stalled_ticks >= 4 * kTuning.ticks_to_settle;
}

/// The other stands where the unit is to stand, and is not making room.
bool has_taken_spot_of(const Simulation& sim, const Unit& other, UnitIndex index) {
  const Unit& unit = sim.state.units[index];
  return stands_on_spot_of(other, unit) &&
         (!other.would_give_way_to(unit) ||
          (unit.progress.stalled_ticks >= kTuning.ticks_to_settle && !walks_freely(sim, index) &&
           ((other.body.velocity == Offset{} && unit.contact.still_ticks > 0) ||
            unit.is_long_stalled())));
}

/// Whether a stalled unit has come as close as those that stand at its goal allow.
bool is_packed_at_goal(const Simulation& sim, UnitIndex index) {
  const Unit& unit = sim.state.units[index];
  const std::uint32_t stalled = unit.progress.stalled_ticks;
  if (stalled < kTuning.ticks_to_settle / 3) return false;
  if (unit.place.is_goal_unreachable && has_little_to_gain(unit)) return true;
  const bool is_point = unit.orders.destination.is_point();
  const Fixed to_spot = distance_between(unit.at(), unit.place.spot);
  const bool is_in_sight = to_spot <= kTuning.sight &&
                           (to_spot == Fixed{} || sim.can_move_to(unit.body, unit.place.spot));
  if (is_point && unit.is_long_stalled() && stands_among_its_group(sim, unit)) return true;
  return is_near_any(
      sim, index, is_point ? cell_fraction(1, 8) : kTuning.waiting_distance,
      [&](const Unit& other) {
        if (other.is_walking()) return false;
        if (!is_point)
          return stalled >= (unit.place.is_claimed && !unit.is_restless() ? 8 : 2) *
                                kTuning.ticks_to_settle &&
                 other.would_give_way_to(unit) && other.orders.state != UnitState::gave_up &&
                 other.orders.destination == unit.orders.destination;
        if (has_taken_spot_of(sim, other, index)) return true;
        const bool is_further_on = squared_distance(other.at(), unit.place.spot) <
                                   squared_distance(unit.at(), unit.place.spot);
        return stalled >= kTuning.ticks_to_settle && unit.gathers_with(other) &&
               (unit.place.is_goal_unreachable ? other.orders.state == UnitState::gave_up
                                               : other.has_arrived()) &&
               (other.place.is_claimed || unit.place.is_goal_unreachable) && is_further_on &&
               (is_in_sight || stalled >= 4 * kTuning.ticks_to_settle) &&
               distance_between(other.at(), other.place.spot) <= other.radius() * 2;
      });
}

bool has_reached_its_place(const Simulation& sim, UnitIndex index) {
  const Unit& unit = sim.state.units[index];
  if (unit.orders.destination.is_point())
    return unit.at() == unit.place.spot && unit.place.is_claimed;
  if (unit.place.is_goal_unreachable) return unit.at() == unit.place.spot;
  // It does not settle on the place of one that has given way to it.
  const auto is_ousted = [&](const Unit& other) {
    return !other.is_walking() && other.orders.number != 0 && stands_on_spot_of(unit, other);
  };
  const bool is_held_up = unit.progress.stalled_ticks >= kTuning.ticks_to_settle &&
                          (unit.progress.stalled_ticks >= 4 * kTuning.ticks_to_settle ||
                           !is_near_any(sim, index, kOneCell, is_ousted));
  return goal_of(sim, unit).is_reached_at(unit.at()) &&
         (unit.at() == unit.place.spot || is_held_up || !unit.place.is_claimed);
}

/// A unit in a queue, or one that waits for others to pass, counts as no more stalled than they.
std::uint32_t next_stalled_ticks(const Simulation& sim, UnitIndex index) {
  const std::uint32_t floor = kTuning.ticks_to_settle / 3;
  const Unit& unit = sim.state.units[index];
  std::uint32_t least = unit.progress.stalled_ticks;
  if (sim.intents[index].is_turning || unit.corridor.needs_route) return least;
  if (least < floor || unit.progress.is_slipping ||
      unit.progress.waited_ticks >= kTuning.longest_wait_in_a_queue)
    return least + 1;
  // It may have to regain ground, or have found its way longer than it was.
  if (walks_freely(sim, index) && least > kTuning.ticks_to_settle) return least;
  const Fixed reach = unit.contact.deferring_ticks > 0 ? kTuning.deferring_distance : kOneCell;
  sim.neighbours.for_each_near(unit.at(), unit.radius() + reach, [&](UnitIndex other_index) {
    const Unit& other = sim.state.units[other_index];
    if (!other.is_walking() || !overlaps(unit.body, other.body, reach)) return;
    const Offset heading = sim.intents[index].heading;
    const bool is_ahead =
        dot(sim.intents[other_index].heading, heading) > 0 &&
        projection(offset_between(unit.at(), other.at()), heading) > unit.radius();
    if (is_ahead || sim.priority_of(other_index) < sim.priority_of(index))
      least = std::min(least, std::max(other.progress.stalled_ticks, floor));
  });
  return least + 1;
}

/// To regain lost ground counts as progress only a few times in a row. A way that has become
/// shorter while the unit stands does not count at all.
void note_gain(Unit& unit, bool has_moved) {
  Progress& progress = unit.progress;
  const ArcLength left = unit.corridor.distance_left;
  const ArcLength gain = std::exchange(progress.best_distance_left, left) - left;
  if (!has_moved) return;
  if (gain > progress.distance_owed.raw()) progress.refusing_ticks = progress.setbacks = 0;
  // One that is pushed round in a small circle never turns back, and so has no setbacks.
  const bool is_where_it_was =
      gain <= progress.distance_owed.raw() && gain * 2 > progress.distance_owed.raw();
  progress.distance_owed =
      Fixed::from_raw(std::max<ArcLength>(progress.distance_owed.raw() - gain, 0));
  if (progress.setbacks > kTuning.setbacks_borne) return;
  if (!is_where_it_was) progress.waited_ticks = 0;
  if (progress.waited_ticks < 4 * kTuning.ticks_to_settle) progress.stalled_ticks = 0;
}

void finish_order(Simulation& sim, UnitIndex index) {
  Unit& unit = sim.state.units[index];
  if (unit.place.is_goal_unreachable) {
    // The goal may have become reachable, or be so for a unit that is smaller than its guide.
    const Place here = std::exchange(unit.place, {unit.orders.destination.goal, false});
    plan_own_path(sim, unit);
    if (!unit.place.is_goal_unreachable) {
      unit.progress = {};
      return;
    }
    unit.place = here;
  }
  const bool is_kept_from_its_spot =
      is_near_any(sim, index, cell_fraction(1, 8), [&](const Unit& other) {
        return !other.would_give_way_to(unit) && stands_on_spot_of(other, unit);
      });
  if (!is_kept_from_its_spot || !unit.orders.destination.is_point()) unit.place.spot = unit.at();
  if (unit.orders.destination.is_chase())
    unit.place.is_claimed = goal_of(sim, unit).is_reached_at(unit.at());
  end_order(sim, index,
            unit.place.is_goal_unreachable ? GiveUpReason::unreachable : GiveUpReason::none);
}

/// To slip would only heap it on the friends ahead, who cannot get by either.
bool waits_at_a_blockade(const Simulation& sim, UnitIndex index) {
  const Unit& unit = sim.state.units[index];
  return unit.is_shut_out() &&
         is_near_any(sim, index, kTuning.reach_of_a_blockade,
                     [&](const Unit& other) { return !other.would_give_way_to(unit); });
}

void react_to_stalling(Simulation& sim, UnitIndex index) {
  Unit& unit = sim.state.units[index];
  const std::uint32_t stalled = unit.progress.stalled_ticks;
  const CrowdRules& rules = sim.state.rules;
  if (rules.give_up_after != 0 && stalled >= rules.give_up_after) {
    // This is no place round the goal, so no other unit may swap for it.
    unit.place.spot = unit.at();
    unit.place.is_claimed = false;
    return end_order(sim, index, GiveUpReason::hemmed_in);
  }
  // It may be waiting for a place that it could never reach.
  if (unit.place.waits_for_one &&
      stalled % (4 * kTuning.ticks_to_settle) == kTuning.ticks_to_settle)
    unit.corridor.needs_route = true;
  const bool must_slip = rules.slip_after != 0 && stalled >= rules.slip_after &&
                         !unit.progress.is_slipping &&
                         (stalled - rules.slip_after) % kTuning.ticks_to_settle == 0 &&
                         !waits_at_a_blockade(sim, index);
  if (unit.corridor.group != 0 && (must_slip || (stalled == kTuning.ticks_to_leave_the_flow &&
                                                 !sim.group_of(unit)->march.is_on)))
    plan_own_path(sim, unit);
  if (!must_slip) return;
  unit.progress.is_slipping = true;
  ++sim.slips;
}

}  // namespace

void end_order(Simulation& sim, UnitIndex index, GiveUpReason reason) {
  Unit& unit = sim.state.units[index];
  reset_way(unit);
  unit.contact.right_of_way = 0;
  unit.contact.deferring_ticks = 0;
  unit.place.waits_for_one = false;
  report_end_of_order(sim, unit, reason);
}

void report_end_of_order(Simulation& sim, Unit& unit, GiveUpReason reason) {
  Orders& orders = unit.orders;
  orders.repeat_ticks = 0;
  // A waypoint that cannot be reached is passed as closely as may be.
  orders.is_between_orders = !orders.queue.empty() && reason != GiveUpReason::no_room;
  if (orders.is_between_orders) return;
  orders.queue.clear();
  const UnitState state = reason == GiveUpReason::none ? UnitState::arrived : UnitState::gave_up;
  if (orders.state != state || orders.reason != reason)
    sim.coming_events.push_back({unit.id, state, reason});
  orders.state = state;
  orders.reason = reason;
}

void update_progress(Simulation& sim, UnitIndex index) {
  Unit& unit = sim.state.units[index];
  const Group* group = sim.group_of(unit);
  const bool is_marching = group != nullptr && group->march.is_on;
  const bool was_moving = unit.orders.state == UnitState::moving;
  unit.orders.state = unit.body.velocity == Offset{} ? UnitState::waiting : UnitState::moving;
  const bool is_on_the_heels =
      unit.orders.destination.is_chase() &&
      sim.state.unit(unit.orders.destination.chased).body.velocity != Offset{};
  sim.intents[index].has_finished =
      !is_marching && !is_on_the_heels &&
      (has_reached_its_place(sim, index) || is_packed_at_goal(sim, index));
  if (sim.intents[index].has_finished) return;

  Progress& progress = unit.progress;
  progress.stalled_ticks = next_stalled_ticks(sim, index);
  progress.waited_ticks = std::min(progress.waited_ticks + 1, kTuning.longest_wait_in_a_queue);
  const Fixed pace = is_marching ? group->speed : top_speed_of(sim, unit.body);
  if (unit.corridor.distance_left <=
      progress.best_distance_left - std::min(pace * 3, cell_fraction(1, 2)).raw()) {
    note_gain(unit, was_moving || unit.body.velocity != Offset{});
    if (progress.is_slipping &&
        !is_near_any(sim, index, unit.body.speed, [](const Unit& /*other*/) { return true; })) {
      progress.is_slipping = false;
      progress.stalled_ticks = 0;
    }
  }
}

void act_on_progress(Simulation& sim, UnitIndex index) {
  if (sim.intents[index].has_finished) return finish_order(sim, index);
  react_to_stalling(sim, index);
}

}  // namespace hullwalk::detail
