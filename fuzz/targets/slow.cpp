// The target that hunts for a planner's slow scenes. The build names the planner.

#include "targets/planner_target.hpp"

namespace hullwalk::farm {
namespace {

/// Only one query can set a record, and a limit would cut it short.
void keep_one_plain_query(Scene& scene, unsigned seed) {
  const std::vector<const PathQuery*> queries = scene.queries();
  if (queries.empty()) return;
  const PathQuery& chosen = *queries[seed % queries.size()];
  const PathQuery plain{chosen.start, chosen.goal, chosen.radius};
  std::erase_if(scene.statements, [](const Statement& statement) {
    const auto* edit = std::get_if<Edit>(&statement);
    return edit == nullptr || edit->kind == Edit::Kind::terrain;
  });
  scene.statements.emplace_back(plain);
}

}  // namespace

PlannerTarget this_target() {
  return {.planner = HULLWALK_PLANNER, .steer = keep_one_plain_query, .rewards_work = true};
}

}  // namespace hullwalk::farm
