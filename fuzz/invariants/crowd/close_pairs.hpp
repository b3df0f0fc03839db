#pragma once

#include <algorithm>
#include <utility>
#include "invariants/crowd/crowd_state.hpp"

namespace hullwalk::farm {

/// Finds the units that may have touched on their last tick, by sweep and prune along x.
class ClosePairs {
 public:
  template <class Visitor>
  void for_each(const CrowdState& crowd, const Visitor& visit) {
    if (std::exchange(roster_seen_, crowd.roster_changes) != crowd.roster_changes) {
      by_x_.clear();
      for (const auto& [number, unit] : crowd.units) by_x_.push_back(&unit);
    }
    const auto left_of = [](const TrackedUnit* unit) {
      return std::pair(std::min(unit->at.x, unit->before.x) - unit->radius(), unit->number());
    };
    std::sort(by_x_.begin(), by_x_.end(),
              [&](const TrackedUnit* a, const TrackedUnit* b) { return left_of(a) < left_of(b); });
    std::vector<Box> swept;
    swept.reserve(by_x_.size());
    for (const TrackedUnit* unit : by_x_)
      swept.push_back(Box::around(unit->before, unit->at).grown(unit->radius()));
    for (std::size_t i = 0; i < swept.size(); ++i) {
      for (std::size_t j = i + 1; j < swept.size() && swept[j].x0 < swept[i].x1; ++j) {
        if (swept[i].touches(swept[j])) visit(*by_x_[i], *by_x_[j]);
      }
    }
  }

 private:
  /// From left to right, as of the last call.
  std::vector<const TrackedUnit*> by_x_;
  std::size_t roster_seen_ = 0;
};

}  // namespace hullwalk::farm
