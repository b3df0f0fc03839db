// A path between cell centres costs just what the best one in 8 directions does.

#include <fmt/format.h>

#include <cmath>

#include "base/decimals.hpp"
#include "invariants/path/path_context.hpp"
#include "rules/square/optimum.hpp"

namespace hullwalk::farm {
namespace {

constexpr Coord kLargestSideSearchedAnyway = 128 * kCell;

CheckResult check_octile(const PathContext& path) {
  const PathQuery& query = path.query;
  const Terrain& terrain = path.ground.terrain();
  if (path.reply.status != PathStatus::reached) return CheckResult::skip("the goal is not reached");
  if (!promises_octile(path.traits, query) || !terrain.has_only_cells())
    return CheckResult::skip("the query is not one on the plain grid");
  if (!path.start_fits()) return CheckResult::skip("the start is in a wall");
  // On a large map the search takes far longer than the subject's.
  if (query.expected.octile && query.costs.is_flat() &&
      terrain.bounds().x1 > kLargestSideSearchedAnyway)
    return CheckResult::skip("path.expected holds it to the scene's figure");
  const auto [points, slack] = path.on_centres();
  const double cost = priced_length(terrain, query.costs, points);
  const std::optional<double> best = octile_length(terrain, query.costs, query.start, query.goal);
  if (!best) return CheckResult::skip("only the tolerance opens a way");
  if (std::abs(cost - *best) <= kLengthMargin + slack) return CheckResult::pass();
  return CheckResult::fail(
      cost > *best ? "too-long" : "too-short",
      fmt::format("the path costs {0:.{2}f}, and the best in 8 directions {1:.{2}f}", cost, *best,
                  decimals_to_tell_apart(cost, *best)));
}

}  // namespace

Invariant path_octile_invariant() {
  return {.id = "path.octile", .check = check_octile, .needs = {&Traits::octile}};
}

}  // namespace hullwalk::farm
