// Units that were sent to one point in the open stand closely round it, however many orders it
// took.

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include "base/decimals.hpp"
#include "invariants/crowd/crowd_check.hpp"

namespace hullwalk::farm {
namespace {

class GatheringCheck final : public CrowdCheck {
 public:
  void on_last_tick(const Tick& /*statement*/, const TickReply& /*reply*/) override {
    std::map<Vec, std::vector<const TrackedUnit*>> by_goal;
    for (const auto& [number, unit] : crowd().units) {
      if (unit.is_under_way()) return skip("units are under way");
      if (unit.order && unit.order->move() != nullptr && !unit.order->is_formation() &&
          !unit.order->has_area())
        by_goal[unit.order->move()->goal].push_back(&unit);
    }
    for (const auto& [goal, units] : by_goal) {
      if (units.size() > 1) check_gathering(goal, units);
    }
  }

 private:
  void check_gathering(Vec goal, const std::vector<const TrackedUnit*>& units) {
    // A disc with the area of n squares has a radius of 0.56 times the root of n.
    constexpr double kRadiusOfALooseDisc = 0.65;
    if (crowd().census.changes > 0) return skip("a unit has been changed");
    const Coord radius = crowd().census.widest_radius;
    const double allowed = kRadiusOfALooseDisc * std::sqrt(static_cast<double>(units.size())) *
                               room_for_a_unit(radius) +
                           in_cells(2 * radius);
    const Box area = Box::around(goal, goal).grown(static_cast<Coord>(allowed * kCell));
    std::uint64_t first_order = crowd().tick;
    for (const TrackedUnit* unit : units) {
      if (unit->state != UnitReport::State::arrived || unit->order->edits != crowd().edits.size() ||
          !crowd().is_open(unit->birth.costs, area))
        return skip("the goal is not in the open, or not all have arrived");
      first_order = std::min(first_order, unit->order->tick);
    }
    for (const auto& [number, other] : crowd().units) {
      if ((other.last_moved > first_order || area.touches(other.body())) &&
          std::find(units.begin(), units.end(), &other) == units.end())
        return skip("other units may have disturbed them");
    }
    pass();
    for (const TrackedUnit* unit : units) {
      if (const double distance = distance_in_cells(unit->at, goal); distance > allowed)
        fail("strays", *unit,
             fmt::format("stands {0:.{3}f} cells from the goal of {1} units, and the promise "
                         "allows {2:.{3}f}",
                         distance, units.size(), allowed,
                         decimals_to_tell_apart(distance, allowed, 1)));
    }
  }
};

}  // namespace

Invariant crowd_gathering_invariant() {
  return promised_crowd_invariant<GatheringCheck>("crowd.gathering", &Traits::gathers);
}

}  // namespace hullwalk::farm
