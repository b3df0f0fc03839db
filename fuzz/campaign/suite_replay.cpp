#include "campaign/suite_replay.hpp"

#include <algorithm>
#include "triage/policy.hpp"

namespace hullwalk::farm {
namespace {

/// One of ours that a run has only if it is named, or that a build may lack.
bool is_optional_of_ours(const Origin& origin) {
  const BuiltinSubject* entry = find_builtin(origin.subject);
  if (entry != nullptr)
    return !entry->runs_by_default || (origin.sanitized && !has_sanitized_subject());
  return find_fuzz_target(origin.subject) != nullptr;
}

bool has_lost_its_query(const CaseFile& file) {
  std::size_t queries = 0;
  for (const Scene& scene : file.content.scenes) queries += scene.query_count();
  return !file.raw_input && queries <= (file.origin ? file.origin->failure.query : 0);
}

void leave_unchecked(CaseReplay& replay, std::string reason, bool is_excused) {
  replay.why_not_checked = std::move(reason);
  if (!is_excused)
    replay.record = {.result = ReplayRecord::Result::not_checked,
                     .message = replay.why_not_checked};
}

/// Says why the case is not checked, if none of its results is one that counts.
void require_a_check(CaseReplay& replay, const CaseFile& file, const ReplayPlan& plan) {
  const auto counts = [&](const Replayed& one) {
    return !file.origin || one.subject == file.origin->subject;
  };
  const std::vector<Replayed>& results = replay.results;
  if (std::any_of(results.begin(), results.end(), [&](const Replayed& one) {
        return counts(one) && one.result != ReplayResult::skipped;
      }))
    return;
  const auto skipped = std::find_if(results.begin(), results.end(), counts);
  if (!file.origin)
    return leave_unchecked(
        replay,
        "no subject takes it" + (skipped == results.end() ? "" : ": " + skipped->reason_skipped),
        plan.is_narrowed);
  const bool is_optional = is_optional_of_ours(*file.origin);
  const std::string own = "its subject " + file.origin->subject;
  if (skipped != results.end() && !file.raw_input)
    return leave_unchecked(replay, own + " did not take it: " + skipped->reason_skipped,
                           is_optional);
  leave_unchecked(
      replay,
      own + " did not run" +
          (is_optional ? ""
                       : "; name it in hullwalk.toml, or with --subject, --command or --fuzzer"),
      is_optional || plan.is_narrowed);
}

void note_results(CaseReplay& replay, const CaseFile& file, const ReplayPlan& plan) {
  for (const Replayed& one : replay.results) {
    if (one.result == ReplayResult::skipped) continue;
    for (const Failure& failure : one.unexcused) {
      if (replay.record.result == ReplayRecord::Result::failed ||
          (plan.is_lenient && is_expected_failure(one.subject, failure.invariant)))
        continue;
      replay.record = {ReplayRecord::Result::failed, one.subject, one.arguments, failure.invariant,
                       failure.message};
    }
    if (!file.origin || one.subject != file.origin->subject) continue;
    if (!one.failures.empty()) {
      replay.sighting = Outcome::failed;
    } else if (file.origin->cells.bad.empty()) {
      replay.sighting = Outcome::passed;
    }
  }
}

CaseReplay replay_case(Store& store, const Replayer& replayer, const Finding& finding,
                       const ReplayPlan& plan) {
  CaseReplay replay{finding.signature};
  CaseFile file = CaseFile::load(finding.file);
  if (finding.lacks_input) {
    leave_unchecked(replay, "it is known only from a log or a core dump, so it has no input", true);
    return replay;
  }
  if (has_lost_its_query(file)) {
    leave_unchecked(replay, "it has lost its query", false);
    return replay;
  }
  // That our planners pass it says nothing of a user's case.
  const bool is_a_stranger = file.origin && !is_optional_of_ours(*file.origin) &&
                             !replayer.has_subject(file.origin->subject);
  std::string only;
  if (plan.only_the_failing_subject)
    only = finding.replay.subject.empty() ? finding.subject : finding.replay.subject;
  if (!is_a_stranger || plan.is_narrowed)
    replay.results = replayer.replay(file, store.original(finding.signature), only);
  require_a_check(replay, file, plan);
  note_results(replay, file, plan);
  replay.was_updated = plan.updates_cases && update_case(file, replay.results);
  if (replay.was_updated) store.rewrite_case(finding.signature, file);
  return replay;
}

}  // namespace

std::vector<CaseReplay> replay_cases(Store& store, const Run& run, const Replayer& replayer,
                                     const std::vector<Finding>& cases, const ReplayPlan& plan) {
  std::vector<CaseReplay> replays;
  std::map<std::string, ReplayRecord> records;
  for (const Finding& finding : cases) {
    if (plan.show_progress) plan.show_progress(replays.size());
    try {
      replays.push_back(replay_case(store, replayer, finding, plan));
    } catch (const LimitError& error) {
      leave_unchecked(replays.emplace_back(CaseReplay{finding.signature}), error.what(), false);
    }
    // A failure stands until the subject that showed it has had another try.
    const ReplayRecord& record = replays.back().record;
    const bool still_stands = finding.replay.result == ReplayRecord::Result::failed &&
                              record.result == ReplayRecord::Result::as_listed &&
                              plan.is_narrowed && !replayer.has_subject(finding.replay.subject);
    if (!still_stands) records[finding.signature] = record;
  }
  store.save_replays(run, records);
  return replays;
}

}  // namespace hullwalk::farm
