#pragma once

#include <filesystem>

#include "campaign/lane.hpp"
#include "triage/fuzz_target.hpp"

namespace hullwalk::farm {

/// The planner with sanitizers if that crashes on the scene, and otherwise the subject as it is.
/// Without them one memory error shows as any number of wrong answers.
SubjectSpec best_witness(const SubjectSpec& spec, const Scene& scene);

/// Files what a libFuzzer target left behind. As a scene it goes to the planner, and as bytes to
/// the target itself. False if it passes both.
bool examine_artifact(Workbench& bench, const FuzzTarget& target, const std::filesystem::path& file,
                      const ProcessLimits& limits);

}  // namespace hullwalk::farm
