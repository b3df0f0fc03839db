#include "campaign/rule_hints.hpp"

#include "store/case_file.hpp"

namespace hullwalk::farm {
namespace {

/// Empty if any of the subject's findings is about more than a path, since no rule excuses that.
std::vector<Scene> failing_scenes_of(const std::string& subject, const CampaignResult& result) {
  std::vector<Scene> scenes;
  for (const RunFinding& fault : result.faults) {
    const Finding& finding = fault.finding;
    if (finding.subject != subject) continue;
    if (!finding.invariant.starts_with("path.") && !finding.invariant.starts_with("metamorphic."))
      return {};
    scenes.push_back(CaseFile::load(finding.file).content.scenes.front());
  }
  return scenes;
}

}  // namespace

std::map<std::string, RuleHint> rule_hints_of(const CampaignPlan& plan,
                                              const CampaignResult& result) {
  std::map<std::string, RuleHint> hints;
  if (result.faults.empty() || result.was_interrupted) return hints;
  for (SubjectSpec spec : plan.subjects) {
    if (!spec.planner.empty()) continue;
    spec.limits.confirms_hangs = false;
    try {
      const std::string subject = spec.start().subject->name();
      const std::vector<Scene> failing = failing_scenes_of(subject, result);
      if (failing.empty()) continue;
      if (std::optional<RuleHint> hint = find_rule_hint(spec, failing))
        hints[subject] = std::move(*hint);
    } catch (const InputError&) {
      // A subject that starts only on other hosts, or answers nothing plain, gets no hint.
    } catch (const Interrupted&) {
      break;
    }
  }
  return hints;
}

}  // namespace hullwalk::farm
