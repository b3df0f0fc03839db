#include "invariants/checker.hpp"

#include <algorithm>
#include <utility>

#include "base/errors.hpp"
#include "invariants/answer_judge.hpp"
#include "invariants/build/build_context.hpp"
#include "invariants/control/control_context.hpp"
#include "invariants/metamorphic/variant_context.hpp"
#include "invariants/subject/growth_context.hpp"

namespace hullwalk::farm {
namespace {

/// Why a scene that was played to its end gets no variants; empty if it gets them.
std::string_view why_no_variants(const Scene& scene, const Traits& traits, CheckDepth depth) {
  // A crowd keeps to the right, so it is not the same in a mirror.
  if (scene.has_crowd()) return "the scene has a crowd";
  // Each variant is a copy of the scene.
  constexpr std::size_t kMostStatementsVaried = 500'000;
  if (scene.statements.size() > kMostStatementsVaried)
    return "the scene has over 500,000 statements";
  // Within its tolerance a subject may answer a mirrored scene otherwise, and be right both times.
  if (traits.tolerance > 0 && !traits.moves_on_a_grid()) return "the subject has a tolerance";
  return depth == CheckDepth::direct ? "only a sample of scenes gets variants" : "";
}

/// Why a query that has just been judged is not compared with its variants; empty if it is.
std::string_view why_not_compared(const PathQuery& query, bool is_right, const Traits& traits,
                                  const AnswerJudge& judge) {
  if (!is_right) return kEarlierFailure;
  if (query.has_limits()) return "the query has a limit";
  return traits.start_in_wall && !judge.fits(query) ? "the start is in a wall" : "";
}

void add_control_runs(Subject& subject, const Scene& scene, bool is_finished, AnswerJudge& judge,
                      Verdict& verdict) {
  if (!is_finished || judge.has_lost_the_crowd() || as<Tick>(scene.statements.back()) == nullptr)
    return skip_all<Check<ControlContext>>("the scene did not end on a tick", verdict.counts);
  const CrowdState& crowd = judge.crowd().state();
  for (Failure& failure :
       check_controls({scene, crowd, outcome_of(crowd), subject}, verdict.counts))
    verdict.failures.push_back(std::move(failure));
}

void add_growth(Subject& subject, const Scene& scene, Clock::time_point deadline,
                Verdict& verdict) {
  if (verdict.paths == 0 || !verdict.failures.empty())
    return skip_all<Check<GrowthContext>>(
        verdict.paths == 0 ? "the scene has no query" : kEarlierFailure, verdict.counts);
  if (MaybeFailure failure =
          first_failure(GrowthContext{scene.growth.value_or(Growth{}), subject, deadline},
                        subject.traits(), verdict.counts)) {
    failure->query = verdict.paths - 1;
    verdict.failures.push_back(std::move(*failure));
  }
}

}  // namespace

std::vector<std::optional<Answer>> Checker::twin_answers(const Scene& scene) const {
  std::vector<std::optional<Answer>> answers(scene.query_count());
  if (!twin_) return answers;
  const std::vector<bool> exact = queries_exact_in_float(scene);
  if (std::find(exact.begin(), exact.end(), true) == exact.end()) return answers;
  std::size_t index = 0;
  twin_->play(scene, [&](Answer&& answer) {
    if (exact[index] && !answer.is_breakdown()) answers[index] = std::move(answer);
    ++index;
    return true;
  });
  return answers;
}

bool Checker::add(AnswerJudge& judge, const Answer& answer,
                  const std::optional<Answer>& twin_answer, Verdict& verdict) const {
  if (const auto* error = answer.as<ErrorReply>(); error != nullptr && error->is_limit)
    throw LimitError("the scene is beyond a limit of " + subject_->name() + ": " + error->text);
  std::vector<Failure> failures = judge.judge(answer);
  if (!failures.empty() && !failures.front().invariant.starts_with("hull.")) ++verdict.failed_paths;
  if (twin_answer && !answer.is_breakdown()) {
    if (MaybeFailure failure =
            first_failure(TwinContext{answer, *twin_answer}, subject_->traits(), verdict.counts))
      failures.push_back(std::move(*failure));
  } else {
    skip_all<Check<TwinContext>>(
        twin_ ? "floats are not exact here" : "the subject has no fixed-point twin",
        verdict.counts);
  }
  for (Failure& failure : failures) {
    failure.query = verdict.paths;
    verdict.failures.push_back(std::move(failure));
  }
  ++verdict.paths;
  return failures.empty();
}

Verdict Checker::check(const Scene& scene, CheckDepth depth, const Observer& observe,
                       Clock::time_point deadline) const {
  const std::vector<std::optional<Answer>> twins = twin_answers(scene);
  const Traits& traits = subject_->traits();
  const std::string_view no_variants = why_no_variants(scene, traits, depth);
  Verdict verdict;
  AnswerJudge judge(scene, traits, subject_->name(), verdict.counts);
  std::vector<std::optional<AnswerSummary>> summaries;
  bool finished = true;
  const auto take_answer = [&](Answer&& answer) {
    const Statement& query = judge.query();
    const bool is_right = add(judge, answer, twins[verdict.paths], verdict);
    if (const auto* path = as<PathQuery>(query)) {
      const std::string_view reason =
          no_variants.empty() ? why_not_compared(*path, is_right, traits, judge) : no_variants;
      summaries.push_back(reason.empty() ? std::optional(AnswerSummary(traits, *path, answer))
                                         : std::nullopt);
      if (!reason.empty()) skip_all<Check<VariantContext>>(reason, verdict.counts);
    }
    if (observe) observe(answer);
    if (answer.is_breakdown()) verdict.lost_paths = twins.size() - verdict.paths;
    finished = Clock::now() < deadline && !answer.is_breakdown();
    return finished;
  };
  subject_->play(scene, take_answer, [&](auto reports) { judge.take_reports(reports); });
  verdict.stuck = judge.crowd().stuck();
  if (scene.has_crowd()) add_control_runs(*subject_, scene, finished, judge, verdict);
  if (scene.growth) add_growth(*subject_, scene, deadline, verdict);
  if (!no_variants.empty() || !finished) return verdict;

  for (Failure& failure : check_variants(*subject_, scene, summaries, deadline, verdict.counts))
    verdict.failures.push_back(std::move(failure));
  if (Clock::now() >= deadline) return verdict;
  verdict.thorough_paths = static_cast<std::size_t>(std::count_if(
      summaries.begin(), summaries.end(), [](const auto& one) { return one.has_value(); }));
  return verdict;
}

Verdict Checker::review(const Scene& scene, const std::vector<Answer>& answers) const {
  const std::vector<std::optional<Answer>> twins = twin_answers(scene);
  Verdict verdict;
  AnswerJudge judge(scene, subject_->traits(), subject_->name(), verdict.counts);
  for (const Answer& answer : answers) add(judge, answer, twins[verdict.paths], verdict);
  return verdict;
}

CheckDepth depth_for(const Failure& failure) {
  return failure.needs_variants ? CheckDepth::thorough : CheckDepth::direct;
}

}  // namespace hullwalk::farm
