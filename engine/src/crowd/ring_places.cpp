// Places round a rectangle, within a range, or against another unit. A unit claims one as it comes
// close, since workers come and go, and waits at a distance if all are taken.

#include <algorithm>

#include "base/slots.hpp"
#include "crowd/stages.hpp"
#include "hullwalk/queries.hpp"

namespace hullwalk::detail {
namespace {

constexpr std::uint64_t kTicksBetweenClaims = 8;
/// A worker heeds only the claims of units that are this close to their places.
constexpr Fixed kImminentWay = Fixed::from_int(2);

/// Visits evenly spaced places on the sides of a rectangle, from `inset` past each corner on, as
/// far as they are within reach of a point.
void for_each_on_sides(const Rect& ring, Fixed inset, Fixed pitch, Point near, Fixed reach,
                       const auto& visit) {
  const std::array<Point, 4> corners{
      {{ring.x0, ring.y0}, {ring.x1, ring.y0}, {ring.x1, ring.y1}, {ring.x0, ring.y1}}};
  for (std::size_t side = 0; side < corners.size(); ++side) {
    const Offset whole = offset_between(corners[side], corners[(side + 1) % 4]);
    const Offset heading = with_length(whole, kOneCell);
    const Fixed length = chebyshev_length(whole) - inset * 2;
    const std::int64_t gaps = length.raw() / pitch.raw();
    const Point first = corners[side] + offset_along(heading, gaps == 0 && inset > Fixed{}
                                                                  ? inset + share_of(length, 1, 2)
                                                                  : inset);
    const std::int64_t closest =
        gaps == 0 ? 0
                  : projection(offset_between(first, near), heading).raw() * gaps / length.raw();
    const std::int64_t spread = reach.raw() / pitch.raw();
    for (std::int64_t i = std::max<std::int64_t>(closest - spread, 0);
         i <= std::min(closest + spread, gaps); ++i)
      visit(first + offset_along(heading, share_of(length, i, std::max<std::int64_t>(gaps, 1))));
  }
}

Fixed pitch_of(const Unit& unit) { return unit.radius() * 2 + cell_fraction(1, 16); }

bool heads_for_a_ring(const Unit& unit) {
  return unit.is_walking() && !unit.orders.destination.is_point();
}

/// A unit that was sent to a ring alone. Such units come and go, so they take what room there is
/// now, where a group plans its places from afar.
bool is_worker(const Unit& unit) {
  return unit.orders.unit_count == 1 && !unit.orders.destination.is_chase();
}

bool share_a_goal(const Unit& a, const Unit& b) {
  const Destination& ours = a.orders.destination;
  const Destination& theirs = b.orders.destination;
  return a.body.team == b.body.team &&
         (ours.is_chase() ? ours.chased == theirs.chased && ours.range == theirs.range
                          : ours == theirs);
}

/// Where another unit keeps this one from standing. A claim counts only if its holder is less than
/// `head_start` further from it than this unit, since the first to come is served first.
std::optional<Rect> room_taken_by(const Unit& other, const Unit& unit, Fixed head_start) {
  // An idle unit that has been pushed off its place will return to it.
  const bool is_bound_for_its_spot =
      other.is_walking() || (!other.is_busy() && share_a_goal(unit, other));
  const Point centre = is_bound_for_its_spot ? other.place.spot : other.at();
  const auto is_there_first = [&] {
    const Fixed way = distance_between(other.at(), centre);
    return way < distance_between(unit.at(), centre) + head_start &&
           (way <= kImminentWay || !is_worker(unit));
  };
  if (other.is_walking() &&
      !(heads_for_a_ring(other) && other.place.is_claimed && is_there_first()))
    return std::nullopt;
  return grown(bounding_rect(centre, centre), other.radius() + unit.radius());
}

bool covers(const Rect& room, Point place) {
  return room.x0 < place.x && place.x < room.x1 && room.y0 < place.y && place.y < room.y1;
}

bool is_covered(const std::vector<Rect>& rooms, Point place) {
  return std::any_of(rooms.begin(), rooms.end(),
                     [&](const Rect& room) { return covers(room, place); });
}

/// Finds the closest free place. When many come at once, it leaves the closer ones to those behind,
/// since the last could not get round the first.
class RingClaim {
 public:
  RingClaim(Simulation& sim, UnitIndex index, const Goal& goal)
      : sim_(sim),
        unit_(sim.state.units[index]),
        goal_(goal),
        entry_(goal.entry_from(unit_.at())),
        pitch_(pitch_of(unit_)),
        reach_(kTuning.claiming_distance + unit_.radius() * 8) {
    const Fixed sight =
        reach_ + (is_worker(unit_) ? kImminentWay * 2 : kTuning.claiming_distance * 2);
    sim.scratch.bodies.clear();
    sim.neighbours.for_each_near(entry_, sight, [&](UnitIndex other_index) {
      const Unit& other = sim.state.units[other_index];
      if (other_index == index || distance_between(other.at(), entry_) > sight) return;
      if (comes_behind(other)) wanted_ = std::min(wanted_ + 1, closest_.size());
      if (const std::optional<Rect> room = room_taken_by(other, unit_, pitch_))
        sim.scratch.bodies.push_back(*room);
    });
  }

