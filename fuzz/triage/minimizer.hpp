#pragma once

#include "oracles/referee.hpp"
#include "triage/shrinker.hpp"

namespace hullwalk::farm {

struct Minimized {
  Exhibit exhibit;
  /// It ran to the end, so removing any one statement makes the failure go away.
  bool is_minimal = false;
};

/// Without the statements after the failing query.
Exhibit truncated(Exhibit exhibit);

/// The same subject must break the same invariant with the same kind of witness.
Probe probe_for(const Referee& referee, const Failure& failure);

/// Shrinks a scene without ever leaving its failure. Out of time, or interrupted, it returns the
/// simplest so far.
Minimized minimize(Exhibit exhibit, const Probe& probe, Clock::time_point deadline);

}  // namespace hullwalk::farm
