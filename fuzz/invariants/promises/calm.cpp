// The mean unit turns back only a few times for each order.

#include <fmt/format.h>
#include <algorithm>
#include "invariants/crowd/crowd_check.hpp"

namespace hullwalk::farm {
namespace {

class CalmCheck final : public CrowdCheck {
 public:
  void on_last_tick(const Tick& /*statement*/, const TickReply& /*reply*/) override {
    constexpr std::uint64_t kReversalsForAnOrder = 5;
    const CrowdState& all = crowd();
    if (all.units.empty()) return;
    const UnitTotals sum = all.totals();
    // Each edit or change may turn everybody round.
    const std::uint64_t allowed =
        kReversalsForAnOrder * std::max<std::uint64_t>(sum.orders, all.census.units) +
        all.census.units *
            (all.edits.size() - edits_at_first_step_.value_or(0) + all.census.changes);
    if (sum.reversals <= allowed) return pass();
    if (all.census.has_had_chases_or_patrols)
      return skip("chasers and patrols turn back with no new order");
    const TrackedUnit& worst =
        std::max_element(all.units.begin(), all.units.end(), [](const auto& a, const auto& b) {
          return a.second.totals.reversals < b.second.totals.reversals;
        })->second;
    fail("jitters", worst,
         fmt::format(
             "has turned back {} times; all together have {} times, and the promise allows {}",
             worst.totals.reversals, sum.reversals, allowed));
  }

  void on_step(const TrackedUnit& /*unit*/, const UnitStep& /*step*/) override {
    if (!edits_at_first_step_) edits_at_first_step_ = crowd().edits.size();
  }

 private:
  std::optional<std::size_t> edits_at_first_step_;
};

}  // namespace

Invariant crowd_calm_invariant() {
  return promised_crowd_invariant<CalmCheck>("crowd.calm", &Traits::calm);
}

}  // namespace hullwalk::farm
