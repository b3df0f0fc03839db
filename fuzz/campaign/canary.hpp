#pragma once

#include <string>
#include <vector>

#include "subjects/process/subject_spec.hpp"

namespace hullwalk::farm {

/// One proof that the farm is alive: a campaign must find a planted fault, and a replay of its case
/// must show it again.
struct CanaryTrial {
  /// Who had to catch it, such as "puzzles" or "the campaign on my-crowd with units that jump".
  std::string name;
  bool was_caught = false;
};

/// The planner `canary`, against each way of making scenes.
std::vector<CanaryTrial> try_our_canary();

/// A user's subject, with its answers spoiled in each way that its traits forbid.
std::vector<CanaryTrial> try_spoiling(const SubjectSpec& spec);

}  // namespace hullwalk::farm
