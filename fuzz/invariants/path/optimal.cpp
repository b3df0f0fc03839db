// A reached goal costs at most what `optimal=F+C` promises, by the subject's own movement rules.

#include <fmt/format.h>
#include <algorithm>
#include "base/decimals.hpp"
#include "invariants/path/ferry.hpp"

namespace hullwalk::farm {
namespace {

CheckResult check_optimal(const PathContext& path) {
  const PathQuery& query = path.query;
  if (query.ferry) return CheckResult::skip(kIsFerry);
  if (path.reply.status != PathStatus::reached) return CheckResult::skip("the goal is not reached");
  if (query.has_limits() || query.smooth == false)
    return CheckResult::skip("the query has a limit or smooth=off");
  const auto [factor, extra] = path.traits.optimal.value_or(CostBound{});
  const PathPrice given = path.rules.price_of(query, path.reply.points);
  const double cost = given.cost - kLengthMargin - given.scale * path.length_slack();
  // Only a path cheaper than this could break the promise.
  const double bound = (cost - extra * given.scale) / factor;
  const OptimalPath best = path.rules.cheapest_path(query, path.traits.tolerance, bound);
  if (!best.gave_up.empty()) return CheckResult::skip(best.gave_up);
  if (!best.cost) return CheckResult::pass();
  const int scale = std::max(given.scale, path.rules.price_of(query, best.points).scale);
  const double allowed = factor * *best.cost + extra * scale;
  if (cost <= allowed) return CheckResult::pass();
  const int decimals = decimals_to_tell_apart(given.cost, allowed);
  std::string message = fmt::format("the path costs {0:.{2}f}, and the best {1:.{2}f}", given.cost,
                                    *best.cost, decimals);
  if (allowed > *best.cost)
    message += fmt::format("; the promise allows {:.{}f}", allowed, decimals);
  return CheckResult::fail("too-costly", message);
}

}  // namespace

Invariant path_optimal_invariant() {
  return {.id = "path.optimal",
          .check = check_optimal,
          .needs = {{[](const Traits& traits) { return traits.optimal.has_value(); },
                     "the subject lacks the trait optimal"}}};
}

}  // namespace hullwalk::farm
