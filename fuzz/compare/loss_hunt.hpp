#pragma once

#include "compare/scoreboard.hpp"
#include "triage/reproducer.hpp"

namespace hullwalk::farm {

/// Mutates a losing scene while that makes the loss greater, and then minimizes it while most of
/// the loss stays. `threshold` is the least loss that counts, in percent.
Reproducer hunt_loss(Rivals& rivals, LosingScene losing, double threshold, std::uint64_t seed,
                     Clock::time_point deadline);

}  // namespace hullwalk::farm