  std::optional<Point> find() {
    if (goal_.range > pitch_ * 2) {
      wanted_ = 1;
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
    if (found_ > 0 && !is_chase) return closest_[0].place;
    if (is_worker(unit_))
      for_each_on_sides(grown(goal_.rect, goal_.range), {}, share_of(pitch_, 1, 4), entry_, reach_,
                        [&](Point place) { consider(goal_.entry_from(place)); });
    for_each_on_sides(grown(goal_.rect, has_corners ? offset : goal_.range),
                      has_corners ? Fixed{} : goal_.range, pitch_, entry_, reach_,
                      [&](Point place) { consider(place); });
    // In a tight place, the end of its route may be all that is in range.
    if (found_ == 0) consider(unit_.place.spot);
    return found_ == 0 ? std::nullopt : std::optional(closest_[found_ - 1].place);
  }

 private:
  struct Candidate {
    std::int64_t cost = 0;
    Point place{};
  };

  bool comes_behind(const Unit& other) const {
    return other.is_walking() && !other.place.is_claimed && !unit_.place.is_claimed &&
           !unit_.place.waits_for_one && share_a_goal(unit_, other) &&
           (other.orders.number == unit_.orders.number || unit_.orders.destination.is_chase());
  }

  void consider(Point place) {
    const std::int64_t cost = squared_distance(unit_.at(), place);
    if ((found_ == wanted_ && cost >= closest_[found_ - 1].cost) || !in_range(place) ||
        !goal_.is_reached_at(place) || distance_between(place, entry_) > reach_ ||
        is_covered(sim_.scratch.bodies, place) || !sim_.fits(unit_.body, place) ||
        !*is_reachable(sim_.world, query_from(unit_.body, place)))
      return;
    std::size_t rank = found_ < wanted_ ? found_++ : found_ - 1;
    for (; rank > 0 && closest_[rank - 1].cost > cost; --rank) closest_[rank] = closest_[rank - 1];
    closest_[rank] = {cost, place};
  }

  Simulation& sim_;
  const Unit& unit_;
  Goal goal_;
  Point entry_;
  Fixed pitch_;
  Fixed reach_;
  /// The first `found_` of the `wanted_` closest places, in order.
  std::array<Candidate, 32> closest_{};
  std::size_t wanted_ = 1;
  std::size_t found_ = 0;
};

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
      rooms.push_back(grown(bounding_rect(next, next), other.radius() + unit.radius()));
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
/// settled further off and now finds a place free.
bool must_close_in(Simulation& sim, UnitIndex index) {
  const Unit& unit = sim.state.units[index];
  return unit.place.is_claimed || ((sim.state.ticks + index) % (2 * kTicksBetweenClaims) == 0 &&
                                   RingClaim(sim, index, goal_of(sim, unit)).find());
}

/// Keeps a chaser's order in step with its target. Returns false if that leaves nothing to claim.
bool follow_target(Simulation& sim, UnitIndex index) {
  Unit& unit = sim.state.units[index];
  Destination& destination = unit.orders.destination;
  if (!is_live(sim.state.units, destination.chased)) {
    if (unit.is_under_way()) sim.coming_events.push_back({{index, unit.generation}});
    stop_unit(unit, Activity::idle);
    return false;
  }
  const Body& target = sim.state.units[destination.chased.slot].body;
  const bool has_moved = destination.goal != target.position;
  destination.goal = destination.corner = target.position;
  const bool is_in_range = goal_of(sim, unit).is_reached_at(unit.at());
  // A chaser never arrives at a target that keeps moving, but the game must hear of it.
  if (is_in_range && has_moved && unit.is_under_way() && !unit.place.has_caught_up)
    sim.coming_events.push_back({{index, unit.generation}});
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
  if (can_retarget(sim, unit, spot) || (sim.state.ticks + index) % (2 * kTicksBetweenClaims) == 0)
    retarget(sim, unit, spot);
  // To keep pace with it is progress.
  if (unit.body.velocity != Offset{} || is_in_range) unit.progress.best_distance_left = kUnmeasured;
  return false;
}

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
  const std::optional<Point> place = RingClaim(sim, index, goal).find();
  const bool had_one = std::exchange(unit.place.is_claimed, place.has_value());
  unit.place.waits_for_one = !place;
  if (!place) return;
  retarget(sim, unit, *place);
  if (!had_one || unit.corridor.needs_route) unit.progress.best_distance_left = kUnmeasured;
}

/// A worker takes a closer place that another has just left.
void look_for_closer_place(Simulation& sim, UnitIndex index, const Goal& goal) {
  Unit& unit = sim.state.units[index];
  const Fixed way = distance_between(unit.at(), unit.place.spot) - unit.radius();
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
  if (contact.right_of_way <= 1) contact.right_of_way = is_leaving_a_goal(sim, unit) ? 1 : 0;
  // It would wait for ever for all others to pass, so it does that only in a jam.
  if (unit.progress.stalled_ticks < 2 * kTuning.ticks_to_settle) contact.deferring_ticks = 0;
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
  if (!destination.is_chase() || !is_live(sim.state.units, destination.chased))
    return {rect, destination.range};
  const Rect room = grown(rect, unit.radius() + sim.state.units[destination.chased.slot].radius());
  return {bounding_rect(within_limits({room.x0, room.y0}), within_limits({room.x1, room.y1})),
          destination.range};
}

void update_ring_place(Simulation& sim, UnitIndex index) {
  Unit& unit = sim.state.units[index];
  const Destination& destination = unit.orders.destination;
  if (destination.is_point() ||
      (destination.is_chase() ? !follow_target(sim, index) : !unit.is_walking()) ||
      unit.place.is_goal_unreachable || unit.corridor.needs_route ||
      (is_worker(unit) && keep_worker_going(sim, unit)))
    return;
  const std::uint64_t phase = (sim.state.ticks + index) % kTicksBetweenClaims;
  if (phase % 2 == 1 && unit.place.is_claimed && !is_worker(unit)) uncross_ways(sim, index);
  if (phase % (is_worker(unit) ? kTicksBetweenClaims / 2 : kTicksBetweenClaims) != 0) return;
  const Goal goal = goal_of(sim, unit);
  const Fixed claiming_distance = kTuning.claiming_distance + unit.body.speed * kTicksBetweenClaims;
  if (!unit.place.is_claimed && unit.corridor.distance_left > claiming_distance.raw()) {
    head_for_closest_side(sim, unit, goal);
  } else if (!unit.place.is_claimed || has_lost_its_place(sim, index)) {
    claim_place(sim, index, goal);
  } else if (is_worker(unit)) {
    look_for_closer_place(sim, index, goal);
  }
}

}  // namespace hullwalk::detail
