#pragma once

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <memory>
#include <string_view>

#include "scene/terrain.hpp"

namespace hullwalk::peers {

/// Where a round unit can be among cells and polygons, as one tile of triangles. Recast's voxels
/// could follow neither a slanting side nor an arc to within the subject's tolerance.
class TriangleMesh {
 public:
  /// `scale` is the side of a cell in Detour's units.
  TriangleMesh(const farm::Terrain& terrain, farm::Coord radius, float scale);

  /// What went wrong, if anything.
  std::string_view problem() const { return problem_; }
  dtNavMesh& polygons() { return *mesh_; }
  const dtNavMeshQuery& query() const { return *query_; }

 private:
  std::string_view problem_;
  std::unique_ptr<dtNavMesh> mesh_ = std::make_unique<dtNavMesh>();
  std::unique_ptr<dtNavMeshQuery> query_ = std::make_unique<dtNavMeshQuery>();
};

}  // namespace hullwalk::peers
