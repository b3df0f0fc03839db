// If the goal cannot be reached, no reachable point is closer to it than the end of the path.

#include "invariants/path/ferry.hpp"

namespace hullwalk::farm {
namespace {

CheckResult check_nearest(const PathContext& path) {
  if (path.query.ferry) return CheckResult::skip(kIsFerry);
  if (!path.denies_the_goal()) return CheckResult::skip("the answer is not 'nearest'");
  const std::optional<std::string> problem = path.why_not_nearest();
  return problem ? CheckResult::fail("stops-short", *problem, path.better_end()->end)
                 : CheckResult::pass();
}

}  // namespace

Invariant path_nearest_invariant() {
  return {.id = "path.nearest",
          .check = check_nearest,
          .needs = {&Traits::nearest,
                    {[](const Traits& traits) { return !traits.partial; },
                     "the trait partial allows any end"}}};
}

}  // namespace hullwalk::farm
