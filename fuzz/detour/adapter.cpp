// Detour as a subject. It promises valid paths and the right status, and no more.

#include "hullwalk/adapter.h"

#include <array>
#include <cmath>
#include <cstdlib>
#include <string>

#include "detour/navmesh.hpp"

namespace {

using hullwalk::peers::Navmesh;
using Position = std::array<float, 3>;

// Voxels to a cell's side. Recast drops a lone voxel by design, so one would not do.
constexpr int kScale = 2;
// Half the tolerance, and a hundred times what a float loses at the far side of the world.
constexpr float kSnap = 0.005F * kScale;
constexpr int kLongestPath = 1 << 16;

void* create(int width, int height) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): there is one thread.
  return new Navmesh(width * kScale, height * kScale, std::getenv("AUDIT_MESH") != nullptr);
}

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
  Navmesh& mesh = *static_cast<Navmesh*>(world);
  if (const std::string_view problem = mesh.update(); !problem.empty()) return fail(problem);
  Position start = position_of(asked->start_x, asked->start_y);
  Position goal = position_of(asked->goal_x, asked->goal_y);
  const dtPolyRef first = locate(mesh.query(), start);
  const dtPolyRef last = locate(mesh.query(), goal);
  if (first == 0) return HULLWALK_ADAPTER_BLOCKED;
  if (last == 0) return HULLWALK_ADAPTER_NONE;

  static std::vector<dtPolyRef> corridor(kLongestPath);
  static std::vector<Position> points(kLongestPath);
  const dtQueryFilter filter;
  int count = 0;
  dtStatus status = mesh.query().findPath(first, last, start.data(), goal.data(), &filter,
                                          corridor.data(), &count, kLongestPath);
  if (status == (DT_SUCCESS | DT_PARTIAL_RESULT)) return HULLWALK_ADAPTER_NONE;
  if (status != DT_SUCCESS) return fail("findPath fails");
  status =
      mesh.query().findStraightPath(start.data(), goal.data(), corridor.data(), count,
                                    points.front().data(), nullptr, nullptr, &count, kLongestPath);
  if (status != DT_SUCCESS) return fail("findStraightPath fails");
  for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i)
    hullwalk_adapter_point(answer, points[i][0] / kScale, points[i][2] / kScale);
  return HULLWALK_ADAPTER_REACHED;
}

}  // namespace

const HullwalkAdapter hullwalk_adapter{
    .name = "detour",
    .traits = "edits anywhere tolerance=0.01",
    .create = create,
    .destroy = [](void* world) { delete static_cast<Navmesh*>(world); },
    .set_cells =
        [](void* world, int x0, int y0, int x1, int y1, bool blocked) {
          static_cast<Navmesh*>(world)->set_cells(x0 * kScale, y0 * kScale, x1 * kScale,
                                                  y1 * kScale, blocked);
        },
    .find_path = find_path,
    .set_rect = nullptr};
