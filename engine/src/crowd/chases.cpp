// Keeps a chaser with a unit that moves. Once that stands still, the chaser claims a place round
// it.

#include "crowd/ring.hpp"
#include "crowd/stages.hpp"

namespace hullwalk::detail {
namespace {

/// Where a chaser should be after this tick: well within range of where its target will be, and
/// beside any other chaser that is there first.
Point spot_by_moving_target(Simulation& sim, UnitIndex index, const Body& target) {
  const Unit& unit = sim.state.units[index];
  Goal goal = goal_of(sim, unit);
  goal.rect = {goal.rect.x0 + target.velocity.x, goal.rect.y0 + target.velocity.y,
               goal.rect.x1 + target.velocity.x, goal.rect.y1 + target.velocity.y};
  // This leaves room for two more rows of chasers.
  goal.range = std::max(share_of(goal.range, 1, 4), goal.range - pitch_of(unit) * 3);
  const Point entry = within_limits(goal.entry_from(unit.at()));
  const Offset heading = with_length(target.velocity, kOneCell);
  const Fixed reach = pitch_of(unit) * 4;
  if (distance_between(unit.at(), entry) > reach) return entry;
  std::vector<Rect>& rooms = sim.scratch.bodies;
  rooms.clear();
  bool is_followed = false;
  sim.neighbours.for_each_near(entry, reach * 2, [&](UnitIndex other_index) {
    const Unit& other = sim.state.units[other_index];
    if (other_index == index || !share_a_goal(unit, other) ||
        distance_between(other.at(), entry) > reach * 2)
      return;
    const Point next = other.at() + target.velocity;
    if (std::pair(goal.distance_left(other.at()), other_index) <
        std::pair(goal.distance_left(unit.at()), index))
      rooms.push_back(room_round(next, other, unit));
    is_followed =
        is_followed || (overlaps(unit.body, other.body, unit.radius()) &&
                        projection(offset_between(other.at(), unit.at()), heading) > unit.radius());
  });
  // One that has another on its heels moves up to the target's flank, to make room behind.
  const Point wanted = is_followed && projection(offset_between(unit.at(), target.position),
                                                 heading) > unit.radius() + target.radius
                           ? within_limits(unit.at() + offset_along(heading, pitch_of(unit)))
                           : unit.at();
  const Point closest = within_limits(goal.entry_from(wanted));
  if (!is_covered(rooms, closest) &&
      (wanted == unit.at() ||
       (goal.distance_left(wanted) > Fixed{} && has_short_cut(sim, unit.body, closest))))
    return closest;
  std::pair<std::int64_t, Point> best{INT64_MAX, entry};
  for_each_on_sides(grown(goal.rect, share_of(goal.range, 7, 10)), {}, share_of(reach, 1, 8), entry,
                    reach, [&](Point place) {
                      const std::int64_t cost = squared_distance(wanted, place);
                      if (cost < best.first && in_range(place) && !is_covered(rooms, place) &&
                          has_short_cut(sim, unit.body, place))
                        best = {cost, place};
                    });
  return best.second;
}

/// Whether a chaser that has arrived at a standing target has been pushed out of range, or has
/// settled further off and now finds a place free. It waits longer each time, since chasers could
/// otherwise push each other off their places for ever.
bool must_close_in(Simulation& sim, UnitIndex index) {
  Place& place = sim.state.units[index].place;
  const int doublings = std::max(place.closings - kTuning.eager_closings, 0);
  const bool is_due =
      sim.is_due(index, std::uint64_t{2} * kTuning.ticks_between_claims << doublings);
  const bool must =
      place.is_claimed ? doublings == 0 || is_due : is_due && has_free_place(sim, index);
  if (must && place.closings < kTuning.most_closings_counted) ++place.closings;
  return must;
}

}  // namespace

bool follow_target(Simulation& sim, UnitIndex index) {
  Unit& unit = sim.state.units[index];
  Destination& destination = unit.orders.destination;
  if (!sim.state.contains(destination.chased)) {
    if (unit.is_under_way()) sim.coming_events.push_back({unit.id});
    const GiveUpReason reason = unit.orders.reason;
    stop_unit(unit, Activity::idle);
    if (reason == GiveUpReason::no_room) {
      unit.orders.state = UnitState::gave_up;
      unit.orders.reason = reason;
    }
    return false;
  }
  const Body& target = sim.state.unit(destination.chased).body;
  const bool has_moved = destination.goal != target.position;
  destination.goal = destination.corner = target.position;
  if (has_moved) unit.place.closings = 0;
  const bool is_in_range = goal_of(sim, unit).is_reached_at(unit.at());
  // A chaser never arrives at a target that keeps moving, but the game must hear of it.
  if (is_in_range && has_moved && unit.is_under_way() && !unit.place.has_caught_up)
    sim.coming_events.push_back({unit.id});
  unit.place.has_caught_up =
      is_in_range && (has_moved || !unit.is_under_way() || unit.place.has_caught_up);
  const bool is_left_behind = has_moved ? unit.orders.state != UnitState::gave_up
                                        : unit.orders.state == UnitState::arrived && !is_in_range &&
                                              must_close_in(sim, index);
  if (!unit.is_under_way() && is_left_behind) {
    unit.orders.state = UnitState::moving;
    unit.place.is_claimed =
        !has_moved && unit.place.is_claimed && goal_of(sim, unit).is_reached_at(unit.place.spot);
    unit.corridor.needs_route = !has_moved;
  }
  if (!has_moved || !unit.is_under_way()) return unit.is_under_way();
  const Point spot = spot_by_moving_target(sim, index, target);
  unit.place.is_claimed = unit.place.is_goal_unreachable = unit.place.waits_for_one = false;
  if (can_retarget(sim, unit, spot) ||
      sim.is_due(index, std::uint64_t{2} * kTuning.ticks_between_claims))
    retarget(sim, unit, spot);
  // To keep pace with it is progress.
  if (unit.body.velocity != Offset{} || is_in_range) unit.progress.best_distance_left = kUnmeasured;
  return false;
}

}  // namespace hullwalk::detail
