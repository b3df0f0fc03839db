#include "triage/minimizer.hpp"

#include <utility>

#include "scene/transform.hpp"
#include "triage/reductions.hpp"

namespace hullwalk::farm {

FailingScene truncated(FailingScene failing) {
  failing.scene.statements.resize(failing.failing_statement() + 1);
  return failing;
}

Probe probe_for(const Checker& checker, const Failure& failure) {
  return [&checker, failure](const Scene& scene) -> MaybeFailure {
    if (!checker.applies(scene)) return std::nullopt;
    const Verdict verdict = checker.check(scene, depth_for(failure));
    const Failure* same = verdict.find_same_kind(failure);
    return same != nullptr ? MaybeFailure(*same) : std::nullopt;
  };
}

ShrinkResult minimize(FailingScene failing, const Probe& probe, Clock::time_point deadline) {
  // An expectation is a claim about one scene. Any smaller scene would break it, and prove nothing.
  if (failing.failure.invariant == invariant::kPathExpected) return {std::move(failing), false};
  forget_expectations(failing.scene);
  Shrinker shrinker(std::move(failing), probe, deadline);
  try {
    shrinker.attempt(truncated(shrinker.best()).scene);
    skip_ahead(shrinker);
    drop_units(shrinker);
    cut_out(shrinker);
    std::size_t before = 0;
    do {
      before = shrinker.improvements();
      for (const auto reduce :
           {drop_statements, merge_rectangles, drop_features, simplify_polygons, simplify_crowd,
            remove_bands, remove_pairs_of_bands, round_numbers, shrink_extents, lower_costs}) {
        reduce(shrinker);
      }
    } while (shrinker.improvements() != before);
  } catch (const Interrupted&) {
    return {shrinker.best(), false};
  }
  return {shrinker.best(), !shrinker.is_out_of_time()};
}

}  // namespace hullwalk::farm
