#pragma once

#include "campaign/lane.hpp"
#include "triage/fuzz_target.hpp"

namespace hullwalk::farm {

/// Runs a libFuzzer target on the home's corpus, and judges it by replaying what it leaves behind.
/// Its exit code says too little.
Lane fuzzer_lane(const FuzzTarget& target, const Home& home, const ProcessLimits& limits);

}  // namespace hullwalk::farm
