// A unit that `set` has made faster goes faster. Every other change shows in the other invariants,
// which judge a unit as it now is, and hold it to its order.

#include <fmt/format.h>
#include "invariants/crowd/crowd_check.hpp"
#include "invariants/crowd/goal_area.hpp"

namespace hullwalk::farm {
namespace {

class ChangeCheck final : public CrowdCheck {
 public:
  void on_added(const TrackedUnit& unit) override { trials_.erase(unit.number()); }
  void on_changed(const TrackedUnit& unit, const AddUnit& earlier) override {
    if (unit.birth.speed != earlier.speed) trials_.erase(unit.number());
    if (2 * unit.birth.speed >= 3 * earlier.speed && !unit.birth.has_inertia())
      trials_[unit.number()] = {earlier.speed};
  }

  void on_step(const TrackedUnit& unit, const UnitStep& step) override {
    constexpr int kStepsToSpeedUp = 30;
    const auto entry = trials_.find(unit.number());
    if (entry == trials_.end()) return;
    Trial& trial = entry->second;
    if (distance_in_cells(unit.at, step.to) > 1.1 * in_cells(trial.old_speed)) {
      trials_.erase(entry);
      return pass();
    }
    if (!has_a_free_run(unit))
      return skip("the faster unit is not alone in the open, far from its goal");
    if (++trial.slow_steps == kStepsToSpeedUp)
      fail("keeps-old-speed", unit,
           fmt::format("has taken {} steps at its old speed", kStepsToSpeedUp));
  }

 private:
  struct Trial {
    Coord old_speed = 0;
    int slow_steps = 0;
  };

  bool has_a_free_run(const TrackedUnit& unit) const {
    const Coord reach = 2 * unit.birth.speed + 4 * kCell;
    if (!unit.order || !unit.is_under_way() || unit.order->move() == nullptr ||
        unit.order->is_queued || unit.order->is_formation() ||
        area_of(crowd(), unit).cells_from(unit.at) < in_cells(reach))
      return false;
    return crowd().is_open(unit.birth.costs, unit.body().grown(unit.birth.speed)) &&
           std::none_of(crowd().units.begin(), crowd().units.end(), [&](const auto& entry) {
             return &entry.second != &unit && unit.body().grown(reach).touches(entry.second.body());
           });
  }

  /// By unit, for those that have yet to show their new speed.
  std::map<std::uint32_t, Trial> trials_;
};

}  // namespace

Invariant crowd_change_invariant() {
  return promised_crowd_invariant<ChangeCheck>("crowd.change", &Traits::set);
}

}  // namespace hullwalk::farm
