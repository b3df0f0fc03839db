#pragma once

#include <array>
#include <memory>
#include <vector>
#include "scene/geometry.hpp"

struct GEOSGeom_t;  // NOLINT(readability-identifier-naming): GEOS names it.

namespace hullwalk::farm {

/// A closed set of points in the plane, held by GEOS. Lengths are in units of 1/65536 cell. Any
/// operation may throw GeometryError.
class Region {
 public:
  /// The union of polygons.
  static Region of_areas(const std::vector<Polyline>& outlines);
  /// Each of these may shrink to a line or to a point.
  static Region of_box(const Box& box);
  static Region of_leg(Vec from, Vec to);

  Region without(const Region& other) const;
  Region within(const Region& other) const;
  /// Without what lies within `depth` of its border.
  Region eroded(double depth) const;

  /// Its connected parts. Those that meet only in points are apart.
  std::vector<Region> parts() const;
  /// Of a connected area, with every corner moved to a multiple of `step`. Neighbours share whole
  /// sides.
  std::vector<std::array<Vec, 3>> triangles(Coord step) const;

  bool is_empty() const;
  // Neither region may be empty for these.
  double distance_to(const Region& other) const;
  /// Of this region, and rounded.
  Vec point_closest_to(const Region& other) const;
  /// Its centroid, rounded.
  Vec middle() const;

 private:
  /// Takes what GEOS has returned, which is null after an error.
  explicit Region(GEOSGeom_t* geometry);

  static Region collection_of(std::vector<GEOSGeom_t*> members);
  /// The outline of a connected area, and an upright line through each of its holes.
  Region outline_and_cuts(Coord step) const;
  std::vector<Region> faces_between_cuts(Coord step) const;

  std::shared_ptr<GEOSGeom_t> geometry_;
};

}  // namespace hullwalk::farm
