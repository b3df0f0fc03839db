#include "rules/polygon/polygon_space.hpp"

#include <algorithm>
#include <numbers>
#include "rules/square/space.hpp"

namespace hullwalk::farm {

Polyline outline_of_body(Body body, Coord radius, Coord slack) {
  constexpr int kMostSides = 1024;
  if (body == Body::square || radius == 0) return outline_of(Box{}.grown(radius));
  const auto reach_with = [&](int sides) {
    return static_cast<double>(radius) / std::cos(std::numbers::pi / sides);
  };
  int sides = 8;
  while (sides < kMostSides && reach_with(sides) > static_cast<double>(radius + slack)) sides += 4;
  // Four sides face along the axes, so that a gap between cells is measured exactly.
  const auto outward = [&](double share) {
    const double value = share * reach_with(sides);
    return std::clamp(static_cast<Coord>(value < 0 ? std::floor(value) : std::ceil(value)), -radius,
                      radius);
  };
  Polyline corners;
  for (int i = 0; i < sides; ++i) {
    const double angle = (2 * i + 1) * std::numbers::pi / sides;
    corners.push_back({outward(std::cos(angle)), outward(std::sin(angle))});
  }
  return convex_hull(corners);
}

PolygonSpace::PolygonSpace(const Terrain& terrain, Body body, Coord radius, Coord slack)
    : terrain_(terrain),
      radius_(radius),
      body_(outline_of_body(body, radius, slack)),
      bounds_(terrain.bounds().grown(-radius)) {
  for (const Edit& polygon : terrain.polygons())
    grown_polygons_.push_back(Edit::of_polygon(polygon.kind, grown(polygon.corners)));
}

Polyline PolygonSpace::grown(const Polyline& outline) const {
  Polyline sums;
  for (const Vec corner : outline) {
    for (const Vec part : body_) sums.push_back(corner + part);
  }
  return convex_hull(std::move(sums));
}

Polyline PolygonSpace::grown(const Box& box) const {
  if (radius_ == 0) return outline_of(box);
  Polyline outline = body_;
  for (Vec& corner : outline)
    corner = corner + Vec{corner.x < 0 ? box.x0 : box.x1, corner.y < 0 ? box.y0 : box.y1};
  return outline;
}

Outlines PolygonSpace::obstacles() const {
  Outlines outlines;
  for (const Box& box : Space(terrain_, 0).obstacles()) outlines.push_back(grown(box));

  for (const Edit& polygon : grown_polygons_) outlines.push_back(polygon.corners);
  return outlines;
}

Outlines PolygonSpace::obstacles_along(Vec from, Vec to, Coord reach) const {
  Outlines outlines;
  const Box span = Box::around(from, to).grown(reach);
  const Box world = terrain_.bounds();
  for (const Box& box : Space(terrain_, radius_ + reach).ungrown_obstacles_along(from, to))
    outlines.push_back(grown(box));
  const Box all = span.including(world.low()).including(world.high()).grown(kCell);
  for (const Box& outside : boxes_round(bounds_, all)) {
    if (outside.touches(span)) outlines.push_back(outline_of(outside));
  }
  for (const Edit& polygon : grown_polygons_) {
    if (polygon.box.touches(span)) outlines.push_back(polygon.corners);
  }
  return outlines;
}

std::optional<Collision> PolygonSpace::find_collision(Vec before, Vec from, Vec to) const {
  for (const Vec end : {from, to}) {
    if (!bounds_.holds(end)) return Collision{Collision::Kind::outside, end};
  }
  if (from != to) return find_contact(obstacles_along(from, to), before, from, to);
  return has_room_at(from) ? std::nullopt
                           : std::optional(Collision{Collision::Kind::through, from});
}

const std::vector<Region>& PolygonSpace::zones() {
  if (zones_) return *zones_;
  if (bounds_.is_empty()) return zones_.emplace();
  return zones_.emplace(Region::of_box(bounds_).without(Region::of_areas(obstacles())).parts());
}

}  // namespace hullwalk::farm
