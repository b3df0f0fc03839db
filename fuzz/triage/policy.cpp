#include "triage/policy.hpp"

#include "triage/fuzz_target.hpp"

namespace hullwalk::farm {

WrongAnswers wrong_answers_of(std::string_view subject) {
  if (const BuiltinSubject* entry = find_builtin(subject)) return entry->wrong_answers;
  return find_fuzz_target(subject) != nullptr ? WrongAnswers::forbidden : WrongAnswers::listed;
}

bool is_expected_failure(std::string_view subject, std::string_view invariant) {
  return is_expected_failure(wrong_answers_of(subject), invariant);
}

bool may_be_known(std::string_view subject, std::string_view invariant) {
  // To be worse than some other pathfinder breaks no promise.
  return invariant.starts_with(invariant::kComparePrefix) ||
         wrong_answers_of(subject) == WrongAnswers::listed ||
         is_expected_failure(subject, invariant);
}

}  // namespace hullwalk::farm
