#pragma once

#include <map>
#include <memory>

#include <set>
#include "rules/movement_rules.hpp"
#include "subjects/protocol/answer.hpp"

namespace hullwalk::farm {

/// In cells: the room of one unit that stands with others. Units look like a group as long as no
/// further one would fit between two of them, or the gaps are less than half a cell.
inline double room_for_a_unit(Coord radius) {
  const double body = 2 * in_cells(radius);
  return body + std::max(body, 0.5);
}

/// An `order` or a `meet`, which the units that got it share.
struct TrackedOrder {
  std::variant<MoveUnits, MeetTransport> command;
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

  const MoveUnits* move() const { return std::get_if<MoveUnits>(&command); }
  const MeetTransport* meeting() const { return std::get_if<MeetTransport>(&command); }
  bool is_formation() const {
    return size > 1 && move() != nullptr && move()->shape != MoveUnits::Shape::loose;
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
  std::shared_ptr<TrackedOrder> order{};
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
};

/// Of all the units that there have been, removed ones too.
struct Census {
  std::size_t units = 0;
  Coord slowest_speed = kGreatestSpeed;
  Coord widest_radius = 0;
  bool has_had_busy_units = false;
  /// Of the removed units alone.
  UnitTotals removed{};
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
