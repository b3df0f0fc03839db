#pragma once

#include <filesystem>

#include "campaign/lane.hpp"
#include "triage/fuzz_target.hpp"

namespace hullwalk::farm {

/// Files what a libFuzzer target left behind. As a scene it goes to the planner, then to the
/// planner with sanitizers, and as bytes to the target itself. False if it passes them all.
bool examine_artifact(Workbench& bench, const FuzzTarget& target, const std::filesystem::path& file,
                      const ProcessLimits& limits);

}  // namespace hullwalk::farm
