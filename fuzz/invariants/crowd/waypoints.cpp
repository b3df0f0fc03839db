// A unit visits the goals of its queued orders, each in its turn.

#include <fmt/format.h>
#include "invariants/crowd/crowd_check.hpp"
#include "invariants/crowd/goal_area.hpp"
#include "scene/scene_text.hpp"

namespace hullwalk::farm {
namespace {

class WaypointsCheck final : public CrowdCheck {
 public:
  void on_all_moved() override {
    for (const auto& [number, unit] : crowd().units) {
      if (unit.waypoints.empty() || !unit.is_under_way()) continue;
      Progress& progress = progress_[number];
      if (progress.first != unit.waypoints.front()) progress = {unit.waypoints.front()};
      while (progress.visited < unit.waypoints.size() &&
             is_at(unit, *unit.waypoints[progress.visited]))
        ++progress.visited;
    }
  }

  void on_changed(const TrackedUnit& unit, const AddUnit& /*earlier*/) override {
    changed_on_[unit.number()] = crowd().tick;
  }

  void on_arrival(TrackedUnit& unit, Vec /*spot*/) override {
    if (unit.waypoints.empty()) return skip("the unit had no queue");
    const std::size_t visited = progress_.at(unit.number()).visited;
    if (visited == unit.waypoints.size()) return pass();
    const TrackedOrder& missed = *unit.waypoints[visited];
    if (const std::string_view reason = why_it_may_miss(unit, missed); !reason.empty())
      return skip(reason);
    fail(
        "skips-waypoint", unit,
        fmt::format("has arrived, but did not visit {} in its turn", to_text(missed.move()->goal)));
  }

 private:
  struct Progress {
    /// Tells one queue from the next.
    std::shared_ptr<TrackedOrder> first{};
    std::size_t visited = 0;
  };

  bool is_at(const TrackedUnit& unit, const TrackedOrder& waypoint) const {
    const MoveUnits* order = waypoint.move();
    if (order == nullptr) return true;
    const GoalArea area{order->goal_box(), order->range};
    // It may round the corner without stopping.
    return std::min(area.cells_from(unit.before), area.cells_from(unit.at)) <=
           cells_of_crowding(crowd(), *order) + in_cells(unit.radius() + unit.birth.speed);
  }

  /// A unit that gives up on a waypoint goes on to the next, and no report tells of it.
  std::string_view why_it_may_miss(const TrackedUnit& unit, const TrackedOrder& waypoint) const {
    constexpr std::uint64_t kTicksToGiveUp = 1000;
    const auto changed = changed_on_.find(unit.number());
    if (waypoint.edits != crowd().edits.size() ||
        (changed != changed_on_.end() && changed->second >= waypoint.tick))
      return "the map or the unit has changed since the order";
    if (crowd().census.units > 1 && crowd().tick >= waypoint.tick + kTicksToGiveUp)
      return "the unit may have been hemmed in on the way";
    PathQuery way = CrowdState::way_of(unit, unit.at, waypoint.move()->goal);
    way.radius += crowd().traits.tolerance;
    way.from = unit.came_from;
    return crowd().geometry.can_reach(way) ? "" : "the waypoint may be out of reach";
  }

  std::map<std::uint32_t, Progress> progress_;
  std::map<std::uint32_t, std::uint64_t> changed_on_;
};

}  // namespace

Invariant crowd_waypoints_invariant() {
  return promised_crowd_invariant<WaypointsCheck>("crowd.waypoints", &Traits::orders);
}

}  // namespace hullwalk::farm
