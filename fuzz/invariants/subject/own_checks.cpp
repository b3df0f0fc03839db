// A subject reports no broken invariant of its own. Each id is a finding, whatever the text says.

#include <fmt/format.h>
#include "invariants/invariant.hpp"
#include "subjects/protocol/answer.hpp"

namespace hullwalk::farm {
namespace {

CheckResult check_own(const BrokenCheck& broken) {
  return CheckResult::fail("broken",
                           fmt::format("the subject's own check {} fails{}", broken.id,
                                       broken.text.empty() ? "" : ": " + in_quotes(broken.text)));
}

}  // namespace

Invariant subject_own_checks_invariant() {
  return {.id = invariant::kOwnChecks,
          .check = check_own,
          .grouping = grouped_by<Grouping::Basis::witness>};
}

}  // namespace hullwalk::farm
