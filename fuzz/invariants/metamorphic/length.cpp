// In a variant of the scene, a path that is promised to be optimal is just as long.

#include <fmt/format.h>

#include <cmath>

#include "base/decimals.hpp"
#include "invariants/metamorphic/variant_context.hpp"
#include "invariants/path/path_context.hpp"

namespace hullwalk::farm {
namespace {

CheckResult check_same_length(const VariantContext& pair) {
  const PathQuery& query = pair.query;
  // At any angle it may be shorter than the optimum in 8 directions that it is held to.
  const bool is_exact = pair.traits.optimal == CostBound{} && pair.traits.moves_on_a_grid();
  if (!is_exact && !pair.traits.shortest && !promises_octile(pair.traits, query))
    return CheckResult::skip("no length is promised");
  if (!pair.before.is_reached()) return CheckResult::skip("the goal is not reached");
  if (!query.has_point_goal()) return CheckResult::skip("the goal is no point");
  if (!query.costs.is_flat()) return CheckResult::skip("paths of one cost may differ in length");
  if (std::abs(pair.before.length - pair.after.length) <= 2 * kLengthMargin)
    return CheckResult::pass();
  return CheckResult::fail(
      pair.relation, fmt::format("the length is {0:.{3}f}, and {1:.{3}f} when {2}",
                                 pair.before.length, pair.after.length, pair.relation,
                                 decimals_to_tell_apart(pair.before.length, pair.after.length)));
}

}  // namespace

Invariant metamorphic_length_invariant() {
  return {.id = "metamorphic.length",
          .check = check_same_length,
          .grouping = grouped_by<Grouping::Basis::features_alone>};
}

}  // namespace hullwalk::farm
