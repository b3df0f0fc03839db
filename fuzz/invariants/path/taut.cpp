// Every bend of a path wraps a corner of an obstacle.

#include <algorithm>

#include "invariants/path/path_context.hpp"
#include "rules/square/collision.hpp"
#include "scene/scene_text.hpp"

namespace hullwalk::farm {
namespace {

bool bends_round_obstacle(const Space& space, Vec before, Vec bend, Vec after) {
  const Vec back = before - bend;
  const Vec on = after - bend;
  const int inward = sign(cross(back, on));
  if (inward == 0) return dot(back, on) < 0;
  const std::vector<Vec> free = space.free_diagonals(bend);
  return std::any_of(kDiagonals.begin(), kDiagonals.end(), [&](Vec diagonal) {
    return sign(cross(back, diagonal)) == inward && sign(cross(diagonal, on)) == inward &&
           std::find(free.begin(), free.end(), diagonal) == free.end();
  });
}

/// With a tolerance, or among polygons, a point need not be exactly on the corner of a box. So a
/// bend is slack only if it is plainly a bend, and no obstacle is within the tolerance of it.
bool bends_near_obstacle(const PathContext& path, Vec before, Vec bend, Vec after) {
  constexpr double kLeastDetour = 1e-9;
  const Coord tolerance = path.traits.tolerance;
  const double detour = distance_in_cells(before, bend) + distance_in_cells(bend, after) -
                        distance_in_cells(before, after);
  // One more unit takes in what is merely touched.
  return detour <= 6 * in_cells(tolerance) + kLeastDetour ||
         !path.rules.fits({.start = bend, .radius = path.query.radius, .costs = path.query.costs},
                          tolerance + 1);
}

CheckResult check_taut(const PathContext& path) {
  // A path that stops at its range ends on a rounded point, which may slacken its last bend.
  if (!path.query.has_point_goal()) return CheckResult::skip("the goal is no point");
  if (!path.has_path()) return CheckResult::skip("the answer has no path");
  if (!path.start_fits()) return CheckResult::skip("the start is in a wall");
  const Space space = path.ground.space(path.query.radius);
  const Polyline points = without_repeats(path.reply.points);
  for (std::size_t i = 2; i < points.size(); ++i) {
    if (path.traits.tolerance > 0 || !path.ground.terrain().polygons().empty()
            ? bends_near_obstacle(path, points[i - 2], points[i - 1], points[i])
            : bends_round_obstacle(space, points[i - 2], points[i - 1], points[i]))
      continue;
    return CheckResult::fail("slack-bend",
                             "the path bends at " + to_text(points[i - 1]) + ", round no corner",
                             points[i - 1]);
  }
  return CheckResult::pass();
}

}  // namespace

Invariant path_taut_invariant() {
  return {.id = "path.taut", .check = check_taut, .needs = {&Traits::taut}};
}

}  // namespace hullwalk::farm
