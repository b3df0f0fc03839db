#pragma once

#include <vector>

#include "subjects/process/subject_spec.hpp"
#include "triage/crashes/plain_target.hpp"

namespace hullwalk::farm {

/// All that a command puts its inputs to.
struct Lineup {
  std::vector<SubjectSpec> subjects{};
  std::vector<PlainTarget> plain_targets{};
  /// The libFuzzer targets of the engine and of the farm's parsers.
  bool with_our_targets = false;
};

}  // namespace hullwalk::farm
