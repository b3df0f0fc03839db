#pragma once

// A unit, as the parts that each stage of a tick keeps for itself.

#include <compare>
#include <cstdint>
#include <vector>

#include "crowd/tuning.hpp"
#include "geometry/goal.hpp"
#include "geometry/offset.hpp"
#include "geometry/polyline.hpp"
#include "hullwalk/crowd.hpp"
#include "hullwalk/route.hpp"

namespace hullwalk::detail {

using UnitIndex = std::uint32_t;

/// This is longer than any route, so that the first measurement counts as progress.
inline constexpr ArcLength kUnmeasured = ArcLength{1} << 60;

inline constexpr Fixed kLongestRetreat = Fixed::from_int(1024);

/// A unit goes round one that is much slower, and queues behind any other.
constexpr bool is_much_slower(Fixed theirs, Fixed ours) { return theirs * 4 < ours * 3; }

/// What a unit is, and where.
struct Body : UnitOptions {
  /// Its previous position, which tells its side of a pinch.
  Point came_from{};
  /// Its step on the last tick.
  Offset velocity{};
  Offset facing{kOneCell, {}};

  Rect rect() const { return grown(bounding_rect(position, position), radius); }
};

/// Where an order leads.
struct Destination {
  Point goal{};
  Point corner{};
  Fixed range{};
  Formation formation = Formation::loose;
  /// Zero for none.
  Offset facing{};
  /// If this is set, `goal` follows that unit.
  UnitId chased{};

  bool is_chase() const { return chased != UnitId{}; }
  bool is_point() const { return goal == corner && range == Fixed{} && !is_chase(); }

  friend bool operator==(const Destination&, const Destination&) = default;
};

struct QueuedOrder {
  Destination destination{};
  /// The units that got it in one call share this.
  std::uint32_t number = 0;
  bool is_patrol = false;
};

/// What a unit has been told, and how that stands.
struct Orders {
  UnitState state = UnitState::arrived;
  GiveUpReason reason = GiveUpReason::none;
  Activity activity = Activity::idle;
  /// Orders are numbered from 1.
  std::uint32_t number = 0;
  /// The number of the first of the orders in a row that lead to this goal. Their units are one
  /// stream of traffic.
  std::uint32_t stream = 0;
  std::uint32_t unit_count = 0;
  /// Of the heaviest unit that got this order. All of them have its right of way until the order
  /// ends, since it would otherwise be shut in behind comrades that give way.
  std::uint16_t mass = 0;
  std::uint32_t formation = 0;
  Destination destination{};
  std::vector<QueuedOrder> queue{};
  /// It is at a waypoint, and waits for its formation.
  bool is_between_orders = false;
  /// It had arrived when its order was repeated. For so long it goes on as an idle unit, and
  /// arrives again if it is on its spot.
  std::uint8_t repeat_ticks = 0;
  /// The most ground that it gives up to others on this order.
  Fixed longest_retreat = kTuning.longest_retreat;
};

/// A path, and the index of the waypoint that the unit is heading for.
struct WaypointList {
  std::vector<Point> points{};
  std::uint32_t next = 0;

