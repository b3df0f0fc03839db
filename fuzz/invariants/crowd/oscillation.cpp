// No unit trembles on the spot.

#include <fmt/format.h>

#include <deque>
#include <unordered_map>

#include "invariants/crowd/crowd_check.hpp"

namespace hullwalk::farm {
namespace {

constexpr std::size_t kMostReversals = 20;
constexpr std::uint64_t kTicksOfReversals = 100;

class OscillationCheck final : public CrowdCheck {
 public:
  void on_added(const TrackedUnit& unit) override { reversals_.erase(unit.number()); }
  void on_moved_out(const TrackedUnit& unit, Vec /*to*/) override {
    reversals_.erase(unit.number());
  }

  void on_step(const TrackedUnit& unit, const UnitStep& step) override {
    if (crowd().endless.follows_a_patrol(unit.number()))
      return skip("a patrol turns back on every lap");
    pass();
    if (dot(step.to - unit.at, unit.at - unit.came_from) >= 0) return;
    std::deque<std::uint64_t>& ticks = reversals_[unit.number()];
    ticks.push_back(crowd().tick);
    while (ticks.front() + kTicksOfReversals <= crowd().tick) ticks.pop_front();
    if (ticks.size() > kMostReversals + unit.waypoints.size())
      fail("trembles", unit,
           fmt::format("has turned back {} times in {} ticks", ticks.size(), kTicksOfReversals));
  }

 private:
  /// By unit, the recent ticks on which it turned back.
  std::unordered_map<std::uint32_t, std::deque<std::uint64_t>> reversals_;
};

}  // namespace

Invariant crowd_oscillation_invariant() {
  return crowd_invariant<OscillationCheck>("crowd.oscillation");
}

}  // namespace hullwalk::farm
