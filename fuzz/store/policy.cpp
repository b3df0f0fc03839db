#include "store/policy.hpp"

#include "oracles/failure.hpp"
#include "subjects/planners.hpp"
#include "triage/fuzz_target.hpp"

namespace hullwalk::farm {

bool is_float_wrong_answer(std::string_view subject, std::string_view invariant) {
  const PlannerInfo* planner = find_planner(subject);
  return planner != nullptr && !planner->traits.floats.empty() &&
         !invariant::is_breakdown(invariant) && invariant != invariant::kFloatAgreement;
}

bool may_be_known(std::string_view subject, std::string_view invariant) {
  const bool is_ours = find_planner(subject) != nullptr || find_fuzz_target(subject) != nullptr;
  return !is_ours || is_float_wrong_answer(subject, invariant);
}

}  // namespace hullwalk::farm
