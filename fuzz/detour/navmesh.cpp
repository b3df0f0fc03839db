#include "detour/navmesh.hpp"

#include <DetourAlloc.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <array>

namespace hullwalk::peers {
namespace {

// These are the values of Recast's tile sample, for an agent of no radius.

constexpr int kBorder = 3;

constexpr int kAgentHeight = 3;
constexpr int kAgentClimb = 1;
// The sample drops small islands, and the grid has no such rule.
constexpr int kLeastRegionArea = 0;

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

std::size_t at(int row, int columns, int column) {
  return static_cast<std::size_t>(row) * static_cast<std::size_t>(columns) +
         static_cast<std::size_t>(column);
}

/// In the plane of x and z.
std::vector<std::array<int, 2>> corners_of(const rcPolyMesh& polygons, int polygon) {
  std::vector<std::array<int, 2>> corners;
  const unsigned short* indices = polygons.polys + at(polygon, 2 * polygons.nvp, 0);
  for (int i = 0; i < polygons.nvp && indices[i] != RC_MESH_NULL_IDX; ++i)
    corners.push_back({polygons.verts[at(indices[i], 3, 0)], polygons.verts[at(indices[i], 3, 2)]});
  return corners;
}

/// As Detour sees it, which takes every polygon for convex. The point lies just off the cell's
/// centre, where no edge of a tile passes.
bool holds_cell(const std::vector<std::array<int, 2>>& corners, int x, int y) {
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const auto [ax, ay] = corners[i];
    const auto [bx, by] = corners[(i + 1) % corners.size()];
    if ((bx - ax) * (y + 0.50001 - ay) - (by - ay) * (x + 0.501 - ax) >= 0) return false;
  }
  return true;
}

}  // namespace

Navmesh::Navmesh(int width, int height, const NavmeshOptions& options)
    : audits_(options.audits),
      tile_side_(options.tile_side),
      simplification_(options.simplification),
      width_(width),
      height_(height),
      columns_(tiles_for(width)),
      blocked_(at(height, width, 0)),
      tiles_(at(tiles_for(height), columns_, 0)) {
  dtNavMeshParams params{};
  params.tileWidth = params.tileHeight = static_cast<float>(tile_side_);
  params.maxTiles = static_cast<int>(tiles_.size());
  params.maxPolys = tile_side_ * tile_side_;
  mesh_->init(&params);
  query_->init(mesh_.get(), kSearchNodes);
}

bool Navmesh::is_free(int x, int y) const {
  return x >= 0 && y >= 0 && x < width_ && y < height_ && !blocked_[at(y, width_, x)];
}

void Navmesh::set_cells(int x0, int y0, int x1, int y1, bool blocked) {
  for (int y = y0; y < y1; ++y) {
    for (int x = x0; x < x1; ++x) blocked_[at(y, width_, x)] = blocked;
  }
  // A tile is built with a border of its neighbours' cells.
  for (int row = std::max(y0 - kBorder, 0) / tile_side_;
       row < tiles_for(std::min(y1 + kBorder, height_)); ++row) {
    for (int column = std::max(x0 - kBorder, 0) / tile_side_;
         column < tiles_for(std::min(x1 + kBorder, width_)); ++column)
      tiles_[at(row, columns_, column)].is_stale = true;
  }
}

std::string_view Navmesh::update() {
  std::string_view problem;
  for (int row = 0; row < tiles_for(height_); ++row) {
    for (int column = 0; column < columns_; ++column) {
      Tile& tile = tiles_[at(row, columns_, column)];
      if (tile.is_stale) tile = {false, build_tile(column, row)};
      if (problem.empty()) problem = tile.problem;
    }
  }
  return problem;
}

