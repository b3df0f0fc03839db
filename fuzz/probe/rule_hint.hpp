#pragma once

#include <optional>
#include <string>
#include <vector>
#include "subjects/process/subject_spec.hpp"

namespace hullwalk::farm {

/// Other movement rules, under which a subject's findings would all go away.
struct RuleHint {
  /// To be added to its own.
  std::string traits;
  /// Such as "this subject cuts corners; if that is meant, add corners=always".
  std::string text;
};

/// None unless a probe finds that the subject follows other rules than it names, and it passes all
/// these scenes under those.
std::optional<RuleHint> find_rule_hint(const SubjectSpec& spec, const std::vector<Scene>& failing);

}  // namespace hullwalk::farm
