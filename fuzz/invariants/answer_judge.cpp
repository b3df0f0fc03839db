#include "invariants/answer_judge.hpp"

#include "invariants/hull/hull_context.hpp"
#include "invariants/path/path_context.hpp"
#include "invariants/subject/reply_context.hpp"

namespace hullwalk::farm {
namespace {

void keep(MaybeFailure failure, std::vector<Failure>& failures) {
  if (failure) failures.push_back(std::move(*failure));
}

std::string_view truth_of(MovementRules& rules, const Traits& traits, const PathQuery& query) {
  try {
    // To such a subject a start in a wall is like any other.
    if (traits.start_in_wall && traits.moves_on_a_grid())
      return kTruths[rules.can_reach(query) ? 0 : 1];
    return kTruths[static_cast<std::size_t>(rules.true_status(query))];
  } catch (const GeometryError&) {
    return {};
  }
}

}  // namespace

AnswerJudge::AnswerJudge(const Scene& scene, const Traits& traits, std::string_view subject,
                         CheckCounts& counts)
    : traits_(traits),
      subject_(subject),
      counts_(counts),
      next_(scene.statements.begin()),
      has_crowd_(scene.has_crowd()),
      ground_(scene.size) {}

const Statement& AnswerJudge::query() {
  for (; !is_query(*next_); ++next_) {
    match(
        *next_,
        [&](const Edit& edit) {
          ground_.apply(edit);
          if (has_crowd_) crowd_.note(edit);
        },
        [&](const Command& command) {
          roster_.admit(command);
          crowd_.note(command);
        },
        [](const PathQuery&) {}, [](const Tick&) {});
  }
  return *next_;
}

void AnswerJudge::skip_query() {
  query();
  ++next_;
}

void AnswerJudge::take_reports(std::span<const UnitReport> reports) {
  if (as<Tick>(query()) == nullptr) return;
  has_stray_report_ = has_stray_report_ || !are_all_in(roster_, reports);
  if (!has_stray_report_ && !has_lost_the_crowd_) crowd_.play(reports, reports.back().tick);
}

std::vector<Failure> AnswerJudge::judge(const Answer& answer) {
  const Statement& asked = query();
  ++next_;
  std::vector<Failure> failures;
  const ReplyContext context{answer, &asked, &roster_,
                             has_lost_the_crowd_ ? 0 : crowd_.ticks_played(),
                             std::exchange(has_stray_report_, false)};
  keep(first_failure(context, traits_, counts_), failures);
  match(
      asked, [&](const PathQuery& path) { judge_path(path, answer, failures); },
      [&](const Tick& tick) { judge_tick(tick, answer, failures); }, [](const Edit&) {},
      [](const Command&) {});
  judge_own_checks(answer, failures);
  return failures;
}

void AnswerJudge::judge_own_checks(const Answer& answer, std::vector<Failure>& failures) {
  if (answer.broken_checks.empty())
    return skip_all<Check<BrokenCheck>>("only the subject can check this", counts_);
  for (const BrokenCheck& broken : answer.broken_checks) {
    keep(first_failure(broken, traits_, counts_), failures);
    failures.back().invariant = std::string(invariant::kOwnPrefix) + broken.id;
  }
}

void AnswerJudge::judge_path(const PathQuery& query, const Answer& answer,
                             std::vector<Failure>& failures) {
  if (failures.empty()) {
    PathContext path(ground_, *rules_, traits_, query, *answer.as<PathReply>());
    path.work = answer.work;
    path.subject = subject_;
    keep(first_failure(path, traits_, counts_), failures);
  } else {
    skip_all<Check<PathContext>>(kEarlierFailure, counts_);
  }
  if (!failures.empty() && !query.ferry && grouping_of(failures.front()).by_truth)
    failures.front().truth = truth_of(*rules_, traits_, query);
  keep(check_hulls(ground_, traits_, query, answer.hulls, counts_), failures);
}

void AnswerJudge::judge_tick(const Tick& tick, const Answer& answer,
                             std::vector<Failure>& failures) {
  has_lost_the_crowd_ = has_lost_the_crowd_ || !failures.empty();
  if (has_lost_the_crowd_)
    return skip_all<CrowdCheckFactory>("the moves of some ticks were not reported", counts_);
  failures = crowd_.judge(tick, *answer.as<TickReply>(), counts_);
}

std::vector<Failure> judge_last_path(const Scene& scene, const Traits& traits,
                                     const Answer& answer) {
  CheckCounts unused;
  AnswerJudge judge(scene, traits, "", unused);
  for (std::size_t left = scene.query_count(); left > 1; --left) judge.skip_query();
  return judge.judge(answer);
}

}  // namespace hullwalk::farm
