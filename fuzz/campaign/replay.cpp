#include "campaign/replay.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "compare/loss_case.hpp"
#include "triage/policy.hpp"

namespace hullwalk::farm {
namespace {

bool breaks(const std::vector<Failure>& failures, const std::string& invariant) {
  return std::any_of(failures.begin(), failures.end(),
                     [&](const Failure& failure) { return failure.invariant == invariant; });
}

void add(Replayed& replayed, Failure failure) {
  if (!breaks(replayed.failures, failure.invariant))
    replayed.failures.push_back(std::move(failure));
}

/// An entry that names no kind of build holds for all.
bool covers(const Known& known, const Replayed& replayed) {
  return known.subject == replayed.subject &&
         (known.floats.empty() || known.floats == replayed.floats);
}

/// The original may hold other faults of a subject that has many. Only its last query was chased.
void replay_original(const Checker& checker, const Origin& origin, const std::string& original,
                     Replayed& replayed) {
  const Scene scene = parse_scene(original);
  if (!checker.applies(scene)) return;
  const Verdict verdict = checker.check(scene, depth_for(origin.failure));
  replayed.paths += verdict.paths;
  for (Failure failure : verdict.failures) {
    const bool is_chased = failure.is_breakdown() || failure.query + 1 == scene.query_count();
    if (!is_chased && may_be_known(replayed.subject, failure.invariant)) continue;
    failure.message = "in the original input, " + failure.message;
    add(replayed, std::move(failure));
  }
}

void judge(const CaseFile& file, Replayed& replayed) {
  std::vector<std::string> listed;
  for (const Known& known : file.known) {
    if (covers(known, replayed) && may_be_known(known.subject, known.invariant))
      listed.push_back(known.invariant);
  }
  for (const Failure& failure : replayed.failures) {
    if (std::find(listed.begin(), listed.end(), failure.invariant) == listed.end()) {
      replayed.unexcused.push_back(failure);
    }
  }
  const bool may_hide = file.origin && file.origin->subject == replayed.subject &&
                        !file.origin->shows_in_any_replay();
  for (const std::string& invariant : listed) {
    if (!breaks(replayed.failures, invariant) && !may_hide) replayed.healed.push_back(invariant);
  }
  if (!replayed.unexcused.empty()) {
    replayed.result = ReplayResult::failed;
  } else if (!replayed.healed.empty()) {
    replayed.result = ReplayResult::stopped_failing;
  } else if (!replayed.failures.empty()) {
    replayed.result = ReplayResult::known;
  }
}

Replayed replay_scenes(SubjectSpec spec, const CaseFile& file, const std::string& original) {
  // It would get wrong what no user's case lists.
  if (file.origin && find_planner(file.origin->subject) == nullptr &&
      wrong_answers_of(spec.planner) == WrongAnswers::expected) {
    return {.subject = spec.planner,
            .result = ReplayResult::skipped,
            .reason_skipped = "it is known to fail, and the case is another pathfinder's"};
  }
  const bool needs_sanitizers =
      file.origin && file.origin->sanitized && file.origin->subject == spec.planner;
  if (needs_sanitizers && !has_sanitized_subject()) {
    return {.subject = spec.planner,
            .result = ReplayResult::skipped,
            .reason_skipped = "it needs sanitizers, which this build lacks"};
  }
  spec.sanitized = spec.sanitized || needs_sanitizers;
  const Checker checker(spec.start_strictly());
  const Subject& subject = checker.subject();
  Replayed replayed{subject.name(), subject.traits().floats};
  for (const Scene& scene : file.content.scenes) {
    if (const std::string missing = missing_trait(subject.traits(), scene); !missing.empty()) {
      replayed.reason_skipped = "it needs the trait " + missing;
      continue;
    }
    const Verdict verdict = checker.check(scene, CheckDepth::thorough);
    replayed.paths += verdict.paths;
    for (const Failure& failure : verdict.failures) add(replayed, failure);
    if (!file.origin || file.origin->subject != replayed.subject) continue;
    if (MaybeFailure failure = check_limit(checker.subject(), *file.origin, scene))
      add(replayed, std::move(*failure));
  }
  if (replayed.paths == 0) {
    replayed.result = ReplayResult::skipped;
    return replayed;
  }
  if (file.origin && file.origin->subject == replayed.subject && !original.empty() &&
      !breaks(replayed.failures, file.origin->failure.invariant)) {
    replay_original(checker, *file.origin, original, replayed);
  }
  judge(file, replayed);
  return replayed;
}

Replayed replay_plain(const PlainTarget& target, const CaseFile& file,
                      const std::string& original) {
  Replayed replayed{.subject = target.name, .arguments = target.arguments};
  std::optional<CrashReport> report =
      target.run(file.raw_input.value_or(""), target.limits.timeout);
  if (!report && !original.empty()) report = target.run(original, target.limits.timeout);
  if (report) add(replayed, report->crash.as_failure(report->text));
  judge(file, replayed);
  return replayed;
}

Replayed replay_bytes(const std::vector<FuzzTarget>& targets, const CaseFile& file,
                      const std::string& original, const ProcessLimits& limits) {
  Replayed replayed{file.origin ? file.origin->subject : ""};
  const auto target = std::find_if(targets.begin(), targets.end(), [&](const FuzzTarget& one) {
    return one.program_name() == replayed.subject;
  });
  if (target == targets.end() || !target->is_built()) {
    replayed.result = ReplayResult::skipped;
    replayed.reason_skipped = "its libFuzzer target is neither built nor named by --fuzzer";
    return replayed;
  }
  for (const std::string& input : {file.raw_input.value_or(""), original}) {
    if (MaybeFailure failure = target->run(input, limits)) add(replayed, std::move(*failure));
  }
  judge(file, replayed);
  return replayed;
}

}  // namespace

bool Replayed::is_red(bool lenient) const {
  return std::any_of(unexcused.begin(), unexcused.end(), [&](const Failure& failure) {
    return !lenient || !is_expected_failure(subject, failure.invariant);
  });
}

std::vector<std::string> Replayed::remarks() const {
  std::vector<std::string> lines;
  lines.reserve(unexcused.size() + healed.size());
  for (const Failure& failure : unexcused) {
    lines.push_back(fmt::format("{} fails {}: {}", subject, failure.invariant, failure.message));
  }
  for (const std::string& invariant : healed) {
    lines.push_back(
        fmt::format("{} no longer fails {}, which is listed as known", subject, invariant));
  }
  return lines;
}

std::string_view name_of(ReplayResult result) {
  constexpr std::array<std::string_view, 5> kNames{"passed", "known", "stopped-failing", "failed",
                                                   "skipped"};
  return kNames[static_cast<std::size_t>(result)];
}

Replayer::Replayer(const Lineup& lineup, std::vector<Greeting> greetings)
    : subjects_(lineup.subjects),
      greetings_(std::move(greetings)),
      targets_(targets_for(subjects_, greetings_, lineup.with_our_targets)),
      plain_targets_(lineup.plain_targets) {}

bool Replayer::has_subject(const std::string& name) const {
  return std::any_of(greetings_.begin(), greetings_.end(),
                     [&](const Greeting& one) { return one.name == name; }) ||
         std::any_of(
             targets_.begin(), targets_.end(),
             [&](const FuzzTarget& one) { return one.program_name() == name && one.is_built(); }) ||
         std::any_of(plain_targets_.begin(), plain_targets_.end(),
                     [&](const PlainTarget& one) { return one.name == name; });
}

std::vector<Replayed> Replayer::replay(const CaseFile& file, const std::string& original,
                                       const std::string& only) const {
  for (const PlainTarget& target : plain_targets_) {
    if (file.raw_input && file.origin && file.origin->subject == target.name)
      return {replay_plain(target, file, original)};
  }
  std::vector<Replayed> results;
  if (!file.raw_input) {
    for (std::size_t i = 0; i < subjects_.size(); ++i) {
      if (!only.empty() && greetings_[i].name != only) continue;
      // Without them, a case that is about a promise would seem to be fixed.
      const bool lacks_its_traits = file.origin && file.origin->subject == greetings_[i].name &&
                                    subjects_[i].more_traits.empty();
      const SubjectSpec spec =
          subjects_[i].with_traits(lacks_its_traits ? file.origin->added_traits : "");
      results.push_back(replay_scenes(spec, file, original));
      results.back().arguments = spec.portable_arguments();
    }
  } else if (!targets_.empty()) {
    results.push_back(replay_bytes(targets_, file, original, subjects_.front().limits));
  }
  return results;
}

bool update_case(CaseFile& file, const std::vector<Replayed>& results) {
  const std::string before = file.text();
  for (const Replayed& replayed : results) {
    if (replayed.result == ReplayResult::skipped) continue;
    std::erase_if(file.known, [&](const Known& known) {
      return covers(known, replayed) && std::find(replayed.healed.begin(), replayed.healed.end(),
                                                  known.invariant) != replayed.healed.end();
    });
    for (const Failure& failure : replayed.unexcused) {
      if (may_be_known(replayed.subject, failure.invariant)) {
        file.known.insert({replayed.subject, failure.invariant, replayed.floats});
      }
    }
    if (file.origin && file.origin->subject == replayed.subject &&
        file.origin->shows_in_any_replay()) {
      file.origin->state = replayed.failures.empty() ? Origin::State::fixed : Origin::State::open;
    }
  }
  return file.text() != before;
}

}  // namespace hullwalk::farm
