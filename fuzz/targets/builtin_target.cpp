// The targets of the engine's planners. They are links to two programs, one with sanitizers and one
// without, which tell from their own name what to fuzz.

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "scene/transform.hpp"
#include "targets/planners/planner_target.hpp"
#include "triage/fuzz_target.hpp"

namespace hullwalk::farm {
namespace {

/// Most mutants go where floats are exact, since there any difference from fixed point is a fault.
void onto_exact_lattice(Scene& scene, unsigned seed) {
  constexpr Coord kStep = kCell / 8;
  constexpr Coord kLimit = 128 * kCell;
  if (seed % 4 == 0) return;
  const auto snap = [=](Coord value) {
    return std::clamp(round_down(value, kStep), -kLimit, kLimit);
  };
  scene = with_points_mapped(std::move(scene), [&](Vec p) { return Vec{snap(p.x), snap(p.y)}; });
  scene.size = {snap(scene.size.x), snap(scene.size.y)};
  for (Statement& statement : scene.statements) {
    if (auto* query = as<PathQuery>(statement)) {
      query->radius = snap(query->radius);
      if (query->margin) query->margin = std::max(snap(*query->margin), kStep);
    }
  }
  repair(scene);
}

/// Only one query can set a record, and a limit would cut it short.
void keep_one_plain_query(Scene& scene, unsigned seed) {
  const std::vector<PathQuery*> queries = every<PathQuery>(scene);
  if (queries.empty()) return;
  const PathQuery& chosen = *queries[seed % queries.size()];
  const PathQuery plain{chosen.start, chosen.goal, chosen.radius};
  std::erase_if(scene.statements, [](const Statement& statement) {
    const auto* edit = as<Edit>(statement);
    return edit == nullptr || edit->kind == Edit::Kind::terrain;
  });
  scene.statements.emplace_back(plain);
}

/// Only one query can set a record, and it must be one that `optimal=` speaks of.
void keep_one_promised_query(Scene& scene, unsigned seed) {
  const std::vector<PathQuery*> queries = every<PathQuery>(scene);
  if (queries.empty()) return;
  PathQuery chosen = *queries[seed % queries.size()];
  chosen.margin.reset();
  chosen.budget.reset();
  chosen.smooth.reset();
  std::erase_if(scene.statements, is_query);
  scene.statements.emplace_back(chosen);
}

}  // namespace

PlannerTarget this_target(const TargetChoice& choice) {
  const FuzzTarget* named = find_fuzz_target(choice.program);
  const BuiltinSubject* entry = find_planner(named != nullptr ? named->planner : choice.planner);
  if (entry == nullptr) {
    fmt::print(stderr, "--planner= must name one of {}\n", planner_names());
    std::exit(2);  // NOLINT(concurrency-mt-unsafe): there is one thread
  }
  PlannerTarget target{[entry] { return start_in_process(*entry); }, entry->wrong_answers};
  if (named != nullptr) target.reward = named->reward;
  if (named != nullptr && !entry->twin.empty()) target.steer = onto_exact_lattice;
  if (target.reward == Reward::work) target.steer = keep_one_plain_query;
  if (target.reward == Reward::cost_ratio || target.reward == Reward::code_per_step)
    target.steer = keep_one_promised_query;
  return target;
}

}  // namespace hullwalk::farm