bool Navmesh::voxelize(int column, int row, rcCompactHeightfield& voxels) const {
  rcContext context(false);
  const int left = column * tile_side_ - kBorder;
  const int top = row * tile_side_ - kBorder;
  const std::array<float, 3> low{static_cast<float>(left), -1, static_cast<float>(top)};
  const int side = tile_side_ + 2 * kBorder;
  const std::array<float, 3> high{static_cast<float>(left + side), kAgentHeight,
                                  static_cast<float>(top + side)};
  const Owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
  bool is_made = rcCreateHeightfield(&context, *field, side, side, low.data(), high.data(), 1, 1);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side && is_made; ++x) {
      if (is_free(left + x, top + y))
        is_made = rcAddSpan(&context, *field, x, y, 0, 1, RC_WALKABLE_AREA, kAgentClimb);
    }
  }
  return is_made && rcBuildCompactHeightfield(&context, kAgentHeight, kAgentClimb, *field, voxels);
}

std::string_view Navmesh::build_tile(int column, int row) {
  mesh_->removeTile(mesh_->getTileRefAt(column, row, 0), nullptr, nullptr);
  rcContext context(false);
  const Owned<rcCompactHeightfield> voxels(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  const Owned<rcContourSet> outlines(rcAllocContourSet(), rcFreeContourSet);
  const Owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
  if (!voxelize(column, row, *voxels)) return "recast cannot make voxels";
  // The partition that the sample advises for small tiles. The watershed also leaves a tile empty
  // if nothing in it is over two voxels wide.
  if (!rcBuildLayerRegions(&context, *voxels, kBorder, kLeastRegionArea))
    return "recast cannot make regions";
  if (!rcBuildContours(&context, *voxels, simplification_, 0, *outlines))
    return "recast cannot make outlines";
  if (!rcBuildPolyMesh(&context, *outlines, DT_VERTS_PER_POLYGON, *polygons))
    return "recast cannot make polygons";
  if (audits_ && !covers_just_the_free_cells(*polygons, column, row))
    return "recast mesh is unsound";
  return polygons->npolys == 0 || add_tile(*polygons, column, row) ? "" : "detour refuses a tile";
}

bool Navmesh::covers_just_the_free_cells(const rcPolyMesh& polygons, int column, int row) const {
  std::vector<int> cover(at(tile_side_, tile_side_, 0));
  for (int polygon = 0; polygon < polygons.npolys; ++polygon) {
    const auto corners = corners_of(polygons, polygon);
    const auto [top, bottom] = std::minmax_element(
        corners.begin(), corners.end(), [](const auto& a, const auto& b) { return a[1] < b[1]; });
    for (int y = (*top)[1]; y < std::min((*bottom)[1], tile_side_); ++y) {
      for (int x = 0; x < tile_side_; ++x)
        cover[at(y, tile_side_, x)] += holds_cell(corners, x, y) ? 1 : 0;
    }
  }
  for (int y = 0; y < tile_side_; ++y) {
    for (int x = 0; x < tile_side_; ++x) {
      if ((cover[at(y, tile_side_, x)] > 0) !=
          is_free(column * tile_side_ + x, row * tile_side_ + y))
        return false;
    }
  }
  return true;
}

bool Navmesh::add_tile(rcPolyMesh& polygons, int column, int row) {
  // The default filter passes over polygons with no flag.
  std::fill_n(polygons.flags, polygons.npolys, 1);
  dtNavMeshCreateParams params{};
  params.verts = polygons.verts;
  params.vertCount = polygons.nverts;
  params.polys = polygons.polys;
  params.polyFlags = polygons.flags;
  params.polyAreas = polygons.areas;
  params.polyCount = polygons.npolys;
  params.nvp = polygons.nvp;
  params.tileX = column;
  params.tileY = row;
  rcVcopy(params.bmin, polygons.bmin);
  rcVcopy(params.bmax, polygons.bmax);
  params.walkableHeight = kAgentHeight;
  params.walkableClimb = kAgentClimb;
  params.cs = params.ch = 1;
  params.buildBvTree = true;
  unsigned char* data = nullptr;
  int size = 0;
  if (!dtCreateNavMeshData(&params, &data, &size)) return false;
  if (dtStatusSucceed(mesh_->addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr))) return true;
  dtFree(data);
  return false;
}

}  // namespace hullwalk::peers
