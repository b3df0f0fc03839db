#include "drivers/fit.hpp"

#include <algorithm>
#include <utility>

#include "scene/terrain.hpp"
#include "scene/transform.hpp"

namespace hullwalk::farm {
namespace {

void fit(PathQuery& query, const Traits& traits, const Box& world) {
  if (!traits.anywhere) {
    const Box inside = world.grown(-1);
    query.start = centre_of_cell(inside.closest_to(query.start));
    query.goal = centre_of_cell(inside.closest_to(query.goal));
  }
  if (!traits.radius) query.radius = 0;
  if (!traits.from) query.from.reset();
  if (!traits.limits) {
    query.margin.reset();
    query.budget.reset();
  }
  if (!traits.terrain) query.costs = Costs::on_foot();
  if (!traits.ranges) {
    query.to.reset();
    query.range = 0;
  }
  if (!traits.routes) query.smooth.reset();
  if (!traits.ferries) query.ferry.reset();
}

Scene with_edits_first(const Scene& scene) {
  Scene result = Terrain::before(scene, scene.statements.size()).to_scene();
  for (const PathQuery* query : scene.queries()) result.statements.emplace_back(*query);
  return result;
}

}  // namespace

Scene fitted(Scene scene, const Traits& traits) {
  repair(scene);
  if (missing_trait(traits, scene).empty()) return scene;
  forget_expectations(scene);
  std::erase_if(scene.statements, [&](const Statement& statement) {
    return !traits.crowd && Scene{{}, {statement}}.has_crowd();
  });
  if (scene.size.x > traits.size || scene.size.y > traits.size) {
    scene = cropped(scene, scene.bounds().clipped({0, 0, traits.size, traits.size}));
  }
  for (Statement& statement : scene.statements) {
    if (auto* query = std::get_if<PathQuery>(&statement)) fit(*query, traits, scene.bounds());
    auto* edit = std::get_if<Edit>(&statement);
    if (edit != nullptr && !traits.terrain && edit->kind == Edit::Kind::terrain)
      *edit = {Costs::on_foot().of(edit->terrain) == 0 ? Edit::Kind::block : Edit::Kind::clear,
               edit->box};
    if (edit != nullptr && !traits.rects && !edit->is_cells()) {
      *edit = {edit->adds() ? Edit::Kind::block : Edit::Kind::clear, edit->box.covering_cells()};
    }
  }
  return missing_trait(traits, scene).empty() ? std::move(scene) : with_edits_first(scene);
}

}  // namespace hullwalk::farm
