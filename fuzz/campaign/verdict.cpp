#include "campaign/verdict.hpp"

#include "triage/policy.hpp"

namespace hullwalk::farm {

bool is_red(const Finding& finding) {
  if (finding.replay.result == ReplayRecord::Result::failed) return true;
  if (finding.state == State::fixed) return false;
  const bool is_flaky = finding.state == State::flaky;
  if (!may_be_known(finding.subject, finding.invariant))
    return !is_flaky || finding.last_outcome != Outcome::passed;
  const bool is_news =
      is_flaky ? finding.last_outcome == Outcome::discovered : finding.state < State::flaky;
  const bool is_forgiven = is_expected_failure(finding.subject, finding.invariant) &&
                           (!finding.last_seen || finding.last_seen->is_lenient);
  return is_news && !is_forgiven && !finding.is_acknowledged();
}

Finding as_last_replayed(Finding finding) {
  if (finding.replay.result != ReplayRecord::Result::failed) return finding;
  finding.subject = finding.replay.subject;
  finding.invariant = finding.replay.invariant;
  finding.message = finding.replay.message;
  return finding;
}

}  // namespace hullwalk::farm
