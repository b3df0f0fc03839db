// The subject's process does not die.

#include "invariants/subject/crash_cause.hpp"
#include "invariants/subject/reply_context.hpp"

namespace hullwalk::farm {
namespace {

CheckResult check_no_crash(const ReplyContext& context) {
  const Breakdown* crash = context.breakdown(Breakdown::Kind::crash);
  if (crash == nullptr) return CheckResult::pass();
  const std::string cause = crash_cause(crash->text, crash->log);
  const bool tells_more = cause != crash_cause(crash->text, "");
  return fail_with_log(
      cause, "the subject crashed: " + crash->text + (tells_more ? ", " + cause : ""), *crash);
}

Grouping by_stack_if_there_is_one(std::string_view witness) {
  const bool has_frames = witness.find('@') != std::string_view::npos;
  return has_frames ? Grouping{Grouping::Basis::witness} : grouped_by_truth(witness);
}

}  // namespace

Invariant subject_crash_invariant() {
  return {.id = invariant::kSubjectCrash,
          .check = check_no_crash,
          .grouping = by_stack_if_there_is_one};
}

}  // namespace hullwalk::farm
