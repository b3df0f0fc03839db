#include "campaign/examination.hpp"

#include <algorithm>

#include "store/policy.hpp"

namespace hullwalk::farm {
namespace {

/// True if the scene fails in a way that stops a fuzz target.
bool shows_fault(Workbench& bench, const SubjectSpec& spec, const Scene& scene) {
  const Referee& referee = bench.referee(spec);
  if (!referee.applies(scene)) return false;
  const Verdict verdict = referee.check(scene, Scrutiny::thorough);
  bench.intake.sample(spec, referee.subject(), scene, verdict);
  return std::any_of(verdict.failures.begin(), verdict.failures.end(), [&](const Failure& failure) {
    return !is_float_wrong_answer(spec.planner, failure.invariant);
  });
}

}  // namespace

SubjectSpec best_witness(const SubjectSpec& spec, const Scene& scene) {
  if (spec.planner.empty() || spec.sanitized || !has_sanitized_subject()) return spec;
  SubjectSpec sanitized = spec;
  sanitized.sanitized = true;
  const Referee referee = sanitized.open();
  if (!referee.applies(scene)) return spec;
  const Verdict verdict = referee.check(scene, Scrutiny::thorough);
  const bool crashes = std::any_of(
      verdict.failures.begin(), verdict.failures.end(),
      [](const Failure& failure) { return failure.invariant == invariant::kSubjectCrash; });
  return crashes ? sanitized : spec;
}

bool examine_artifact(Workbench& bench, const FuzzTarget& target, const std::filesystem::path& file,
                      const ProcessLimits& limits) {
  const std::string bytes = read_bytes(file);
  // A note is a float planner's wrong answer, which the target only saved in passing.
  const bool is_note = file.extension() == ".scene";
  if (!target.planner.empty()) {
    for (const Scene& scene : scenes_if_any(bytes)) {
      const SubjectSpec spec{.planner = target.planner, .limits = limits};
      if (shows_fault(bench, is_note ? spec : best_witness(spec, scene), scene)) return true;
    }
  }
  if (is_note) return false;
  const std::optional<Evidence> evidence =
      target.investigate(bytes, limits, bench.intake.minimizing_deadline());
  if (evidence) bench.intake.file(*evidence);
  return evidence.has_value();
}

}  // namespace hullwalk::farm
