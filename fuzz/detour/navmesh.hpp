#pragma once

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <memory>
#include <string_view>
#include <vector>

struct rcCompactHeightfield;
struct rcPolyMesh;

namespace hullwalk::peers {

/// The most that Detour allows, so that no search is cut short.
inline constexpr int kSearchNodes = 65535;

struct NavmeshOptions {
  /// An audit compares each tile with its cells, which tells a fault of Recast from one of Detour.
  bool audits = false;
  int tile_side = 32;
  /// How many cells an outline may stray from its wall. Recast's samples use 1.3.
  float simplification = 0;
};

/// A grid as a tiled navigation mesh, made by Recast as its own tile sample does. A cell is a
/// voxel, and nothing is eroded. The grid's y is Detour's z.
class Navmesh {
 public:
  Navmesh(int width, int height, const NavmeshOptions& options = {});

  void set_cells(int x0, int y0, int x1, int y1, bool blocked);
  /// Builds the tiles that edits have touched. Returns what went wrong, if anything.
  std::string_view update();

  dtNavMesh& polygons() { return *mesh_; }
  const dtNavMeshQuery& query() const { return *query_; }

 private:
  struct Tile {
    bool is_stale = true;
    std::string_view problem{};
  };

  bool is_free(int x, int y) const;
  bool voxelize(int column, int row, rcCompactHeightfield& voxels) const;
  std::string_view build_tile(int column, int row);
  bool covers_just_the_free_cells(const rcPolyMesh& polygons, int column, int row) const;
  bool add_tile(rcPolyMesh& polygons, int column, int row);

  int tiles_for(int cells) const { return (cells + tile_side_ - 1) / tile_side_; }

  bool audits_;
  int tile_side_;
  float simplification_;
  int width_;
  int height_;
  int columns_;
  std::vector<bool> blocked_;
  std::vector<Tile> tiles_;
  std::unique_ptr<dtNavMesh> mesh_ = std::make_unique<dtNavMesh>();
  std::unique_ptr<dtNavMeshQuery> query_ = std::make_unique<dtNavMeshQuery>();
};

}  // namespace hullwalk::peers
