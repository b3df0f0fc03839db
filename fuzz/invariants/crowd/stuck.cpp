// Every unit settles, and gives up only for a true reason. None waits in vain for an idle unit that
// could step aside.

#include <fmt/format.h>

#include <algorithm>

#include "invariants/crowd/crowd_check.hpp"
#include "invariants/crowd/goal_area.hpp"
#include "invariants/crowd/walk_allowance.hpp"
#include "rules/square/collision.hpp"
#include "rules/square/landing.hpp"
#include "scene/scene_text.hpp"

namespace hullwalk::farm {
namespace {

// Time enough to ask, and for the other to get over having just turned back.
constexpr std::uint64_t kTicksToGiveWay = 15;
// How far off, beside their radii, a busy unit or an enemy can be what hems another in.
constexpr double kCellsOfAJam = 32;

bool is_in_stride_of(const TrackedUnit& one, const TrackedUnit& other) {
  const Coord reach = one.radius() + other.radius() + one.birth.speed + kCell / 4;
  return &other != &one && Box::around(one.at, one.at).grown(reach).holds(other.at);
}

class StuckCheck final : public CrowdCheck {
 public:
  using State = UnitReport::State;

  void on_new_state(const TrackedUnit& unit, State state) override {
    if (crowd().traits.has_crowd_that(&Traits::gives_way) && unit.state == State::waiting &&
        (state == State::slipping || state == State::hemmed_in))
      check_giving_way(unit);
  }

  void on_giving_up(TrackedUnit& unit, State reason) override {
    pass();
    if (reason == State::no_room) {
      unit.is_stuck = !crowd().ground_of(unit).zones(sure_radius(unit)).faces().empty();
      if (unit.is_stuck) fail("has-room", unit, "finds no room, though there is some");
    } else if (reason == State::hemmed_in) {
      unit.is_stuck = true;
      if (crowd().may_slip() && !has_been_near_firm_units(unit))
        fail("hemmed-in", unit, "gives up among units that could give way");
    } else {
      match(
          unit.order->command,
          [&](const MoveUnits& order) {
            order.has_area() ? check_unreachable_area(unit) : check_unreachable(unit, order.goal);
          },
          [&](const ChaseUnit& chase) {
            // Otherwise it may have given up on where its target was.
            if (crowd().units.at(chase.target).last_moved <= unit.order->tick &&
                crowd().census.changes == 0)
              check_unreachable_area(unit);
          },
          [&](const MeetTransport& meeting) { check_failed_meeting(unit, meeting); });
    }
  }

  void on_last_tick(const Tick& statement, const TickReply& reply) override {
    if (!statement.settles()) return;
    pass();
    for (const auto& [number, unit] : crowd().units) {
      if (unit.is_under_way() && !may_go_on(unit) &&
          !(reply.ticks >= kMostTicks && only_needs_time(unit)))
        fail("never-settles", unit, "is still under way");
    }
  }

 private:
  /// Wherever a square of this radius can go, the unit can too.
  Coord sure_radius(const TrackedUnit& unit) const {
    return unit.radius() + crowd().traits.tolerance;
  }

  /// Its orders have no end, or more legs than `settle` allows time for.
  bool may_go_on(const TrackedUnit& unit) const {
    constexpr std::size_t kLegsInASettle = 10;
    constexpr std::uint64_t kJustNow = 100;
    return crowd().endless.follows_a_patrol(unit.number()) ||
           crowd().endless.follows_a_ring(unit.number()) ||
           (unit.waypoints.size() >= kLegsInASettle && crowd().tick < unit.last_moved + kJustNow);
  }

  /// No statement lasts for ever, so on a large map a slow unit or a long queue may run out of
  /// ticks.
  bool only_needs_time(const TrackedUnit& unit) {
    constexpr std::uint64_t kRecently = 10'000;
    constexpr double kLeastShareOfItsSpeed = 0.1;
    if (!unit.order) return false;
    if (crowd().last_ending > 0 && crowd().tick < crowd().last_ending + kRecently) return true;
    if (crowd().tick >= unit.last_moved + kRecently) return false;
    // It may be following the slowest.
    Coord slowest = unit.birth.speed;
    for (const auto& [number, other] : crowd().units) {
      if (other.is_under_way()) slowest = std::min(slowest, other.birth.speed);
    }
    if (unit.travelled < kLeastShareOfItsSpeed * in_cells(slowest) * kMostTicks) return false;
    const WalkAllowance allowance = allowances_.of(crowd(), unit);
    const Box& world = crowd().ground.terrain().bounds();
    const double ten_laps = 20 * in_cells(world.x1 + world.y1);
    return unit.travelled <= (allowance.why_unknown.empty() ? allowance.cells : ten_laps);
  }

  /// Busy units and enemies, through which none can slip.
  bool has_been_near_firm_units(const TrackedUnit& unit) const {
    const auto is_near = [&](Vec post) {
      return distance_in_cells(unit.at, post) <= kCellsOfAJam + 4 * in_cells(unit.radius());
    };
    const CrowdState& all = crowd();
    return std::any_of(all.units.begin(), all.units.end(),
                       [&](const auto& entry) {
                         return (entry.second.is_busy || entry.second.is_enemy_of(unit)) &&
                                is_near(entry.second.at);
                       }) ||
           std::any_of(all.posts_left.begin(), all.posts_left.end(), [&](const auto& post) {
             return post.second >= unit.order->tick && is_near(post.first.closest_to(unit.at));
           });
  }

