#pragma once

#include <algorithm>
#include <map>
#include <memory>

#include <set>
#include "rules/movement_rules.hpp"
#include "scene/endless_orders.hpp"
#include "subjects/protocol/answer.hpp"

namespace hullwalk::farm {

/// In cells: the room of one unit that stands with others. Units look like a group as long as no
/// further one would fit between two of them, or the gaps are less than half a cell.
inline double room_for_a_unit(Coord radius) {
  const double body = 2 * in_cells(radius);
  return body + std::max(body, 0.5);
}

/// An `order`, a `meet` or a `chase`, which the units that got it share.
struct TrackedOrder {
  std::variant<MoveUnits, MeetTransport, ChaseUnit> command;
  /// Where its units were as the map took one more form, from the order on.
  struct Checkpoint {
    struct Walker {
      Vec at;
      double travelled = 0;
    };
    /// The crowd's counts of edits and ticks.
    std::size_t edits = 0;
    std::uint64_t tick = 0;
    /// By unit, for those that were under way.
    std::map<std::uint32_t, Walker> walkers{};
  };
  std::vector<Checkpoint> checkpoints{};
  std::size_t size = 0;
  std::set<Costs> classes{};
  Coord widest_radius = 0;
  /// The crowd's counts of edits and ticks at that time.
  std::size_t edits = 0;
  std::uint64_t tick = 0;
  /// Some of its units had other orders to carry out first, or it is part of a patrol.
  bool is_queued = false;
  /// One of its units has since been changed by `set`.
  bool has_changed_units = false;

  const MoveUnits* move() const { return std::get_if<MoveUnits>(&command); }
  const MeetTransport* meeting() const { return std::get_if<MeetTransport>(&command); }
  const ChaseUnit* chase() const { return std::get_if<ChaseUnit>(&command); }
  /// It ends anywhere within some range of a rectangle or of a unit.
  bool has_area() const { return chase() != nullptr || (move() != nullptr && move()->has_area()); }
  bool is_formation() const {
    return size > 1 && move() != nullptr && move()->shape != MoveUnits::Shape::loose && !has_area();
  }
  /// Empty if its units go from where they got it straight to one goal.
  std::string_view why_no_single_way() const {
    if (meeting() != nullptr) return "a meeting has no set goal";
    if (chase() != nullptr) return "a chase has no set goal";
    if (is_queued) return "the order was queued";
    return has_changed_units ? "a unit of the order has been changed" : "";
  }
  double room_for_one() const { return room_for_a_unit(widest_radius); }
  /// In cells: from the first unit to the last, if they stand so in single file.
  double file_length() const { return static_cast<double>(size - 1) * room_for_one(); }
};

/// What a unit has done in all its life, or the sum over some units.
struct UnitTotals {
  /// In cells.
  double walked = 0;
  /// From each order until it ended, and not for an order that is still being carried out.
  std::uint64_t ticks_under_way = 0;
  /// Turns of over 90 degrees between one move and the next.
  std::uint64_t reversals = 0;
  std::uint64_t orders = 0;
  std::uint64_t times_given_up = 0;

  void operator+=(const UnitTotals& more) {
    *this = {walked + more.walked, ticks_under_way + more.ticks_under_way,
             reversals + more.reversals, orders + more.orders,
             times_given_up + more.times_given_up};
  }
};

struct TrackedUnit {
  using State = UnitReport::State;

  /// As `set` has left it.
  AddUnit birth;
  Vec at = birth.at;
  /// Where it was before its last step, and when this tick began.
  Vec came_from = at;
  Vec before = at;
  State state = State::arrived;
  /// Both of this tick.
  bool was_slipping = false;
  bool was_moved_out = false;
  bool is_busy = false;
  /// It ended its order in a way that leaves a player dissatisfied. Checks set this.
  bool is_stuck = false;
  /// Its latest. No report tells when a unit goes on to the next order of its queue.
  std::shared_ptr<TrackedOrder> order{};
  /// Those that it had yet to finish when that one was queued, the first first.
  std::vector<std::shared_ptr<TrackedOrder>> waypoints{};
  /// The tick of its order, or on which it last slipped.
  std::uint64_t waiting_since = 0;
  /// The last tick on which it was under way.
  std::uint64_t idle_since = 0;
  std::uint64_t last_moved = 0;
  /// In cells, since its order.
  double travelled = 0;
  /// The tick of its order, until that ends.
  std::optional<std::uint64_t> set_out{};
  UnitTotals totals{};

  /// With the order that it is carrying out.
  UnitTotals totals_on(std::uint64_t tick) const {
    UnitTotals all = totals;
    all.ticks_under_way += tick - set_out.value_or(tick);
    return all;
  }

