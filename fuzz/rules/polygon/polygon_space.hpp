#pragma once

#include <optional>
#include "rules/polygon/contact.hpp"
#include "rules/polygon/region.hpp"
#include "scene/movement.hpp"
#include "scene/terrain.hpp"

namespace hullwalk::farm {

/// A polygon round a unit of this radius at the origin. A disc's is outside it by at most `slack`.
Polyline outline_of_body(Body body, Coord radius, Coord slack);

/// The terrain with its obstacles grown by a body's outline, so that the unit is a point.
class PolygonSpace {
 public:
  /// The radius is 0 or more. The terrain must outlive this, unchanged.
  PolygonSpace(const Terrain& terrain, Body body, Coord radius, Coord slack);

  const Box& bounds() const { return bounds_; }
  /// Every obstacle but the outside of the world.
  Outlines obstacles() const;
  /// At least those within `reach` of the leg, and the outside as four boxes.
  Outlines obstacles_along(Vec from, Vec to, Coord reach = 0) const;

  bool has_room_at(Vec point) const {
    return farm::has_room_at(obstacles_along(point, point), point);
  }
  /// As find_contact().
  std::optional<Collision> find_collision(Vec before, Vec from, Vec to) const;

  /// Where the unit can be, as its connected parts.
  const std::vector<Region>& zones();

 private:
  Polyline grown(const Polyline& outline) const;
  Polyline grown(const Box& box) const;

  const Terrain& terrain_;
  Coord radius_;
  Polyline body_;
  Box bounds_;
  std::vector<Edit> grown_polygons_;
  std::optional<std::vector<Region>> zones_;
};

}  // namespace hullwalk::farm