  bool is_over() const { return next >= points.size(); }
  void clear() {
    points.clear();
    next = 0;
  }
};

/// The way that a unit follows: its group's flow, or a path of its own.
struct Corridor {
  /// Zero if it is in none.
  std::uint32_t group = 0;
  /// The number of the flow segment that it is in, along the group's route.
  std::uint32_t segment = 0;
  WaypointList path{};
  /// A short path round other units, which it follows first.
  WaypointList detour{};
  /// It leads round units that will not give way, so it is kept when friends get in the way.
  bool is_detour_needed = false;
  /// Such units have shut its way, so for this long it only waits its turn.
  std::uint8_t shut_out_ticks = 0;
  /// It has seen friends come the other way through a passage, and keeps right for this long.
  std::uint8_t lane_ticks = 0;
  bool needs_route = false;
  /// An edit may have opened a better way.
  bool may_be_outdated = false;
  ArcLength distance_left = 0;
  std::uint8_t detour_cooldown = 0;
  std::uint8_t long_detours = 0;
  /// This only lets checks of the path be skipped, so it is not saved.
  Route swept_tiles{};
};

/// Where a unit is to stand. An idle unit returns there.
struct Place {
  Point spot{};
  /// Until then, the spot is only where the unit's route ends.
  bool is_claimed = true;
  /// All the places round its goal were taken when it last looked.
  bool waits_for_one = false;
  /// The spot is merely close to a goal that could not be reached.
  bool is_goal_unreachable = false;
  /// Its slot in a formation: `x` is ahead of the leader, and `y` to its right.
  Offset slot{};
  /// For how long an idle unit has been left alone, away from its spot.
  std::uint8_t ticks_away = 0;
  /// It is idle, and has swapped its spot with a friend that has not moved it off yet.
  bool has_lent_its_spot = false;
  /// It was within range of the unit that it chases when it last looked.
  bool has_caught_up = false;
  /// How often it has set out again toward that unit since that last moved.
  std::uint8_t closings = 0;
};

struct Avoidance {
  /// The side to which it is passing something: 1 for right, -1 for left.
  std::int8_t side = 0;
  std::uint8_t insisting_ticks = 0;
  /// It keeps its distance from one ahead that has given way, so that the crowd stays loose.
  bool holds_back = false;
};

/// That of a worker which is leaving its place. One that was cornered has a greater one.
inline constexpr std::uint64_t kRightOfWayToLeave = 1;

struct Contacts {
  /// The ticks in a row on which it could not take the step that it wanted, and on which it took
  /// none.
  std::uint8_t blocked_ticks = 0;
  std::uint8_t still_ticks = 0;
  std::uint8_t reversal_cooldown = 0;
  /// How often it has turned back since its order. It forgets one now and then.
  std::uint8_t reversals = 0;
  /// It has given way, and stands for this long.
  std::uint8_t deferring_ticks = 0;
  /// For how long it has been asked for room that it could not make.
  std::uint8_t cornered_ticks = 0;
  /// It was added a moment ago, and counts as a newcomer for this long unless it gets an order.
  std::uint8_t newcomer_ticks = 0;
  /// The tick on which that gave it the right of way; zero if it has not.
  std::uint64_t right_of_way = 0;
};

struct Progress {
  ArcLength best_distance_left = kUnmeasured;
  /// The ticks since that last fell, for this unit or for one that it queues behind.
  std::uint32_t stalled_ticks = 0;
  /// The ticks since it fell for this unit itself.
  std::uint32_t waited_ticks = 0;
  /// How far it has been driven by giving way since its order, and the ground that it has yet to
  /// regain.
  Fixed distance_given{};
  Fixed distance_owed{};
  /// How often it has turned back since it last got further than ever before.
  std::uint8_t setbacks = 0;
  /// After several of those it will not turn back for others for this long, so that two units which
  /// cannot pass stand still.
  std::uint16_t refusing_ticks = 0;
  bool is_slipping = false;
};

struct Unit {
  /// A removed unit has none, and leaves a gap until the next tick.
  UnitId id{};
  Body body{};
  Orders orders{};
  Corridor corridor{};
  Place place{};
  Avoidance avoidance{};
  Contacts contact{};
  Progress progress{};

