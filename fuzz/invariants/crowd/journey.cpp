// No unit walks absurdly far to its goal.

#include <fmt/format.h>
#include <algorithm>
#include "invariants/crowd/crowd_check.hpp"
#include "invariants/crowd/walk_allowance.hpp"

namespace hullwalk::farm {
namespace {

class JourneyCheck final : public CrowdCheck {
 public:
  void on_new_state(const TrackedUnit& unit, UnitReport::State state) override {
    if (state == UnitReport::State::waiting && crowd().census.teams.size() > 1 &&
        !was_held_up_by_an_enemy(unit) && is_near_an_enemy(unit))
      held_up_on_[unit.number()] = unit.order;
  }

  void on_arrival(TrackedUnit& unit, Vec /*spot*/) override {
    const WalkAllowance allowance = allowances_.of(crowd(), unit);
    if (!allowance.why_unknown.empty()) return skip(allowance.why_unknown);
    if (unit.travelled <= allowance.cells) return pass();
    if (was_held_up_by_an_enemy(unit)) return skip("an enemy may have shut the way");
    fail("absurd", unit,
         fmt::format("has walked {:.0f} cells where {:.0f} would do", unit.travelled,
                     allowance.needed));
  }

 private:
  bool is_near_an_enemy(const TrackedUnit& unit) const {
    const Box near = unit.body().grown(8 * kCell);
    return std::any_of(crowd().units.begin(), crowd().units.end(), [&](const auto& entry) {
      return entry.second.is_enemy_of(unit) && entry.second.body().touches(near);
    });
  }

  bool was_held_up_by_an_enemy(const TrackedUnit& unit) const {
    const auto found = held_up_on_.find(unit.number());
    return found != held_up_on_.end() && found->second == unit.order;
  }

  WalkAllowances allowances_;
  /// By unit, the last order on which it had to wait near an enemy.
  std::map<std::uint32_t, std::shared_ptr<TrackedOrder>> held_up_on_;
};

}  // namespace

Invariant crowd_journey_invariant() { return crowd_invariant<JourneyCheck>("crowd.journey"); }

}  // namespace hullwalk::farm
