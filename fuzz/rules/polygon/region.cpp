#include "rules/polygon/region.hpp"

#include <geos_c.h>
#include "base/errors.hpp"
#include "scene/polygon.hpp"

namespace hullwalk::farm {
namespace {

GEOSContextHandle_t geos() {
  thread_local const std::unique_ptr<GEOSContextHandle_HS, void (*)(GEOSContextHandle_t)> context(
      GEOS_init_r(), GEOS_finish_r);
  return context.get();
}

void require_geos(bool has_worked) {
  if (!has_worked) throw GeometryError("GEOS could not work out the geometry");
}

GEOSCoordSequence* sequence_of(const Polyline& points) {
  std::vector<double> numbers;
  for (const Vec point : points)
    numbers.insert(numbers.end(), {static_cast<double>(point.x), static_cast<double>(point.y)});
  return GEOSCoordSeq_copyFromBuffer_r(geos(), numbers.data(), static_cast<unsigned>(points.size()),
                                       0, 0);
}

Vec point_of(const GEOSCoordSequence* sequence, unsigned index) {
  double x = 0;
  double y = 0;
  require_geos(sequence != nullptr && GEOSCoordSeq_getXY_r(geos(), sequence, index, &x, &y) != 0);
  return {std::llround(x), std::llround(y)};
}

Box extent_of(const GEOSGeometry* geometry) {
  std::array<double, 4> sides{};
  auto& [x0, y0, x1, y1] = sides;
  require_geos(GEOSGeom_getExtent_r(geos(), geometry, &x0, &y0, &x1, &y1) != 0);
  return {std::llround(x0), std::llround(y0), std::llround(x1), std::llround(y1)};
}

GEOSGeometry* polygon_of(Polyline outline) {
  outline.push_back(outline.front());
  return GEOSGeom_createPolygon_r(geos(), GEOSGeom_createLinearRing_r(geos(), sequence_of(outline)),
                                  nullptr, 0);
}

double area_of(const GEOSGeometry* geometry) {
  double area = 0;
  require_geos(GEOSArea_r(geos(), geometry, &area) != 0);
  return area;
}

}  // namespace

Region::Region(GEOSGeom_t* geometry)
    : geometry_(geometry, [](GEOSGeom_t* one) { GEOSGeom_destroy_r(geos(), one); }) {
  require_geos(geometry != nullptr);
}

Region Region::of_areas(const std::vector<Polyline>& outlines) {
  if (outlines.size() == 1) return Region(polygon_of(outlines.front()));
  std::vector<GEOSGeometry*> polygons;
  polygons.reserve(outlines.size());
  for (const Polyline& outline : outlines) polygons.push_back(polygon_of(outline));
  return Region(GEOSUnaryUnion_r(geos(), collection_of(std::move(polygons)).geometry_.get()));
}

Region Region::collection_of(std::vector<GEOSGeom_t*> members) {
  return Region(GEOSGeom_createCollection_r(geos(), GEOS_GEOMETRYCOLLECTION, members.data(),
                                            static_cast<unsigned>(members.size())));
}

Region Region::of_box(const Box& box) {
  return box.is_empty() ? of_leg(box.low(), box.high()) : Region(polygon_of(outline_of(box)));
}

Region Region::of_leg(Vec from, Vec to) {
  return Region(from == to ? GEOSGeom_createPoint_r(geos(), sequence_of({from}))
                           : GEOSGeom_createLineString_r(geos(), sequence_of({from, to})));
}

Region Region::without(const Region& other) const {
  return other.is_empty()
             ? *this
             : Region(GEOSDifference_r(geos(), geometry_.get(), other.geometry_.get()));
}

Region Region::within(const Region& other) const {
  return Region(GEOSIntersection_r(geos(), geometry_.get(), other.geometry_.get()));
}

Region Region::eroded(double depth) const {
  constexpr int kSegmentsToAQuarterCircle = 16;
  return Region(GEOSBuffer_r(geos(), geometry_.get(), -depth, kSegmentsToAQuarterCircle));
}

std::vector<Region> Region::parts() const {
  std::vector<Region> parts;
  for (int i = 0; i < GEOSGetNumGeometries_r(geos(), geometry_.get()); ++i) {
    Region part(GEOSGeom_clone_r(geos(), GEOSGetGeometryN_r(geos(), geometry_.get(), i)));
    if (!part.is_empty()) parts.push_back(std::move(part));
  }
  return parts;
}

Region Region::outline_and_cuts(Coord step) const {
  const Box whole = extent_of(geometry_.get()).grown(step);
  std::vector<GEOSGeometry*> lines{GEOSBoundary_r(geos(), geometry_.get())};
  for (int i = 0; i < GEOSGetNumInteriorRings_r(geos(), geometry_.get()); ++i) {
    const Box hole = extent_of(GEOSGetInteriorRingN_r(geos(), geometry_.get(), i));
    const Coord x = round_down((hole.x0 + hole.x1 + step) / 2, step);
    lines.push_back(
        GEOSGeom_createLineString_r(geos(), sequence_of({{x, whole.y0}, {x, whole.y1}})));
  }
  return Region(GEOSUnaryUnionPrec_r(geos(), collection_of(std::move(lines)).geometry_.get(),
                                     static_cast<double>(step)));
}

std::vector<Region> Region::faces_between_cuts(Coord step) const {
  const Region lines = outline_and_cuts(step);
  const GEOSGeometry* input = lines.geometry_.get();
  std::vector<Region> faces = Region(GEOSPolygonize_r(geos(), &input, 1)).parts();
  std::erase_if(faces, [&](const Region& face) {
    // One point of the face would not tell: it may lie in a channel that rounding has closed.
    const Region shared(GEOSIntersection_r(geos(), geometry_.get(), face.geometry_.get()));
    return 2 * area_of(shared.geometry_.get()) < area_of(face.geometry_.get());
  });
  return faces;
}

// GEOS 3.11 often fails to triangulate round holes, so they are cut open first.
std::vector<std::array<Vec, 3>> Region::triangles(Coord step) const {
  std::vector<std::array<Vec, 3>> triangles;
  for (const Region& face : faces_between_cuts(step)) {
    // Rounding may narrow the neck of a peninsula to a point, and so make a new hole.
    const bool has_holes = GEOSGetNumInteriorRings_r(geos(), face.geometry_.get()) > 0;
    for (const Region& piece : has_holes ? face.faces_between_cuts(step) : face.parts()) {
      for (const Region& part :
           Region(GEOSConstrainedDelaunayTriangulation_r(geos(), piece.geometry_.get())).parts()) {
        const GEOSCoordSequence* ring =
            GEOSGeom_getCoordSeq_r(geos(), GEOSGetExteriorRing_r(geos(), part.geometry_.get()));
        triangles.push_back({point_of(ring, 0), point_of(ring, 1), point_of(ring, 2)});
      }
    }
  }
  return triangles;
}

bool Region::is_empty() const { return GEOSisEmpty_r(geos(), geometry_.get()) != 0; }

double Region::distance_to(const Region& other) const {
  double distance = 0;
  require_geos(GEOSDistance_r(geos(), geometry_.get(), other.geometry_.get(), &distance) != 0);
  return distance;
}

Vec Region::point_closest_to(const Region& other) const {
  const auto destroy = [](GEOSCoordSequence* one) { GEOSCoordSeq_destroy_r(geos(), one); };
  const std::unique_ptr<GEOSCoordSequence, decltype(destroy)> pair(
      GEOSNearestPoints_r(geos(), geometry_.get(), other.geometry_.get()), destroy);
  return point_of(pair.get(), 0);
}

Vec Region::middle() const {
  const Region point(GEOSGetCentroid_r(geos(), geometry_.get()));
  return point_of(GEOSGeom_getCoordSeq_r(geos(), point.geometry_.get()), 0);
}

}  // namespace hullwalk::farm