  bool exists() const { return id != UnitId{}; }
  Point at() const { return body.position; }
  Fixed radius() const { return body.radius; }
  bool is_under_way() const {
    return orders.state == UnitState::moving || orders.state == UnitState::waiting;
  }
  bool is_walking() const {
    return is_under_way() && !orders.is_between_orders && orders.repeat_ticks == 0;
  }
  bool has_arrived() const { return orders.state == UnitState::arrived || orders.repeat_ticks > 0; }
  /// For another stream, and not merely for a moment within its own.
  bool is_deferring() const { return contact.deferring_ticks > kTuning.ticks_of_pausing; }
  bool waits_for_others() const { return is_deferring() || avoidance.holds_back; }
  /// It has turned back and gained nothing by it. It now heads straight on, or takes a planned
  /// detour.
  bool is_thwarted() const {
    return progress.setbacks >= 2 && progress.stalled_ticks >= kTuning.ticks_to_settle / 2;
  }
  /// It was sent to a range or a rectangle alone. Such units come and go, so they take what room
  /// there is now, where a group plans its places from afar.
  bool is_worker() const {
    return orders.unit_count == 1 && !orders.destination.is_point() &&
           !orders.destination.is_chase();
  }
  /// A worker meets others on every trip, so it backs away and waits for them only in a jam.
  bool is_worker_with_room() const {
    return is_worker() && progress.stalled_ticks < 2 * kTuning.ticks_to_settle;
  }
  bool is_long_stalled() const {
    return progress.stalled_ticks >= 4 * kTuning.ticks_to_settle && !progress.is_slipping;
  }
  /// It has turned back so often that it stays where it is, and keeps its place, if it may.
  bool is_restless() const { return contact.reversals >= kTuning.reversals_borne; }
  /// It was added a short while ago, and has had time enough to get out of others if it could.
  bool is_trapped_newcomer() const {
    return contact.newcomer_ticks > 0 && contact.newcomer_ticks <= kTuning.ticks_to_break_out;
  }
  bool is_in_a_large_group() const { return orders.unit_count > kTuning.largest_small_group; }
  bool is_in_formation() const { return orders.formation != 0 && orders.unit_count > 1; }
  bool is_shut_out() const { return corridor.shut_out_ticks > 0; }
  bool is_busy() const { return orders.activity != Activity::idle; }
  bool would_give_way_to(const Unit& other) const {
    return !is_busy() && body.team == other.body.team;
  }
  /// It does not move aside for the other, because it will not or because it fits nowhere.
  bool is_firm_for(const Unit& other) const {
    return !would_give_way_to(other) || orders.reason == GiveUpReason::no_room;
  }
  /// It would go round that comrade, and not queue behind it.
  bool overtakes(const Unit& other) const {
    return !is_in_formation() && other.is_walking() && is_much_slower(other.body.speed, body.speed);
  }
  /// They were sent to one point, so either may take the other's place.
  bool gathers_with(const Unit& other) const {
    return orders.number != 0 && other.orders.number != 0 && body.team == other.body.team &&
           orders.destination.is_point() && other.orders.destination.is_point() &&
           orders.destination.goal == other.orders.destination.goal &&
           other.orders.reason != GiveUpReason::no_room;
  }
};

/// Decides who gives way, and who moves first. The lesser value wins.
struct Priority {
  Priority() = default;
  explicit Priority(const Unit& unit, UnitIndex its_index)
      : is_idle(!unit.is_walking()),
        cornered(~unit.contact.right_of_way),
        lightness(-(unit.is_walking() ? unit.orders.mass : unit.body.mass)),
        stream(unit.orders.stream),
        distance_left(unit.corridor.distance_left),
        index(its_index) {}

  bool is_idle = false;
  std::uint64_t cornered = 0;
  int lightness = 0;
  std::uint32_t stream = 0;
  ArcLength distance_left = 0;
  UnitIndex index = 0;

  friend auto operator<=>(const Priority&, const Priority&) = default;
};

constexpr bool overlaps(const Body& a, const Body& b, Fixed gap = {}) {
  return chebyshev_length(offset_between(a.position, b.position)) < a.radius + b.radius + gap;
}

/// Enemies or busy units that a newcomer has landed on may close every other way out.
inline bool may_break_through(const Unit& unit, const Unit& other) {
  return unit.is_trapped_newcomer() && other.is_firm_for(unit) && overlaps(unit.body, other.body);
}

inline bool stands_on_spot_of(const Unit& stander, const Unit& claimant) {
  return chebyshev_length(offset_between(stander.at(), claimant.place.spot)) <
         claimant.radius() + stander.radius();
}

/// How far apart two square units must be, across a heading, to pass each other.
constexpr Fixed lane_width(Offset heading, Fixed radii) {
  return multiply(magnitude(heading.x) + magnitude(heading.y), radii, Rounding::ceil);
}

constexpr Fixed share_of(Fixed length, std::int64_t numerator, std::int64_t denominator) {
  return Fixed::from_raw(length.raw() * numerator / denominator);
}

/// By over half of their two radii.
constexpr bool is_deep_in(const Body& a, const Body& b) {
  return overlaps(a, b, -share_of(a.radius + b.radius, 1, 2));
}

/// One cell long, even for an offset so short that its length cannot be told; zero for zero.
inline Offset direction_of(Offset offset) {
  constexpr std::int64_t kZoom = 1024;
  return with_length(
      chebyshev_length(offset) < cell_fraction(1, 16) ? scaled(offset, kZoom, 1) : offset,
      kOneCell);
}

inline Fixed distance_between(Point a, Point b) { return length_of(offset_between(a, b)); }

constexpr Point within_limits(Point point) {
  return clamped(point, {kMinCoordinate, kMinCoordinate, kMaxCoordinate, kMaxCoordinate});
}

}  // namespace hullwalk::detail
