// Places round a rectangle, within a range, or against another unit. A unit claims one as it comes
// close, since workers come and go, and waits at a distance if all are taken.

#include <algorithm>

#include "base/least_few.hpp"
#include "crowd/ring.hpp"
#include "crowd/stages.hpp"
#include "crowd/sweep.hpp"
#include "hullwalk/queries.hpp"

namespace hullwalk::detail {
namespace {

bool heads_for_a_ring(const Unit& unit) {
  return unit.is_walking() && !unit.orders.destination.is_point();
}

/// Where another unit keeps this one from standing. A claim counts only if its holder is less than
/// `head_start` further from it than this unit, since the first to come is served first.
std::optional<Rect> room_taken_by(const Unit& other, const Unit& unit, Fixed head_start) {
  // An idle unit that has been pushed off its place will return to it.
  const bool is_bound_for_its_spot =
      other.is_walking() || (!other.is_busy() && share_a_goal(unit, other));
  const Point centre = is_bound_for_its_spot ? other.place.spot : other.at();
  if (!other.is_walking()) return room_round(centre, other, unit);
  if (unit.is_worker() && other.contact.still_ticks > 0) return room_round(other.at(), other, unit);
  if (heads_for_a_ring(other) && other.place.is_claimed &&
      distance_between(other.at(), centre) < distance_between(unit.at(), centre) + head_start)
    return room_round(centre, other, unit);
  return std::nullopt;
}

/// It has no business there, and would make room.
bool is_idler_to(const Unit& other, const Unit& unit) {
  return !other.is_walking() && other.would_give_way_to(unit) &&
         (!share_a_goal(unit, other) || other.orders.state == UnitState::gave_up);
}

/// Finds the closest free place. When many come at once, it leaves the closer ones to those behind,
/// since the last could not get round the first.
class RingClaim {
 public:
  RingClaim(Simulation& sim, UnitIndex index, const Goal& goal, bool ousts_idlers = false)
      : sim_(sim),
        unit_(sim.state.units[index]),
        goal_(goal),
        entry_(goal.entry_from(unit_.at())),
        pitch_(pitch_of(unit_)),
        reach_(kTuning.claiming_distance + unit_.radius() * 8) {
    const Fixed sight = reach_ + kTuning.claiming_distance * (unit_.is_worker() ? 1 : 2);
    std::size_t wanted = 1;
    sim.scratch.bodies.clear();
    sim.neighbours.for_each_near(entry_, sight, [&](UnitIndex other_index) {
      const Unit& other = sim.state.units[other_index];
      if (other_index == index || distance_between(other.at(), entry_) > sight) return;
      if (comes_behind(other)) ++wanted;
      if (ousts_idlers && is_idler_to(other, unit_)) return;
      if (const std::optional<Rect> room = room_taken_by(other, unit_, pitch_))
        sim.scratch.bodies.push_back(*room);
    });
    closest_.limit_to(is_for_archers() ? 1 : wanted);
  }

  std::optional<Point> find() {
    if (is_for_archers()) {
      // Archers spread along the edge of their range, and get no closer than they must.
      constexpr std::int32_t kPlacesToEachSide = 12;
      const Offset across =
          perp_right(with_length(offset_between(unit_.at(), entry_), pitch_ + unit_.radius()));
      for (std::int32_t i = -kPlacesToEachSide; i <= kPlacesToEachSide; ++i)
        consider(goal_.entry_from(within_limits(unit_.at() + scaled(across, i, 1))));
    }
    const bool is_chase = unit_.orders.destination.is_chase();
    // The corners of this ring are just within range.
    const Fixed offset = share_of(goal_.range, 7, 10);
    const bool has_corners = offset >= unit_.radius() || is_chase || goal_.range == Fixed{};
    if (!closest_.empty() && !is_chase) return closest_.back().place;
    if (unit_.is_worker())
      for_each_on_sides(grown(goal_.rect, goal_.range), {}, share_of(pitch_, 1, 8), entry_, reach_,
                        [&](Point place) { consider(goal_.entry_from(place)); });
    for_each_on_sides(grown(goal_.rect, has_corners ? offset : goal_.range),
                      has_corners ? Fixed{} : goal_.range, pitch_, entry_, reach_,
                      [&](Point place) { consider(place); });
    // In a tight place, the end of its route may be all that is in range.
    if (closest_.empty()) consider(unit_.place.spot);
    return closest_.empty() ? std::nullopt : std::optional(closest_.back().place);
  }

 private:
  struct Candidate {
    std::int64_t cost = 0;
    Point place{};

    bool operator<(const Candidate& other) const { return cost < other.cost; }
  };

  bool is_for_archers() const { return goal_.range > pitch_ * 2; }

  bool comes_behind(const Unit& other) const {
    return other.is_walking() && !other.place.is_claimed && !unit_.place.is_claimed &&
           !unit_.place.waits_for_one && share_a_goal(unit_, other) &&
           (other.orders.number == unit_.orders.number || unit_.orders.destination.is_chase());
  }