  std::uint32_t number() const { return birth.number; }
  Coord radius() const { return birth.radius; }
  Box body() const { return Box::around(at, at).grown(radius()); }
  bool is_under_way() const { return UnitReport::is_under_way(state); }
  bool is_chasing() const { return order && order->chase() != nullptr; }
  bool is_enemy_of(const TrackedUnit& other) const { return birth.team != other.birth.team; }
  /// Whether one of its waypoints or its latest order meets the test.
  template <class Test>
  bool has_an_order_that(const Test& test) const {
    return order && (test(*order) || std::any_of(waypoints.begin(), waypoints.end(),
                                                 [&](const auto& one) { return test(*one); }));
  }
};

/// Of all the units that there have been, removed ones too.
struct Census {
  std::size_t units = 0;
  Coord slowest_speed = kGreatestSpeed;
  Coord widest_radius = 0;
  bool has_had_busy_units = false;
  bool has_had_units_without_room = false;
  /// Of the removed units alone.
  UnitTotals removed{};
  std::set<std::uint16_t> teams{};
  std::set<std::uint16_t> masses{};
  bool has_had_inertia = false;
  bool has_had_chases_or_patrols = false;
  /// The number of `set` statements.
  std::size_t changes = 0;

  void count_in(const AddUnit& unit) {
    slowest_speed = std::min(slowest_speed, unit.speed);
    widest_radius = std::max(widest_radius, unit.radius);
    teams.insert(unit.team);
    masses.insert(unit.mass);
    has_had_inertia |= unit.has_inertia();
  }
  /// Empty if all have been equal friends with orders that end, as the ideals and controls assume.
  std::string_view why_no_ideal() const {
    if (teams.size() > 1) return "enemies may have been in the way";
    if (masses.size() > 1) return "heavier units may have been in the way";
    if (has_had_chases_or_patrols) return "chasers or patrols may have been in the way";
    if (has_had_inertia) return "some units are slow to turn or to speed up";
    return changes > 0 ? "a unit has been changed" : "";
  }
};

/// A crowd as its scene and its subject's reports have left it.
struct CrowdState {
  Ground& ground;
  const Traits& traits;
  MovementRules& geometry;
  SetUpCrowd rules{};
  std::map<std::uint32_t, TrackedUnit> units{};
  /// The bodies of units as they stopped being busy, and on which tick.
  std::vector<std::pair<Box, std::uint64_t>> posts_left{};
  std::uint64_t tick = 0;
  /// The last tick with a move, an edit or a command.
  std::uint64_t still_since = 0;
  /// The last tick on which a unit arrived or gave up.
  std::uint64_t last_ending = 0;
  std::vector<Edit> edits{};
  /// Grows whenever units come or go.
  std::size_t roster_changes = 0;
  Census census{};
  EndlessOrders endless{};

  UnitTotals totals() const {
    UnitTotals sum = census.removed;
    for (const auto& [number, unit] : units) sum += unit.totals_on(tick);
    return sum;
  }
  /// The units that still have this order.
  std::vector<const TrackedUnit*> members_of(const TrackedOrder& order) const {
    std::vector<const TrackedUnit*> members;
    for (const auto& [number, unit] : units) {
      if (unit.order.get() == &order) members.push_back(&unit);
    }
    return members;
  }

  /// Its units are squares that keep to the rules exactly.
  bool is_exact() const { return traits.tolerance == 0 && traits.body == Body::square; }
  static PathQuery way_of(const TrackedUnit& unit, Vec from, Vec to) {
    return {.start = from, .goal = to, .radius = unit.radius(), .costs = unit.birth.costs};
  }
  /// It is no deeper in an obstacle than the tolerance.
  bool fits(const TrackedUnit& unit, Vec at) const {
    return geometry.fits(way_of(unit, at, at), -traits.tolerance);
  }
  /// Two units touch when this is their two radii together.
  Coord separation(Vec a, Vec b) const {
    return traits.body == Body::disc ? std::llround(distance_in_cells(a, b) * kCell)
                                     : std::max(std::abs(a.x - b.x), std::abs(a.y - b.y));
  }
  /// The depth of two units' overlap over their two radii together: 1 is one on top of the other.
  double overlap(const TrackedUnit& a, const TrackedUnit& b,
                 Vec TrackedUnit::*when = &TrackedUnit::at) const {
    return std::max(0.0,
                    1 - in_cells(separation(a.*when, b.*when)) / in_cells(a.radius() + b.radius()));
  }
  bool may_slip() const { return !traits.movers && rules.slip_after != 0; }

  Ground& ground_of(const TrackedUnit& unit) const { return ground.seen_by(unit.birth.costs); }
  Space space_of(const TrackedUnit& unit) const { return ground_of(unit).space(unit.radius()); }

  /// A quick test: whether the unit touches nothing on the straight way from where it is.
  bool is_in_the_open(const TrackedUnit& unit, Vec to) const {
    return is_open(unit.birth.costs, Box::around(unit.at, to).grown(unit.radius()));
  }

  /// Whether nothing that stops such a unit touches the area.
  bool is_open(const Costs& costs, const Box& area) const {
    const Terrain& terrain = ground.seen_by(costs).terrain();
    bool is_clear = terrain.bounds().grown(-1).clipped(area) == area;
    const auto close = [&](const Box& /*obstacle*/) { is_clear = false; };
    terrain.for_each_run(area, close);
    terrain.for_each_rect(area, close);
    return is_clear;
  }
};

}  // namespace hullwalk::farm
