// A patrol never ends by itself, and in the open it keeps coming to each of its points.

#include <fmt/format.h>
#include "invariants/crowd/crowd_check.hpp"
#include "invariants/crowd/goal_area.hpp"
#include "scene/scene_text.hpp"

namespace hullwalk::farm {
namespace {

class PatrolCheck final : public CrowdCheck {
 public:
  void on_arrival(TrackedUnit& unit, Vec /*spot*/) override {
    if (unit.has_an_order_that(is_patrol_point))
      fail("ends", unit, "ends its patrol with no order to");
  }

  void on_all_moved() override {
    if (!crowd().endless.has_patrols()) return;
    for (const auto& [number, unit] : crowd().units) {
      if (!crowd().endless.patrols(number)) continue;
      for (const auto& point : points_of(unit)) {
        const MoveUnits& order = *point->move();
        if (GoalArea{order.goal_box(), order.range}.cells_from(unit.at) <=
            cells_of_crowding(crowd(), order) + in_cells(unit.radius() + unit.birth.speed))
          visits_[{number, point}] = crowd().tick;
      }
    }
  }

  void on_last_tick(const Tick& /*statement*/, const TickReply& /*reply*/) override {
    // A unit that stands on all its points reports nothing.
    on_all_moved();
    for (const auto& [number, unit] : crowd().units) {
      if (crowd().endless.patrols(number) && unit.is_under_way()) check_laps(unit);
    }
  }

 private:
  static bool is_patrol_point(const TrackedOrder& order) {
    return order.move() != nullptr && order.move()->queue == MoveUnits::Queue::patrol;
  }

  static std::vector<std::shared_ptr<TrackedOrder>> points_of(const TrackedUnit& unit) {
    std::vector<std::shared_ptr<TrackedOrder>> points = unit.waypoints;
    points.push_back(unit.order);
    std::erase_if(points, [](const auto& order) { return !order || !is_patrol_point(*order); });
    return points;
  }

  void check_laps(const TrackedUnit& unit) {
    constexpr double kTicksAtAPoint = 100;
    const Census& census = crowd().census;
    if (census.units > unit.order->size || census.teams.size() > 1 || census.has_had_inertia ||
        census.changes > 0 || !crowd().edits.empty())
      return skip("the patrol is not alone on an empty map");
    const Box& world = crowd().ground.terrain().bounds();
    if (std::min(world.x1, world.y1) < 4 * census.widest_radius * static_cast<Coord>(census.units))
      return skip("there may be no room to pass");
    // No leg is longer than the world is across.
    const double leg =
        2 * distance_in_cells(world.low(), world.high()) / in_cells(census.slowest_speed) +
        kTicksAtAPoint;
    const auto lap =
        static_cast<std::uint64_t>(leg * static_cast<double>(unit.waypoints.size() + 1));
    for (const auto& point : points_of(unit)) {
      if (!crowd().fits(unit, point->move()->goal)) continue;
      const std::uint64_t since = std::max(visits_[{unit.number(), point}], unit.order->tick);
      if (crowd().tick <= since + lap) {
        pass();
      } else {
        fail("neglects-point", unit,
             fmt::format("has not been at {} for {} ticks", to_text(point->move()->goal),
                         crowd().tick - since));
      }
    }
  }

  /// By unit and point, the last tick on which it was there.
  std::map<std::pair<std::uint32_t, std::shared_ptr<TrackedOrder>>, std::uint64_t> visits_;
};

}  // namespace

Invariant crowd_patrol_invariant() {
  return promised_crowd_invariant<PatrolCheck>("crowd.patrol", &Traits::patrols);
}

}  // namespace hullwalk::farm
