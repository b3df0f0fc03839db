// What a unit does when it is asked for room: it steps aside, or backs off.

#include <utility>

#include "base/scramble.hpp"
#include "crowd/sweep.hpp"
#include "crowd/unit_move.hpp"

namespace hullwalk::detail {

constexpr Fixed kLaneMargin = cell_fraction(1, 32);

constexpr Offset main_axis_of(Offset way) {
  return magnitude(way.x) >= magnitude(way.y) ? Offset{way.x, {}} : Offset{{}, way.y};
}

// NOLINTBEGIN(misc-no-recursion): down to kMaxChainDepth.
void UnitMove::give_way(const YieldRequest& request) {
  if (std::exchange(intent_.was_asked, true) || intent_.has_moved || intent_.is_moving_others ||
      intent_.is_buried)
    return;
  intent_.is_moving_others = true;
  is_yielding_ = true;
  // An idle unit that has turned too often still keeps nobody waiting for long.
  if (request.is_desperate && !request.priority.is_idle && !request.is_forwarded &&
      !unit_.is_walking()) {
    constexpr auto kMost = static_cast<std::uint8_t>(kTuning.ticks_to_settle);
    unit_.contact.reversal_cooldown = std::min(unit_.contact.reversal_cooldown, kMost);
    unit_.progress.refusing_ticks = std::min<std::uint16_t>(unit_.progress.refusing_ticks, kMost);
  }
  const bool has_yielded = parts_while_yielding(request) || makes_room(request);
  intent_.is_moving_others = false;
  if (has_yielded) note_yielding(request);
}

/// Units that lie on each other would otherwise be pushed along as one.
bool UnitMove::parts_while_yielding(const YieldRequest& request) {
  if (!intent_.is_parting) return false;
  if (dot(intent_.step, request.heading) > 0 && yield_by(request, intent_.step)) return true;
  // Each has a slant of its own, of up to 45 degrees.
  const auto slant = static_cast<std::int64_t>(scrambled(index_) % 33) - 16;
  return yield_by(request,
                  with_length(request.heading + scaled(perp_right(request.heading), slant, 16),
                              top_speed_of(sim_, body_)));
}

bool UnitMove::makes_room(const YieldRequest& request) {
  const Offset right = perp_right(request.heading);
  const Fixed width =
      lane_width(request.heading, request.asker->radius + body_.radius) + kLaneMargin;
  const Fixed aside = projection(offset_between(request.asker->position, body_.position), right);
  const Offset near_side = along_side_of(
      *request.asker, offset_along(right, (aside >= Fixed{} ? width : -width) - aside));
  const Offset far_side = along_side_of(
      *request.asker, offset_along(right, (aside >= Fixed{} ? -width : width) - aside));
  // Those behind the first make room in its direction, so that a row moves as one.
  // Those that are met head on all keep right, so that a lane opens. They push nobody aside for
  // that, since the next to come by would push that one back.
  const bool is_head_on = unit_.is_walking() && !unit_.is_worker_with_room() &&
                          projection(intent_.heading, request.heading) * 2 < -kOneCell;
  const Offset own_side = dot(near_side, perp_right(intent_.heading)) > 0 ? near_side : far_side;
  const Offset other_side = own_side == near_side ? far_side : near_side;
  const bool may_retreat = request.is_desperate || request.priority.stream == unit_.orders.stream ||
                           !stands_its_ground(request, right);
  const auto steps_freely = [&](Offset way) {
    if (blockers_of(way).empty()) return sidestep(request, way);
    // A way that slants a little would lead into the comrade behind it. A large group does better
    // to back off as one.
    const Offset along = main_axis_of(way);
    if (unit_.is_in_a_large_group() || length_squared(along) * 4 < length_squared(way) * 3)
      return false;
    way = with_length(along, length_of(way));
    return blockers_of(way).empty() && sidestep(request, way);
  };
  if (is_head_on &&
      (steps_freely(own_side) ||
       ((has_been_driven_far() || !is_clear_of_obstacles(own_side) || is_in_the_open(right)) &&
        steps_freely(other_side)) ||
       (may_retreat && retreat(request))))
    return true;
  if (request.is_forwarded) return retreat(request) || sidestep(request, near_side);
  return sidestep(request, near_side) || sidestep(request, far_side) ||
         (may_retreat && retreat(request));
}

/// Units in a jam would otherwise push each other to and fro.
bool UnitMove::is_needless_turn(const YieldRequest& request, Offset step) const {
  if (!unit_.is_walking())
    return unit_.contact.reversals > 0 && dot(step, last_move()) < 0 &&
           !has_room_to_push(sim_, index_, with_length(step, share_of(body_.radius, 3, 2)));
  // To turn toward its own goal is not needless. In bumping mode it first stands a while, since it
  // would otherwise cut in before a stream that cannot steer round it.
  const bool may_go_on =
      !is_bumping_mode() || unit_.contact.still_ticks >= kTuning.ticks_before_asking;
  if (request.is_urgent() ||
      (may_go_on && projection(direction_of(step), intent_.heading) * 4 > kOneCell * 3))
    return false;

  const Fixed along = projection(direction_of(step), request.first_heading);
  return dot(step, last_move()) < 0 && along * 2 < kOneCell &&
         (request.is_forwarded || unit_.contact.deferring_ticks > 0);
}

/// Takes the step for the asker's sake, and asks those that are in its way.
bool UnitMove::yield_by(const YieldRequest& request, Offset step) {
  step = eased(step);
  if (!may_take(step) || is_needless_turn(request, step) || !is_clear_of_obstacles(step))
    return false;
  const Blockers blockers = blockers_of(step);
  const auto would_yield = [&](UnitIndex index) {
    return unit(index).would_give_way_to(unit_) && !sim_.intents[index].is_moving_others &&
           (request.priority < sim_.priority_of(index) || !unit(index).is_walking());
  };
  if (depth_ < kMaxChainDepth && std::all_of(blockers.begin(), blockers.end(), would_yield)) {
    for (const UnitIndex index : blockers) {
      UnitMove(sim_, index, depth_ + 1)
          .give_way({request.priority, &body_, direction_of(step), request.first_heading, true,
                     request.is_desperate});
      if (!sim_.intents[index].has_moved) break;
    }
  }
  return take(free_part(step));
}

/// Along the direction, or failing that along its axes.
bool UnitMove::yield_toward(const YieldRequest& request, Offset direction, Fixed length) {
  const Offset greater = main_axis_of(direction);
  const Offset lesser = direction - greater;
  if (yield_by(request, with_length(direction, length))) return true;
  return lesser != Offset{} &&
         (yield_by(request, with_length(greater, length)) ||
          (request.is_retreat && yield_by(request, with_length(lesser, length))));
}

/// Units are squares, so a way out of a slanting lane may lead into the asker. It is then turned
/// to run along the asker's side.
Offset UnitMove::along_side_of(const Body& asker, Offset way) const {
  if (!runs_into(body_, way, asker)) return way;
  const Offset apart = offset_between(asker.position, body_.position);
  const Offset along =
      magnitude(apart.x) >= magnitude(apart.y) ? Offset{{}, way.y} : Offset{way.x, {}};
  return length_squared(along) * 4 < length_squared(way) ? way : with_length(along, length_of(way));
}

/// Only to a side that has room for all of the way out of the lane.
bool UnitMove::sidestep(const YieldRequest& request, Offset way) {
  // In an exact fit, it does without the margin.
  if (length_of(way) > kLaneMargin && !is_clear_of_obstacles(way))
    way = with_length(way, length_of(way) - kLaneMargin);
  way = eased(way);
  const bool turns_back =
      dot(way, last_move()) < 0 && body_.velocity != Offset{} && unit_.contact.deferring_ticks > 0;
  return !turns_back && is_clear_of_obstacles(way) &&
         yield_toward(request, way, std::min(length_of(way), top_speed_of(sim_, body_)));
}

bool UnitMove::has_been_driven_far() const {
  return unit_.progress.distance_given > kTuning.longest_retreat_in_the_open;
}

/// Whether it could move so far from side to side.
bool UnitMove::has_room_across(Offset right, Fixed room) const {
  const GrownWorld<Fixed> obstacles = sim_.obstacles_for(body_);
  return free_distance(obstacles, body_.position, right, room) +
             free_distance(obstacles, body_.position, -right, room) >=
         room;
}

bool UnitMove::is_in_the_open(Offset right) const {
  return has_room_across(right, body_.radius * kTuning.radii_of_open_ground);
}

/// Whether another unit nearby is going its way.
bool UnitMove::has_company(Fixed reach) const {
  bool has = false;
  sim_.neighbours.for_each_near(body_.position, reach + body_.radius, [&](UnitIndex index) {
    has = has || (index != index_ && overlaps(body_, unit(index).body, reach) &&
                  dot(sim_.intents[index].heading, intent_.heading) > 0);
  });
  return has;
}

/// Otherwise a few units could sweep it along for all of their way.
bool UnitMove::stands_its_ground(const YieldRequest& request, Offset right) const {
  if (!unit_.is_walking()) return false;
  const Fixed lane = request.asker->radius * 2;
  if (intent_.is_in_own_lane && !request.is_urgent() &&
      free_distance(sim_.obstacles_for(body_), body_.position, -perp_right(intent_.heading),
                    lane) == lane)
    return true;
  if ((unit_.is_worker_with_room() || has_been_driven_far()) && is_in_the_open(right))
    return !request.is_urgent();
  const Fixed given = unit_.progress.distance_given;
  const Fixed least = body_.radius * kTuning.radii_of_retreat_beside_a_lane;
  // For a single unit the others can open a lane. For a group they seldom can.
  const bool is_spent = !request.is_urgent() &&
                        given > least * 2 + unit_.orders.longest_retreat - kTuning.longest_retreat;
  if (given <= least || (!is_spent && has_company(least))) return false;
  return has_room_across(right, request.asker->radius * 2);
}

/// The shortest way to a side from which it could back off past what is behind it; zero if that is
/// far.
Offset UnitMove::way_round_obstacle(Offset heading) const {
  constexpr int kMostHalfRadii = 6;
  const Offset back = with_length(main_axis_of(heading), body_.radius * 2);
  for (std::int64_t halves = 1; halves <= kMostHalfRadii; ++halves) {
    for (const int side : {1, -1}) {
      const Offset way = scaled(perp_right(back), side * halves, 4);
      Body there = body_;
      there.position = body_.position + way;
      if (is_clear_of_obstacles(way) && sim_.can_move_to(there, there.position + back)) return way;
    }
  }
  return {};
}

bool UnitMove::retreat(YieldRequest request) {
  // Two that can never pass would otherwise drive each other up and down a passage.
  const bool begins_again = dot(request.heading, last_move()) < 0;
  const Fixed longest = unit_.orders.longest_retreat;
  if (unit_.is_walking() &&
      unit_.progress.distance_given >= (begins_again ? share_of(longest, 1, 3) : longest))
    return false;
  request.is_retreat = true;
  const Fixed speed =
      std::min({top_speed_of(sim_, body_), kTuning.retreat_speed, request.asker->speed});
  if (yield_toward(request, request.heading, speed)) return true;
  return request.is_urgent() && !is_clear_of_obstacles(with_length(request.heading, speed)) &&
         yield_by(request, clamp_length(way_round_obstacle(request.heading), speed));
}

void UnitMove::note_yielding(const YieldRequest& request) {
  if (!unit_.is_walking()) return;
  reconsider_detour(unit_);
  unit_.contact.deferring_ticks = request.priority.stream == unit_.orders.stream
                                      ? kTuning.ticks_of_pausing
                                      : kTuning.ticks_of_deferring;
  Progress& progress = unit_.progress;
  // To be swept along across its way counts toward the limit, though it loses no ground by it.
  const Fixed most = std::max(unit_.orders.longest_retreat - progress.distance_given, Fixed{});
  const Fixed lost = std::clamp(-projection(body_.velocity, intent_.heading), Fixed{}, most);
  const bool is_swept = request.priority.stream != unit_.orders.stream && !request.is_forwarded;
  progress.distance_given +=
      is_swept ? std::clamp(projection(body_.velocity, request.heading), lost, most) : lost;
  progress.distance_owed += lost;
  if (progress.best_distance_left != kUnmeasured) progress.best_distance_left += lost.raw();
}
// NOLINTEND(misc-no-recursion)

}  // namespace hullwalk::detail
