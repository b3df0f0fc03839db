// The path that one unit takes down a flow field.

#include "subjects/engine/route_finder.hpp"

namespace hullwalk::farm {
namespace {

struct FlowFinder {
  static Answer find_path(SceneWorld& scene, const PathQuery& query) {
    return answer_by_flow(scene, query);
  }
};

}  // namespace

BuiltinSubject flow_subject() {
  return {.traits = with_cost_guarantee(grid_route_traits()), .create = create_planner<FlowFinder>};
}

}  // namespace hullwalk::farm
