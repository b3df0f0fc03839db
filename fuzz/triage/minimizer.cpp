#include "triage/minimizer.hpp"

#include <utility>

#include "scene/transform.hpp"
#include "triage/reductions.hpp"

namespace hullwalk::farm {

Exhibit truncated(Exhibit exhibit) {
  exhibit.scene.statements.resize(exhibit.failing_statement() + 1);
  return exhibit;
}

Probe probe_for(const Referee& referee, const Failure& failure) {
  return [&referee, failure](const Scene& scene) -> MaybeFailure {
    if (!referee.applies(scene)) return std::nullopt;
    const Verdict verdict = referee.check(scene, scrutiny_for(failure));
    const Failure* same = verdict.find_same_kind(failure);
    return same != nullptr ? MaybeFailure(*same) : std::nullopt;
  };
}

Minimized minimize(Exhibit exhibit, const Probe& probe, Clock::time_point deadline) {
  // An expectation is a claim about one scene. Any smaller scene would break it, and prove nothing.
  if (exhibit.failure.invariant == invariant::kPathExpected) return {std::move(exhibit), false};
  forget_expectations(exhibit.scene);
  Shrinker shrinker(std::move(exhibit), probe, deadline);
  try {
    shrinker.attempt(truncated(shrinker.best()).scene);
    cut_out(shrinker);
    std::size_t before = 0;
    do {
      before = shrinker.improvements();
      for (const auto reduce : {drop_statements, merge_rectangles, drop_features, simplify_crowd,
                                remove_bands, round_numbers, shrink_extents}) {
        reduce(shrinker);
      }
    } while (shrinker.improvements() != before);
  } catch (const Interrupted&) {
    return {shrinker.best(), false};
  }
  return {shrinker.best(), !shrinker.is_out_of_time()};
}

}  // namespace hullwalk::farm
