// A path to a reached goal is the Euclidean shortest.

#include <fmt/format.h>

#include "base/decimals.hpp"
#include "invariants/path/path_context.hpp"

namespace hullwalk::farm {
namespace {

CheckResult check_shortest(const PathContext& path) {
  if (path.reply.status != PathStatus::reached) return CheckResult::skip("the goal is not reached");
  if (path.query.margin) return CheckResult::skip("the query limits the search area");
  if (!path.query.has_point_goal()) return CheckResult::skip("the goal is no point");
  if (!path.start_fits()) return CheckResult::skip("the start is in a wall");
  const double length = length_of(path.reply.points);
  const double bound = length - kLengthMargin - path.length_slack();
  const OptimalPath best = path.rules.shortest_path(path.query, path.traits.tolerance, bound);
  if (!best.gave_up.empty()) return CheckResult::skip(best.gave_up);
  if (!best.cost || *best.cost >= bound) return CheckResult::pass();
  return CheckResult::fail(
      "too-long", fmt::format("the path is {0:.{2}f} long, and the shortest is {1:.{2}f}", length,
                              *best.cost, decimals_to_tell_apart(length, *best.cost)));
}

}  // namespace

Invariant path_shortest_invariant() {
  return {.id = "path.shortest", .check = check_shortest, .needs = {&Traits::shortest}};
}

}  // namespace hullwalk::farm
