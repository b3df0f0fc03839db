// Detour as a subject. It promises valid paths and the right status, and no more.

#include "hullwalk/adapter.h"

#include <array>
#include <cmath>
#include <cstdlib>
#include <string>

#include <map>
#include "detour/navmesh.hpp"
#include "detour/triangle_mesh.hpp"

namespace {

namespace farm = hullwalk::farm;
using hullwalk::peers::Navmesh;
using hullwalk::peers::TriangleMesh;
using Position = std::array<float, 3>;

// Voxels to a cell's side. Recast drops a lone voxel by design, so one would not do.
constexpr int kScale = 2;
// Half the tolerance, and a hundred times what a float loses at the far side of the world.
constexpr float kSnap = 0.005F * kScale;
constexpr int kLongestPath = 1 << 16;

/// Recast makes the mesh for a point among cells. Any other query gets one of triangles.
class DetourWorld {
 public:
  DetourWorld(int width, int height)
      // NOLINTNEXTLINE(concurrency-mt-unsafe): there is one thread.
      : voxels_(width * kScale, height * kScale, {.audits = std::getenv("AUDIT_MESH") != nullptr}),
        terrain_({width * farm::kCell, height * farm::kCell}) {}

  void set_cells(int x0, int y0, int x1, int y1, bool blocked) {
    voxels_.set_cells(x0 * kScale, y0 * kScale, x1 * kScale, y1 * kScale, blocked);
    apply({blocked ? farm::Edit::Kind::block : farm::Edit::Kind::clear,
           {x0 * farm::kCell, y0 * farm::kCell, x1 * farm::kCell, y1 * farm::kCell}});
  }

  void apply(const farm::Edit& edit) {
    terrain_.apply(edit);
    triangles_.clear();
  }

  /// And what went wrong with the mesh, if anything.
  std::pair<const dtNavMeshQuery&, std::string_view> query_for(farm::Coord radius) {
    if (radius == 0 && terrain_.has_only_cells()) return {voxels_.query(), voxels_.update()};
    const TriangleMesh& mesh =
        triangles_.try_emplace(radius, terrain_, radius, kScale).first->second;
    return {mesh.query(), mesh.problem()};
  }

 private:
  Navmesh voxels_;
  farm::Terrain terrain_;
  /// By radius.
  std::map<farm::Coord, TriangleMesh> triangles_;
};

farm::Coord coord_of(double cells) { return std::llround(cells * farm::kCell); }

Position position_of(double x, double y) {
  return {static_cast<float>(x * kScale), 0, static_cast<float>(y * kScale)};
}

/// The polygon under a point, which is moved onto it; zero if there is none.
dtPolyRef locate(const dtNavMeshQuery& query, Position& point) {
  const Position given = point;
  const Position extents{kSnap, 1, kSnap};
  const dtQueryFilter filter;
  dtPolyRef polygon = 0;
  query.findNearestPoly(given.data(), extents.data(), &filter, &polygon, point.data());
  return std::hypot(point[0] - given[0], point[2] - given[2]) <= kSnap ? polygon : 0;
}

HullwalkAdapterStatus find_path(void* world, const HullwalkAdapterQuery* asked,
                                HullwalkAdapterAnswer* answer) {
  const auto fail = [&](std::string_view text) {
    hullwalk_adapter_error(answer, std::string(text).c_str());
    return HULLWALK_ADAPTER_NONE;
  };
  const auto [query, problem] =
      static_cast<DetourWorld*>(world)->query_for(coord_of(asked->radius));
  if (!problem.empty()) return fail(problem);
  Position start = position_of(asked->start_x, asked->start_y);
  Position goal = position_of(asked->goal_x, asked->goal_y);
  const dtPolyRef first = locate(query, start);
  const dtPolyRef last = locate(query, goal);
  if (first == 0) return HULLWALK_ADAPTER_BLOCKED;
  if (last == 0) return HULLWALK_ADAPTER_NONE;

  static std::vector<dtPolyRef> corridor(kLongestPath);
  static std::vector<Position> points(kLongestPath);
  const dtQueryFilter filter;
  int count = 0;
  dtStatus status = query.findPath(first, last, start.data(), goal.data(), &filter, corridor.data(),
                                   &count, kLongestPath);
  if (status == (DT_SUCCESS | DT_PARTIAL_RESULT)) return HULLWALK_ADAPTER_NONE;
  if (status != DT_SUCCESS) return fail("findPath fails");
  status = query.findStraightPath(start.data(), goal.data(), corridor.data(), count,
                                  points.front().data(), nullptr, nullptr, &count, kLongestPath);
  if (status != DT_SUCCESS) return fail("findStraightPath fails");
  for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i)
    hullwalk_adapter_point(answer, points[i][0] / kScale, points[i][2] / kScale);
  return HULLWALK_ADAPTER_REACHED;
}

}  // namespace

void hullwalk_adapter_set_polygon(void* world, const double* corners, int count, bool present) {
  farm::Polyline outline;
  for (int i = 0; i < 2 * count; i += 2)
    outline.push_back({coord_of(corners[i]), coord_of(corners[i + 1])});
  static_cast<DetourWorld*>(world)->apply(
      farm::Edit::of_polygon(present ? farm::Edit::Kind::poly : farm::Edit::Kind::unpoly, outline));
}

const HullwalkAdapter hullwalk_adapter{
    .name = "detour",
    .traits = "edits polygons radius body=disc tolerance=0.01",
    .create = [](int width, int height) -> void* { return new DetourWorld(width, height); },
    .destroy = [](void* world) { delete static_cast<DetourWorld*>(world); },
    .set_cells =
        [](void* world, int x0, int y0, int x1, int y1, bool blocked) {
          static_cast<DetourWorld*>(world)->set_cells(x0, y0, x1, y1, blocked);
        },
    .find_path = find_path,
    .set_rect = nullptr};
