#include "drivers/polygon_placement.hpp"

#include <algorithm>
#include <numeric>

namespace hullwalk::farm {
namespace {

/// A direction scaled to this length. Square roots round alike everywhere, and sines do not.
Vec with_length(Vec way, Coord length) {
  return way == Vec{} ? Vec{length, 0}
                      : point_along({}, way, in_cells(length) / distance_in_cells({}, way));
}

/// Away from an obstacle whose side runs this way.
Vec outward_of(Vec way, Coord length) { return with_length({way.y, -way.x}, length); }

Polyline slab_on(Vec from, Vec to, Coord thickness) {
  const Vec out = outward_of(to - from, thickness);
  return convex_hull({from, to, to + out, from + out});
}

}  // namespace

Coord PolygonPlacement::hair() {
  const Coord tolerance = traits.tolerance;
  return random.sign() *
         random.pick<Coord>({0, 0, 1, 8, tolerance * 5 / 2 + 16, tolerance * 5 + kCell / 64});
}

Coord PolygonPlacement::gap_across(Vec way) {
  const Vec reach = with_length(way, 2 * radius);
  return (traits.body == Body::disc ? 2 * radius : std::abs(reach.x) + std::abs(reach.y)) + hair();
}

PolygonPlacement::Side PolygonPlacement::any_side() {
  if (obstacles.empty() || random.one_in(10)) {
    const std::array<Vec, 4> corners = corners_of(area);
    const std::size_t index = random.below(4);
    return {corners[(index + 1) % 4], corners[index]};
  }
  const Polyline& outline = random.pick(obstacles);
  const std::size_t index = random.below(outline.size());
  return {outline[index], outline[(index + 1) % outline.size()]};
}

Vec PolygonPlacement::point_on(const Side& side) {
  const Vec way = side.to - side.from;
  const Coord most_parts = std::gcd(way.x, way.y);
  const Coord parts = most_parts < 2 ? 16 : (most_parts % 8 == 0 ? 8 : most_parts);
  const Coord share = random.between(1, parts - 1);
  return side.from + Vec{way.x * share / parts, way.y * share / parts};
}

Vec PolygonPlacement::point() {
  const Side side = any_side();
  const Vec way = side.to - side.from;
  const Coord clearance = gap_across(way) / 2 + (random.one_in(2) ? traits.tolerance * 2 : 0);
  switch (random.below(8)) {
    case 0: return side.from + outward_of(way, clearance);
    case 1: return point_on(side) + outward_of(way, clearance);
    case 2: return side.to + way + outward_of(way, clearance);
    default: return random.point_in(area.grown(-radius), std::min(step, kCell / 2));
  }
}

Polyline PolygonPlacement::blob() {
  const Vec middle = random.point_in(area, step);
  const Box room =
      Box::around(middle, middle).grown(random.pick<Coord>({kCell, 2 * kCell, 4 * kCell}));
  Polyline points;
  for (auto left = random.pick<std::size_t>({3, 3, 4, 6, 20}); left > 0; --left)
    points.push_back(random.point_in(room, step));
  return convex_hull(points);
}

Polyline PolygonPlacement::sliver() {
  const Side base{point(), point()};
  const Coord height = std::abs(hair()) + 1;
  return convex_hull(
      {base.from, base.to, point_on(base) + outward_of(base.to - base.from, height)});
}

Polyline PolygonPlacement::with_flat_corner(Polyline outline) {
  if (outline.empty()) return outline;
  const Side side{outline.back(), outline.front()};
  outline.push_back(point_on(side) + outward_of(side.to - side.from, std::abs(hair())));
  const Polyline as_it_is = convex_outline(outline);
  return as_it_is.empty() ? convex_hull(outline) : as_it_is;
}

Polyline PolygonPlacement::neighbour() {
  const Side side = any_side();
  const Vec way = side.to - side.from;
  const Coord depth = random.on_lattice(kCell / 4, 4 * kCell, step);
  const auto beyond = [&](Vec from) {
    const Vec at = from + outward_of(way, depth) + with_length(way, random.between(-depth, depth));
    return Vec{round_down(at.x, step), round_down(at.y, step)};
  };
  const Vec off =
      random.one_in(2) ? Vec{} : outward_of(way, random.one_in(2) ? hair() : gap_across(way));
  const Vec first = random.pick({side.from, point_on(side)}) + off;
  const Vec second = random.pick({side.to, point_on(side), side.to + way}) + off;
  switch (random.below(5)) {
    case 0: return convex_hull({first, beyond(first), beyond(first)});
    case 1: return convex_hull({first, second, beyond(first)});
    case 2: return slab_on(first, second, depth);
    case 3: return convex_hull({first - outward_of(way, depth / 2), beyond(first), beyond(second)});
    default: return convex_hull({first, beyond(first), random.point_in(area.grown(kCell), step)});
  }
}

std::vector<Polyline> PolygonPlacement::gated_wall() {
  const Vec post = random.point_in(area.grown(-kCell), step);
  const Vec way =
      with_length(random.point_in(Box{}.grown(4), 1), area.x1 - area.x0 + area.y1 - area.y0);
  const Coord width = gap_across(way);
  const Vec other_post = post + with_length(way, width);
  const auto thickness = random.pick<Coord>({kCell / 8, kCell / 2, kCell, 2 * kCell});
  const auto half = [&](Vec from, Vec along) {
    const Vec side = outward_of(way, thickness);
    return random.one_in(2)
               ? convex_hull({from - side, from + side, from + along + side, from + along - side})
               : convex_hull({from, from + along + side + side, from + along - side - side});
  };
  return {half(post, Vec{} - way), half(other_post, way)};
}

std::vector<Polyline> PolygonPlacement::ring() {
  const Polyline yard = blob();
  const auto thickness = random.pick<Coord>({kCell / 8, kCell / 2, kCell});
  const bool overlaps = random.one_in(2);
  std::vector<Polyline> walls;
  for (std::size_t i = 0; i < yard.size(); ++i) {
    const Vec to = yard[(i + 1) % yard.size()];
    const Coord shortfall =
        i == 0 && random.one_in(2) ? gap_across(to - yard[i]) : (overlaps ? -thickness : 0);
    walls.push_back(slab_on(yard[i], to - with_length(to - yard[i], shortfall), thickness));
  }
  return walls;
}

std::vector<Polyline> PolygonPlacement::any() {
  switch (random.below(12)) {
    case 0: return ring();
    case 1:
    case 2: return gated_wall();
    case 3: return {sliver()};
    case 4: return {with_flat_corner(random.one_in(2) ? blob() : neighbour())};
    case 5:
    case 6: return {blob()};
    case 7: return {obstacles.empty() ? blob() : random.pick(obstacles)};
    default: return {neighbour()};
  }
}

}  // namespace hullwalk::farm
