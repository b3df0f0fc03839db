#include "campaign/examination.hpp"

#include <algorithm>

#include "scene/scene_text.hpp"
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

bool examine_artifact(Workbench& bench, const Fuzzer& fuzzer, const std::filesystem::path& file) {
  const SubjectSpec& spec = fuzzer.subject;
  const bool takes_scenes = !fuzzer.target.planner.empty();
  std::string bytes = read_bytes(file);
  if (takes_scenes && fuzzer.mutates_bytes) bytes = to_text(salvage_scene(bytes));
  // A float planner's wrong answer, which the target only saved in passing.
  const bool is_expected = file.extension() == ".scene";
  for (const Scene& scene : takes_scenes ? scenes_if_any(bytes) : std::vector<Scene>()) {
    if (shows_fault(bench, is_expected ? spec : best_witness(spec, scene), scene)) return true;
  }
  if (is_expected) return false;
  const std::optional<Evidence> evidence =
      fuzzer.target.investigate(bytes, spec.limits, bench.intake.minimizing_deadline());
  if (evidence) bench.intake.file(*evidence);
  return evidence.has_value();
}

}  // namespace hullwalk::farm