  void check_unreachable(TrackedUnit& unit, Vec goal) {
    const Space space = crowd().ground_of(unit).space(sure_radius(unit));
    if (space.free_diagonals(goal).empty()) return;
    const std::vector<Vec> exits = space.exits({.start = unit.at, .from = unit.came_from});
    const Zones& zones = crowd().ground_of(unit).zones(sure_radius(unit));
    unit.is_stuck = closest_point(zones.reachable(unit.at, exits), goal) == goal;
    if (unit.is_stuck)
      fail("reachable", unit, "gives up on " + to_text(goal) + ", which it can reach");
  }

  void check_unreachable_area(TrackedUnit& unit) {
    const GoalArea area = area_of(crowd(), unit);
    const Space space = crowd().ground_of(unit).space(sure_radius(unit));
    const std::vector<Vec> exits = space.exits({.start = unit.at, .from = unit.came_from});
    const auto faces = crowd().ground_of(unit).zones(sure_radius(unit)).reachable(unit.at, exits);
    // A place that it can reach is proof enough, so a few tries will do.
    const Box& box = area.box;
    for (const Vec aim : {box.closest_to(unit.at), box.low(), box.high(), Vec{box.x0, box.y1},
                          Vec{box.x1, box.y0}}) {
      const std::optional<Vec> place = closest_point(faces, aim);
      if (!place || !area.holds(*place)) continue;
      unit.is_stuck = true;
      return fail("reachable", unit,
                  "gives up, though it can reach " + to_text(*place) + ", which is in range");
    }
  }

  /// The landing is chosen for the first passenger and the transport, among cells, when they are
  /// told.
  void check_failed_meeting(TrackedUnit& unit, const MeetTransport& meeting) {
    const auto& units = crowd().units;
    const auto passenger = units.find(meeting.units.front());
    const auto transport = units.find(meeting.transport);
    if (passenger == units.end() || transport == units.end() ||
        passenger->second.order != transport->second.order ||
        (&unit != &passenger->second && &unit != &transport->second) ||
        unit.order->has_changed_units || unit.order->edits != crowd().edits.size() ||
        !crowd().ground.terrain().rects().empty())
      return;
    const auto party_of = [&](const TrackedUnit& one) {
      return FerryParty{crowd().ground_of(one), one.at, one.radius(), one.came_from};
    };
    const std::optional<Vec> landing =
        common_landing(party_of(passenger->second), party_of(transport->second));
    unit.is_stuck = landing.has_value();
    if (landing)
      fail("could-meet", unit, "gives up on a meeting, though both can reach " + to_text(*landing));
  }

  /// Slipping would hide that nobody gives way. It is judged only where there can be no doubt: all
  /// has stood still for a while, and the unit's one neighbour has been idle and has room behind
  /// it.
  void check_giving_way(const TrackedUnit& unit) {
    const CrowdState& all = crowd();
    if (all.tick - all.still_since < kTicksToGiveWay) return;
    std::vector<const TrackedUnit*> near;
    for (const auto& [number, other] : all.units) {
      if (is_in_stride_of(unit, other)) near.push_back(&other);
    }
    if (near.size() != 1) return;
    const TrackedUnit& idler = *near.front();
    if (all.tick - idler.idle_since < kTicksToGiveWay || idler.is_busy ||
        idler.state == State::no_room || idler.is_enemy_of(unit) ||
        idler.birth.mass > unit.birth.mass ||
        (unit.is_chasing() && unit.order->chase()->target == idler.number()))
      return;
    for (const auto& [number, other] : all.units) {
      // A faster one waits for it from further off, and it cannot step aside for both.
      const bool waits_for_it = other.is_under_way() && is_in_stride_of(other, idler);
      if (&other != &unit && (is_in_stride_of(idler, other) || waits_for_it)) return;
    }
    const Vec apart = idler.at - unit.at;
    // With its goal in sight and the idler behind it, it is waiting for a place there.
    if (const MoveUnits* move = unit.order ? unit.order->move() : nullptr;
        move != nullptr && dot(apart, move->goal - unit.at) < 0 &&
        !find_collision(all.space_of(unit), Polyline{unit.came_from, unit.at, move->goal}))
      return;
    const Coord radii = unit.radius() + idler.radius();
    const bool is_beside = std::abs(apart.x) >= radii;
    if (is_beside == (std::abs(apart.y) >= radii)) return;
    const Vec back = is_beside ? Vec{sign(apart.x) * kCell, 0} : Vec{0, sign(apart.y) * kCell};
    if (!find_collision(all.space_of(idler), Polyline{idler.came_from, idler.at, idler.at + back}))
      fail("ignored", unit,
           fmt::format("has waited in vain for idle unit {}, which has room", idler.number()));
  }

  WalkAllowances allowances_;
};

}  // namespace

Invariant crowd_stuck_invariant() { return crowd_invariant<StuckCheck>("crowd.stuck"); }

}  // namespace hullwalk::farm
