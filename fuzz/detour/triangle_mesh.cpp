#include "detour/triangle_mesh.hpp"

#include <DetourNavMeshBuilder.h>

#include <algorithm>
#include <map>
#include <vector>

#include "detour/navmesh.hpp"
#include "rules/polygon/polygon_space.hpp"

namespace hullwalk::peers {
namespace {

using farm::Coord;
using farm::Vec;
using Index = unsigned short;

// Detour stores a coordinate in 16 bits, and flags a neighbour's number in the sixteenth.
constexpr Coord kStepsAcrossATile = 65000;
constexpr std::size_t kMostTriangles = 0x7FFF;
constexpr Index kNoNeighbour = 0xFFFF;
// How far an arc's outline may be from the arc: a quarter of the tolerance.
constexpr Coord kArcSlack = farm::kCell / 400;

/// Triangles in the form that dtCreateNavMeshData() takes.
class TriangleTable {
 public:
  explicit TriangleTable(Coord step) : step_(step) {}

  void add(std::array<Vec, 3> corners) {
    const Coord area = cross(corners[1] - corners[0], corners[2] - corners[0]);
    if (area > 0) std::swap(corners[1], corners[2]);
    const std::size_t first = triangles.size();
    for (const Vec corner : corners) triangles.push_back(index_of(corner));
    triangles.insert(triangles.end(), 3, kNoNeighbour);
    for (std::size_t side = 0; side < 3; ++side) {
      const Index from = triangles[first + side];
      const Index to = triangles[first + (side + 1) % 3];
      neighbour_slots_[{from, to}] = first + 3 + side;
      const auto opposite = neighbour_slots_.find({to, from});
      if (opposite == neighbour_slots_.end()) continue;
      triangles[first + 3 + side] = static_cast<Index>(opposite->second / 6);
      triangles[opposite->second] = static_cast<Index>(first / 6);
    }
  }

  std::size_t count() const { return triangles.size() / 6; }

  /// Three coordinates each, and three corners and then three neighbours each.
  std::vector<Index> vertices;
  std::vector<Index> triangles;

 private:
  Index index_of(Vec corner) {
    const auto [known, is_new] = indices_.try_emplace(corner, static_cast<Index>(indices_.size()));
    if (is_new)
      vertices.insert(vertices.end(), {static_cast<Index>(corner.x / step_), 0,
                                       static_cast<Index>(corner.y / step_)});
    return known->second;
  }

  Coord step_;
  std::map<Vec, Index> indices_;
  std::map<std::pair<Index, Index>, std::size_t> neighbour_slots_;
};

}  // namespace

TriangleMesh::TriangleMesh(const farm::Terrain& terrain, Coord radius, float scale) {
  const Vec size = terrain.bounds().high();
  Coord step = 1;
  while (step * kStepsAcrossATile < std::max(size.x, size.y)) step *= 2;
  TriangleTable table(step);
  farm::PolygonSpace space(terrain, farm::Body::disc, radius, kArcSlack);
  for (const farm::Region& zone : space.zones()) {
    for (const std::array<Vec, 3>& triangle : zone.triangles(step)) table.add(triangle);
  }
  if (table.count() > kMostTriangles) {
    problem_ = "the mesh has too many triangles for one tile";
    return;
  }

  // The default filter passes over polygons with no flag.
  const std::vector<Index> flags(table.count(), 1);
  const std::vector<unsigned char> areas(table.count());
  dtNavMeshCreateParams params{};
  params.verts = table.vertices.data();
  params.vertCount = static_cast<int>(table.vertices.size() / 3);
  params.polys = table.triangles.data();
  params.polyFlags = flags.data();
  params.polyAreas = areas.data();
  params.polyCount = static_cast<int>(table.count());
  params.nvp = 3;
  params.bmax[0] = scale * static_cast<float>(farm::in_cells(size.x));
  params.bmax[1] = params.walkableHeight = params.walkableClimb = params.ch = 1;
  params.bmax[2] = scale * static_cast<float>(farm::in_cells(size.y));
  params.cs = scale * static_cast<float>(farm::in_cells(step));
  unsigned char* data = nullptr;
  int bytes = 0;
  if (table.count() == 0) {
    const dtNavMeshParams nothing{{}, 1, 1, 1, 1};
    mesh_->init(&nothing);
  } else if (!dtCreateNavMeshData(&params, &data, &bytes) ||
             dtStatusFailed(mesh_->init(data, bytes, DT_TILE_FREE_DATA))) {
    problem_ = "detour refuses a tile";
  }
  query_->init(mesh_.get(), kSearchNodes);
}

}  // namespace hullwalk::peers
