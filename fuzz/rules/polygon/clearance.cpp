#include "rules/polygon/clearance.hpp"

namespace hullwalk::farm {

std::optional<Collision> find_overlap_of_disc(const PolygonSpace& bare, Vec from, Vec to,
                                              Coord radius) {
  for (const Vec end : {from, to}) {
    if (!bare.bounds().grown(-radius).holds(end)) return Collision{Collision::Kind::outside, end};
  }
  const Region leg = Region::of_leg(from, to);
  std::optional<Collision> gravest;
  for (const Polyline& outline : bare.obstacles_along(from, to, radius)) {
    const Region obstacle = Region::of_areas({outline});
    const double distance = leg.distance_to(obstacle);
    const double overlap = (static_cast<double>(radius) - distance) / kCell;
    if (overlap <= 0) continue;
    const bool is_deep = overlap >= kDeepCut || distance == 0;
    keep_gravest(gravest, Collision{is_deep ? Collision::Kind::through : Collision::Kind::clip,
                                    leg.point_closest_to(obstacle)});
  }
  return gravest;
}

std::optional<Collision> find_cut_deeper_than(const PolygonSpace& bare, Vec from, Vec to,
                                              Coord depth) {
  for (const Vec end : {from, to}) {
    if (!bare.bounds().grown(depth).holds(end)) return Collision{Collision::Kind::outside, end};
  }
  const std::optional<Collision> contact = bare.find_collision(from, from, to);
  if (!contact) return std::nullopt;
  // A buffer simplifies its input by a hundredth of its width, so it only proposes places, and a
  // plain distance confirms them.
  const double reach = 1.02 * static_cast<double>(depth) + 1;
  const Region solid = Region::of_areas(bare.obstacles_along(from, to, 2 * depth + 2));
  const Region core = solid.eroded(reach);
  if (core.is_empty()) return std::nullopt;
  for (const Region& cut : Region::of_leg(from, to).within(core).parts()) {
    const Vec spot = cut.middle();
    const Region free = Region::of_box(Box::around(spot, spot).grown(2 * depth + 2)).without(solid);
    if (!free.is_empty() &&
        free.distance_to(Region::of_leg(spot, spot)) <= static_cast<double>(depth))
      continue;
    const bool is_outside = contact->kind == Collision::Kind::outside;
    return Collision{is_outside ? Collision::Kind::through : contact->kind, spot};
  }
  return std::nullopt;
}

}  // namespace hullwalk::farm