  bool is_behind_another(Point place) const {
    const std::vector<Rect>& rooms = sim_.scratch.bodies;
    return std::any_of(rooms.begin(), rooms.end(), [&](const Rect& room) {
      const Fixed half = share_of(room.x1 - room.x0, 1, 2);
      return sweeps_into(offset_between(unit_.at(), place),
                         offset_between(unit_.at(), {room.x0 + half, room.y0 + half}),
                         share_of(half, 5, 6));
    });
  }

  void consider(Point place) {
    Candidate candidate{squared_distance(unit_.at(), place), place};
    if (!closest_.would_keep(candidate) || !in_range(place) || !goal_.is_reached_at(place) ||
        distance_between(place, entry_) > reach_ || is_covered(sim_.scratch.bodies, place))
      return;
    if (unit_.is_worker() && is_behind_another(place)) {
      const Fixed way = distance_between(unit_.at(), place) + kTuning.way_round_a_unit;
      candidate.cost = Number<Fixed>::times(way, way);
    }
    if (closest_.would_keep(candidate) && sim_.fits(unit_.body, place) &&
        *is_reachable(sim_.world, query_from(unit_.body, place)))
      closest_.add(candidate);
  }

  Simulation& sim_;
  const Unit& unit_;
  Goal goal_;
  Point entry_;
  Fixed pitch_;
  Fixed reach_;
  LeastFew<Candidate, 32> closest_;
};

/// Whether another unit stands on the spot, or has claimed it from closer by.
bool has_lost_its_place(const Simulation& sim, UnitIndex index) {
  const Unit& unit = sim.state.units[index];
  const Fixed reach = std::min(distance_between(unit.at(), unit.place.spot), kTuning.sight);
  bool is_taken = false;
  sim.neighbours.for_each_near(unit.place.spot, reach + unit.radius(), [&](UnitIndex other_index) {
    const Unit& other = sim.state.units[other_index];
    if (other_index == index || chebyshev_length(offset_between(other.at(), unit.place.spot)) >
                                    reach + unit.radius() + other.radius())
      return;
    const std::optional<Rect> room = room_taken_by(other, unit, {});
    is_taken = is_taken || (room && covers(*room, unit.place.spot));
  });
  return is_taken;
}

/// Half of what a swap adds to the squares of their ways. At a corner that is nothing, yet the unit
/// that stands there must move on if the other is to get past.
std::int64_t cost_of_swap(const Unit& unit, const Unit& other) {
  const bool is_in_the_way =
      !other.is_walking() && unit.contact.blocked_ticks > 0 &&
      squared_distance(other.at(), unit.place.spot) < squared_distance(unit.at(), unit.place.spot);
  return dot(offset_between(unit.at(), other.at()),
             offset_between(unit.place.spot, other.place.spot)) -
         (is_in_the_way ? Number<Fixed>::times(unit.radius() * 2, unit.radius()) : 0);
}

/// Two whose ways to their places cross change places.
void uncross_ways(Simulation& sim, UnitIndex index) {
  Unit& unit = sim.state.units[index];
  const Fixed reach = pitch_of(unit) * 4;
  // A swap that gains less is not worth the turn.
  std::pair<std::int64_t, UnitIndex> best{-Number<Fixed>::times(unit.radius(), unit.radius()),
                                          index};
  sim.neighbours.for_each_near(unit.at(), reach + unit.radius(), [&](UnitIndex other_index) {
    const Unit& other = sim.state.units[other_index];
    // A chaser that has arrived moves along for one that it is in the way of.
    const bool may_move = other.is_walking() || (other.orders.destination.is_chase() &&
                                                 other.orders.state == UnitState::arrived &&
                                                 overlaps(unit.body, other.body, unit.radius()));
    if (may_move && other.place.is_claimed && !other.corridor.needs_route &&
        other.radius() == unit.radius() && other.body.movement == unit.body.movement &&
        share_a_goal(unit, other) && overlaps(unit.body, other.body, reach))
      best = std::min(best, {cost_of_swap(unit, other), other_index});
  });
  Unit& other = sim.state.units[best.second];
  const Point ours = unit.place.spot;
  const Point theirs = other.place.spot;
  if (&other == &unit || !has_short_cut(sim, unit.body, other.at())) return;
  retarget(sim, unit, theirs);
  if (!other.is_walking()) {
    other.orders.state = UnitState::moving;
    other.corridor.needs_route = true;
  }
  retarget(sim, other, ours);
}

/// A long route may end anywhere on the edge of the goal, however far along it.
void head_for_closest_side(Simulation& sim, Unit& unit, const Goal& goal) {
  const Point entry = within_limits(goal.entry_from(unit.at()));
  if (unit.corridor.path.next + 1 >= unit.corridor.path.points.size() &&
      goal.distance_left(unit.at()).raw() + cell_fraction(1, 16).raw() <
          unit.corridor.distance_left &&
      goal.is_reached_at(entry) && can_retarget(sim, unit, entry))
    retarget(sim, unit, entry);
}

void claim_place(Simulation& sim, UnitIndex index, const Goal& goal) {
  Unit& unit = sim.state.units[index];
  std::optional<Point> place = RingClaim(sim, index, goal).find();
  if (!place) place = RingClaim(sim, index, goal, true).find();
  const bool had_one = std::exchange(unit.place.is_claimed, place.has_value());
  unit.place.waits_for_one = !place;
  if (!place) return;
  retarget(sim, unit, *place);
  if (!had_one || unit.corridor.needs_route) unit.progress.best_distance_left = kUnmeasured;
}

/// A worker takes a closer place that another has just left.
void look_for_closer_place(Simulation& sim, UnitIndex index, const Goal& goal) {
  Unit& unit = sim.state.units[index];
  const Fixed way = distance_between(unit.at(), unit.place.spot) - cell_fraction(1, 16);
  if (way <= goal.distance_left(unit.at())) return;
  const std::optional<Point> place = RingClaim(sim, index, goal).find();
  if (place && distance_between(unit.at(), *place) < way && has_short_cut(sim, unit.body, *place))
    retarget(sim, unit, *place);
}

/// Whether the unit is on its way from a goal that a friend beside it is heading for.
bool is_leaving_a_goal(const Simulation& sim, const Unit& unit) {
  const Fixed near = std::min(goal_of(sim, unit).distance_left(unit.at()), Fixed::from_int(5));
  bool is_leaving = false;
  sim.neighbours.for_each_near(
      unit.at(), unit.radius() + kTuning.deferring_distance, [&](UnitIndex other_index) {
        const Unit& other = sim.state.units[other_index];
        is_leaving = is_leaving || (heads_for_a_ring(other) && other.body.team == unit.body.team &&
                                    overlaps(unit.body, other.body, kTuning.deferring_distance) &&
                                    goal_of(sim, other).distance_left(unit.at()) < near);
      });
  return is_leaving;
}

/// Workers cross each other's ways all the time, so they need rules of their own. Returns true if
/// this one has come within range, and so takes the place where it is.
bool keep_worker_going(Simulation& sim, Unit& unit) {
  Contacts& contact = unit.contact;
  // Those that come would hem in one that leaves. It has the lowest right of way that there is.
  if (contact.right_of_way <= kRightOfWayToLeave)
    contact.right_of_way = is_leaving_a_goal(sim, unit) ? kRightOfWayToLeave : 0;
  if (unit.is_worker_with_room()) contact.deferring_ticks = 0;
  if (!goal_of(sim, unit).is_reached_at(unit.at())) return false;
  unit.place.is_claimed = true;
  unit.place.waits_for_one = false;
  retarget(sim, unit, unit.at());
  return true;
}

}  // namespace

Goal goal_of(const Simulation& sim, const Unit& unit) {
  const Destination& destination = unit.orders.destination;
  const Rect rect = bounding_rect(destination.goal, destination.corner);
  if (!destination.is_chase() || !sim.state.contains(destination.chased))
    return {rect, destination.range};
  const Rect room = grown(rect, unit.radius() + sim.state.unit(destination.chased).radius());
  return {bounding_rect(within_limits({room.x0, room.y0}), within_limits({room.x1, room.y1})),
          destination.range};
}

bool has_free_place(Simulation& sim, UnitIndex index) {
  return RingClaim(sim, index, goal_of(sim, sim.state.units[index])).find().has_value();
}

void update_ring_place(Simulation& sim, UnitIndex index) {
  Unit& unit = sim.state.units[index];
  const Destination& destination = unit.orders.destination;
  if (destination.is_point() ||
      (destination.is_chase() ? !follow_target(sim, index) : !unit.is_walking()) ||
      unit.place.is_goal_unreachable || unit.corridor.needs_route ||
      (unit.is_worker() && keep_worker_going(sim, unit)))
    return;
  if (sim.is_due(index + 1, 2) && unit.place.is_claimed && !unit.is_worker())
    uncross_ways(sim, index);
  if (!sim.is_due(index, unit.is_worker() ? kTuning.ticks_between_claims_of_workers
                                          : kTuning.ticks_between_claims))
    return;
  const Goal goal = goal_of(sim, unit);
  const Fixed claiming_distance =
      kTuning.claiming_distance + unit.body.speed * kTuning.ticks_between_claims;
  if (!unit.place.is_claimed && unit.corridor.distance_left > claiming_distance.raw()) {
    head_for_closest_side(sim, unit, goal);
  } else if (!unit.place.is_claimed || !goal.is_reached_at(unit.place.spot) ||
             has_lost_its_place(sim, index)) {
    claim_place(sim, index, goal);
  } else if (unit.is_worker()) {
    look_for_closer_place(sim, index, goal);
  }
}

}  // namespace hullwalk::detail
