// A unit that has arrived is at its spot near the goal or the landing, or packed against its group.
// It stays at rest until it gets another order.

#include <algorithm>

#include <cmath>
#include "invariants/crowd/crowd_check.hpp"
#include "scene/scene_text.hpp"

namespace hullwalk::farm {
namespace {

class ArrivalCheck final : public CrowdCheck {
 public:
  void on_new_state(const TrackedUnit& unit, UnitReport::State state) override {
    const bool sets_out = UnitReport::is_under_way(state) && state != UnitReport::State::slipping;
    if (sets_out && !unit.is_chasing() && (!unit.order || !unit.is_under_way()))
      fail("restless", unit, "sets out with no order");
  }

  void on_arrival(TrackedUnit& unit, Vec spot) override {
    const TrackedOrder& order = *unit.order;
    if (order.has_area()) return skip("the order names a range, and no spot");
    pass();
    const double tolerance = in_cells(crowd().traits.tolerance);
    const double extent = extent_of_group(unit) + tolerance;
    if (order.move() != nullptr && distance_in_cells(spot, order.move()->goal) > extent) {
      reject("far-spot", unit,
             "has arrived at a spot far from its goal " + to_text(order.move()->goal));
    } else if (distance_in_cells(unit.at, spot) > tolerance && !is_packed_in(unit, spot, extent)) {
      reject("short-of-spot", unit,
             "has arrived neither at its spot " + to_text(spot) + " nor against its group");
    }
    if (order.meeting() != nullptr && !is_at_the_landing(unit, spot, extent))
      reject("far-landing", unit,
             "has arrived at a spot far from a landing place that it shares with the others");
  }

 private:
  /// How far from its goal a group may stand. Among obstacles it may have to stand in single file.
  /// In the open it must look like a block, however broad or deep.
  double extent_of_group(const TrackedUnit& unit) const {
    const TrackedOrder& order = *unit.order;
    // Units that do not give way, or that gather, may have taken the goal before this one came.
    const Traits& traits = crowd().traits;
    if (crowd().census.units > order.size &&
        (traits.gathers || !traits.has_crowd_that(&Traits::gives_way)))
      return static_cast<double>(crowd().census.units - 1) *
             room_for_a_unit(crowd().census.widest_radius);
    const double as_a_block = 2 * std::sqrt(static_cast<double>(order.size)) * order.room_for_one();
    if (order.move() == nullptr || as_a_block >= order.file_length() ||
        order.edits != crowd().edits.size())
      return order.file_length();
    const Vec goal = order.move()->goal;
    const Box area =
        Box::around(goal, goal).grown(order.widest_radius + static_cast<Coord>(as_a_block * kCell));
    const bool is_open =
        std::all_of(order.classes.begin(), order.classes.end(),
                    [&](const Costs& costs) { return crowd().is_open(costs, area); });
    return is_open ? as_a_block : order.file_length();
  }

  void reject(std::string_view witness, TrackedUnit& unit, const std::string& what) {
    unit.is_stuck = true;
    fail(witness, unit, what);
  }

  /// Against a busy unit or an enemy on its spot, or against one of its group that is at rest.
  bool is_packed_in(const TrackedUnit& unit, Vec spot, double extent) const {
    return std::any_of(crowd().units.begin(), crowd().units.end(), [&](const auto& entry) {
      const TrackedUnit& other = entry.second;
      const Box room = Box::around(other.at, other.at).grown(unit.radius() + other.radius());
      if (&other == &unit || !room.grown(unit.birth.speed + kCell / 4).holds(unit.at)) return false;
      return ((other.is_busy || other.is_enemy_of(unit)) && room.holds(spot)) ||
             (other.order == unit.order && !other.is_under_way() &&
              distance_in_cells(unit.at, spot) <= extent + unit.order->room_for_one());
    });
  }

  bool is_at_the_landing(const TrackedUnit& unit, Vec spot, double extent) {
    // The landing cell is any of those under the unit.
    const double reach = extent + 2 * in_cells(unit.order->widest_radius) + 1;
    const Vec first_spot = first_spots_.try_emplace(unit.order, spot).first->second;
    const std::vector<Box> shores = crowd().ground.terrain().cells_of_kind(kLandingKind);
    const auto is_near = [&](const Box& shore) {
      return distance_in_cells(spot, shore.closest_to(spot)) <= reach;
    };
    return distance_in_cells(spot, first_spot) <= 2 * reach &&
           (unit.order->edits != crowd().edits.size() ||
            std::any_of(shores.begin(), shores.end(), is_near));
  }

  /// For each meeting, the spot of the first unit to arrive.
  std::map<std::shared_ptr<TrackedOrder>, Vec> first_spots_;
};

}  // namespace

Invariant crowd_arrival_invariant() { return crowd_invariant<ArrivalCheck>("crowd.arrival"); }

}  // namespace hullwalk::farm
