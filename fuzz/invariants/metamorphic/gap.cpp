// In a variant of the scene, the path ends just as far from the goal. Without `anywhere` it need
// not: such a subject may end on a centre or between centres, as it likes.

#include <fmt/format.h>

#include <cmath>

#include "base/decimals.hpp"
#include "invariants/metamorphic/variant_context.hpp"

namespace hullwalk::farm {
namespace {

CheckResult check_same_gap(const VariantContext& pair) {
  if (pair.traits.partial) return CheckResult::skip("the trait partial allows any end");
  if (pair.traits.polygons)
    return CheckResult::skip("the nearest point of a polygon must be rounded");
  if (pair.before.squared_gap == pair.after.squared_gap) return CheckResult::pass();
  const auto gap = [](const AnswerSummary& one) { return std::sqrt(one.squared_gap) / kCell; };
  return CheckResult::fail(
      pair.relation,
      fmt::format("the gap is {0:.{3}f}, and {1:.{3}f} when {2}", gap(pair.before), gap(pair.after),
                  pair.relation, decimals_to_tell_apart(gap(pair.before), gap(pair.after))));
}

}  // namespace

Invariant metamorphic_gap_invariant() {
  return {.id = "metamorphic.gap",
          .check = check_same_gap,
          .needs = {&Traits::nearest, &Traits::anywhere},
          .grouping = grouped_by<Grouping::Basis::features_alone>};
}

}  // namespace hullwalk::farm
