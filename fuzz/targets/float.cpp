#include <algorithm>
#include <utility>

#include "scene/transform.hpp"
#include "targets/planner_target.hpp"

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
    if (auto* query = std::get_if<PathQuery>(&statement)) {
      query->radius = snap(query->radius);
      if (query->margin) query->margin = std::max(snap(*query->margin), kStep);
    }
  }
  repair(scene);
}

}  // namespace

PlannerTarget this_target() { return {"walk-float", onto_exact_lattice}; }

}  // namespace hullwalk::farm
