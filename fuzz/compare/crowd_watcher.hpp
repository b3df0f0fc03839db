#pragma once

#include "base/mean.hpp"
#include "compare/metric.hpp"
#include "invariants/crowd/close_pairs.hpp"
#include "invariants/crowd/crowd_check.hpp"

namespace hullwalk::farm {

/// Measures a crowd as it moves.
class CrowdWatcher final : public CrowdCheck {
 public:
  void on_step(const TrackedUnit& unit, const UnitStep& step) override;
  void on_all_moved() override;
  void on_last_tick(const Tick& statement, const TickReply& reply) override;

  Readings readings(const CrowdState& state) const;

 private:
  void sample_overlap();
  void sample_formations(Mean& mean) const;

  /// What the units to which costs matter have paid for their ground.
  std::optional<double> paid_;
  ClosePairs pairs_;
  Mean overlap_;
  Mean marching_;
  Mean at_the_end_;
};

}  // namespace hullwalk::farm
