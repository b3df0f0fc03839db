#include "drivers/polygons.hpp"

#include <algorithm>
#include "drivers/driver.hpp"
#include "drivers/fit.hpp"
#include "drivers/landscape.hpp"
#include "drivers/polygon_placement.hpp"
#include "scene/transform.hpp"

namespace hullwalk::farm {
namespace {

void add_polygons(PolygonPlacement& place, std::vector<Statement>& statements) {
  for (const Polyline& outline : place.any()) {
    if (outline.empty()) continue;
    statements.emplace_back(Edit::of_polygon(Edit::Kind::poly, outline));
    place.obstacles.push_back(outline);
  }
}

PathQuery query_among(PolygonPlacement& place) {
  PathQuery query{place.point(), place.point(), place.radius};
  if (!place.obstacles.empty() && place.random.one_in(5)) {
    // Straight through a corner, or a hair beside it.
    const Vec corner = place.random.pick(place.random.pick(place.obstacles));
    query.goal = corner + corner - query.start + Vec{place.hair(), 0};
  }
  return query;
}

}  // namespace

Scene make_polygons(Random& random, const Traits& traits) {
  const Coord side = std::min(random.pick<Coord>({6, 10, 16, 24}) * kCell, traits.size);
  Scene scene{random.point_in({side / 2, side / 2, side, side}, kCell)};
  PolygonPlacement place{random, traits, scene.bounds(),
                         random.pick<Coord>({kCell, kCell / 2, kCell / 8, 1})};
  if (traits.radius && !random.one_in(3))
    place.radius = random.on_lattice(0, kCell, std::min(place.step, kCell / 4));
  if (random.one_in(4)) {
    const Vec low = random.point_in(scene.bounds(), kCell);
    const Box cells =
        Box::around(low, low + random.point_in({kCell, kCell, 3 * kCell, 3 * kCell}, kCell));
    scene.add(Edit::Kind::block, cells);
    place.obstacles.push_back(outline_of(cells));
  }
  for (std::size_t rounds = traits.edits ? 1 + random.below(2) : 1; rounds > 0; --rounds) {
    for (std::size_t left = 1 + random.below(random.pick<std::size_t>({2, 4, 8})); left > 0; --left)
      add_polygons(place, scene.statements);
    for (std::size_t left = 4 + random.below(12); left > 0; --left)
      scene.statements.emplace_back(query_among(place));
    if (rounds > 1 && !place.obstacles.empty())
      scene.statements.emplace_back(
          Edit::of_polygon(Edit::Kind::unpoly, random.pick(place.obstacles)));
  }
  // Far from the origin, floats are coarse.
  if (const Coord room = traits.size - side; random.one_in(8)) {
    const Vec offset = random.point_in({0, 0, room, room}, kCell);
    scene = with_points_mapped(std::move(scene), [&](Vec p) { return p + offset; });
    scene.size = scene.size + offset;
  }
  return fitted(landscaped(random, std::move(scene), traits), traits);
}

void change_polygons(Random& random, Scene& scene, const Box& area, const Traits& traits) {
  const std::vector<PathQuery*> queries = every<PathQuery>(scene);
  PolygonPlacement place{random, traits, area, random.pick<Coord>({kCell / 2, 1}),
                         queries.empty() ? 0 : queries.back()->radius};
  std::vector<Edit*> polygons;
  for (Edit* edit : every<Edit>(scene)) {
    if (edit->kind == Edit::Kind::poly) polygons.push_back(edit);
    if (edit->adds())
      place.obstacles.push_back(edit->is_polygon() ? edit->corners : outline_of(edit->box));
  }
  std::erase(place.obstacles, Polyline());
  const std::size_t way = polygons.empty() || queries.empty() ? 0 : random.below(6);
  if (way == 0) {
    std::vector<Statement> added;
    add_polygons(place, added);
    scene.statements.insert(scene.statements.begin(), added.begin(), added.end());
  } else if (way == 1) {
    *random.pick(queries) = query_among(place);
  } else if (way == 2) {
    edit_and_ask_again(scene, Edit::of_polygon(Edit::Kind::unpoly, random.pick(polygons)->corners),
                       PathQuery(*queries.back()));
  } else if (Edit& edit = *random.pick(polygons); way == 3) {
    edit = Edit::of_polygon(edit.kind, place.with_flat_corner(convex_hull(edit.corners)));
  } else if (!edit.corners.empty()) {
    Vec& corner = edit.corners[random.below(edit.corners.size())];
    corner = (way == 4 ? corner : place.point()) + Vec{place.hair(), place.hair()};
    edit = Edit::of_polygon(edit.kind, convex_hull(edit.corners));
  }
}

Driver polygons_driver() {
  return {
      .make = [](const DriverInput& input) { return make_polygons(input.random, input.traits); },
      .serves = [](const Traits& traits) { return traits.polygons; },
      .weight = 3};
}

}  // namespace hullwalk::farm
