#include "triage/plainer_failures.hpp"

#include <algorithm>
#include "drivers/grids.hpp"
#include "triage/grouping/scene_tags.hpp"
#include "triage/minimizer.hpp"

namespace hullwalk::farm {
namespace {

std::optional<FailingScene> failure_like(const Checker& checker, Failure kind, const Scene& scene) {
  kind.truth = {};
  const MaybeFailure failure = probe_for(checker, kind)(scene);
  return failure ? std::optional(FailingScene{scene, *failure}) : std::nullopt;
}

}  // namespace

bool has_start_for_goal(const FailingScene& failing) {
  const auto* query = as<PathQuery>(failing.scene.statements[failing.failing_statement()]);
  return query != nullptr && query->has_point_goal() && query->start == query->goal;
}

Probe keeping_ends(const FailingScene& failing, Probe probe) {
  return [is_special = has_start_for_goal(failing), probe = std::move(probe)](const Scene& scene) {
    const MaybeFailure failure = probe(scene);
    return failure && has_start_for_goal({scene, *failure}) == is_special ? failure : std::nullopt;
  };
}

std::optional<FailingScene> with_ends_apart(const Checker& checker, const FailingScene& small) {
  Scene scene = truncated(small).scene;
  const PathQuery same = *as<PathQuery>(scene.statements.back());
  scene.size = scene.size + Vec{kCell, kCell};
  for (const Vec step : {Vec{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}}) {
    for (Vec PathQuery::*end : {&PathQuery::goal, &PathQuery::start}) {
      PathQuery apart = same;
      apart.*end = same.start + Vec{step.x * kCell, step.y * kCell};
      scene.statements.back() = apart;
      if (std::optional<FailingScene> found = failure_like(checker, small.failure, scene))
        return found;
    }
  }
  return std::nullopt;
}

std::optional<FailingScene> on_plain_ground(const Checker& checker, const FailingScene& small,
                                            Clock::time_point deadline) {
  constexpr int kGridsTried = 200;
  if (small.failure.invariant != "path.optimal" || SceneTags(small.scene).text() != "terrain")
    return std::nullopt;
  Traits plain;
  plain.size = std::min(checker.subject().traits().size, 20 * kCell);
  Random random(1);
  for (int i = 0; i < kGridsTried && Clock::now() < deadline; ++i) {
    Scene scene = make_grid(random, plain);
    drop_paths_to_the_start(scene);
    if (std::optional<FailingScene> found = failure_like(checker, small.failure, scene))
      return found;
  }
  return std::nullopt;
}

}  // namespace hullwalk::farm
