// The status is right. A valid path to the goal is all the proof that `reached` needs.

#include <fmt/format.h>

#include "invariants/path/ferry.hpp"

namespace hullwalk::farm {
namespace {

CheckResult check_status(const PathContext& path) {
  const PathQuery& query = path.query;
  const PathStatus status = path.reply.status;
  if (query.ferry) return CheckResult::skip(kIsFerry);
  const auto wrong = [&](std::string_view truth, std::string_view reason, Vec spot) {
    return CheckResult::fail(fmt::format("{}-not-{}", name_of(status), truth),
                             fmt::format("the answer is '{}', but {}", name_of(status), reason),
                             spot);
  };
  if (status == PathStatus::blocked) {
    if (!path.rules.fits(query, path.traits.tolerance)) return CheckResult::pass();
    return wrong("free", "the unit fits at its start", query.start);
  }
  if (!path.start_fits() && !path.traits.start_in_wall)
    return wrong("blocked", "the unit does not fit at its start", query.start);
  if (path.claims_unset_limit())
    return wrong("unlimited", "the query sets no such limit", query.start);
  if (!path.denies_the_goal()) return CheckResult::pass();
  if (!path.start_fits() && !path.traits.moves_on_a_grid())
    return CheckResult::skip("no rule says where a unit comes out of a wall at any angle");
  if (path.better_end() && query.squared_gap(path.better_end()->point) == 0)
    return wrong("reached", "the goal can be reached", query.goal);
  if (status == PathStatus::none && path.traits.nearest)
    return wrong("nearest", "the subject promises the nearest point", query.goal);
  const Traits& traits = path.traits;
  if (traits.names_movement_rules() && !traits.nearest && !traits.partial) {
    if (const std::optional<std::string> problem = path.why_not_nearest())
      return wrong("none", *problem + "; only the trait partial allows that", query.goal);
  }
  return CheckResult::pass();
}

}  // namespace

Invariant path_status_invariant() {
  return {.id = "path.status", .check = check_status, .grouping = group_statuses};
}

}  // namespace hullwalk::farm
