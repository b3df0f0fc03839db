#include "oracles/referee.hpp"

#include <algorithm>
#include <utility>

#include "oracles/agreement.hpp"
#include "oracles/breakdown.hpp"
#include "oracles/crowd_watch.hpp"
#include "oracles/hull_oracle.hpp"
#include "oracles/metamorphic.hpp"
#include "oracles/path_oracle.hpp"
#include "subjects/planner_subject.hpp"

namespace hullwalk::farm {
namespace {

/// Steps through a scene's edits in time with the answers.
class Cursor {
 public:
  Cursor(const Scene& scene, const Subject& subject)
      : subject_(subject), ground_(scene.size), next_(scene.statements.begin()) {}

  const PathQuery& next_query() {
    for (; !std::holds_alternative<PathQuery>(*next_); ++next_) {
      if (const auto* edit = std::get_if<Edit>(&*next_)) {
        ground_.apply(*edit);
        crowd_.note_edit();
      } else {
        crowd_.note(std::get<Command>(*next_));
      }
    }
    return std::get<PathQuery>(*next_++);
  }

  std::vector<Failure> judge(const PathQuery& query, const Answer& answer,
                             const std::optional<Answer>& twin_answer) {
    std::vector<Failure> failures;
    const auto keep = [&](MaybeFailure failure) {
      if (failure) failures.push_back(std::move(*failure));
    };
    keep(check_breakdown(answer));
    if (answer.is_breakdown()) return failures;
    if (query.ticks != 0) {
      // What it did in that time is not known, so nothing later can be judged.
      has_lost_the_crowd_ = has_lost_the_crowd_ || !failures.empty();
      return has_lost_the_crowd_ ? failures : crowd_.judge(query, answer);
    }
    Trial trial{ground_, subject_.traits(), query, answer};
    trial.subject = subject_.name();
    if (answer.reply == Reply::ticked)
      keep(Failure(invariant::kSubjectProtocol, "ticked",
                   "a path was answered as if it were a tick"));
    if (failures.empty()) keep(check_path(trial));
    keep(check_hulls(trial));
    if (twin_answer) keep(check_agreement(answer, *twin_answer));
    return failures;
  }

  std::size_t stuck() const { return crowd_.stuck(); }

 private:
  const Subject& subject_;
  Ground ground_;
  CrowdWatch crowd_{ground_};
  bool has_lost_the_crowd_ = false;
  std::vector<Statement>::const_iterator next_;
};

/// Counts one more answer. True if it has no failures.
bool record(std::vector<Failure> failures, Verdict& verdict) {
  for (Failure& failure : failures) {
    failure.query = verdict.paths;
    verdict.failures.push_back(std::move(failure));
  }
  ++verdict.paths;
  return failures.empty();
}

}  // namespace

Referee Referee::in_process(std::string_view planner) {
  const PlannerInfo& info = *find_planner(planner);
  return Referee(std::make_unique<PlannerSubject>(info),
                 info.twin.empty() ? nullptr : std::make_unique<PlannerSubject>(info.twin));
}

std::vector<std::optional<Answer>> Referee::twin_answers(const Scene& scene) const {
  std::vector<std::optional<Answer>> answers(scene.queries().size());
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

Verdict Referee::check(const Scene& scene, Scrutiny scrutiny, const Observer& observe,
                       Clock::time_point deadline) const {
  const std::vector<std::optional<Answer>> twins = twin_answers(scene);
  const Traits& traits = subject_->traits();
  Verdict verdict;
  Cursor cursor(scene, *subject_);
  std::vector<std::optional<Essence>> essences;
  bool finished = true;
  subject_->play(scene, [&](Answer&& answer) {
    const PathQuery& query = cursor.next_query();
    const bool is_right = record(cursor.judge(query, answer, twins[verdict.paths]), verdict);
    essences.emplace_back();
    if (is_right && !query.has_limits()) essences.back().emplace(query, answer);
    if (observe) observe(answer);
    finished = Clock::now() < deadline && !answer.is_breakdown();
    return finished;
  });

  verdict.stuck = cursor.stuck();
  // A crowd keeps to the right, so it is not the same in a mirror.
  if (scene.has_crowd()) return verdict;
  // Within its tolerance a subject may answer a mirrored scene otherwise, and be right both times.
  if (scrutiny == Scrutiny::direct || !finished || traits.tolerance > 0) return verdict;
  for (Failure& failure : check_metamorphic(*subject_, scene, essences, deadline)) {
    verdict.failures.push_back(std::move(failure));
  }
  if (Clock::now() >= deadline) return verdict;
  verdict.thorough_paths = static_cast<std::size_t>(
      std::count_if(essences.begin(), essences.end(), [](const auto& e) { return e.has_value(); }));
  return verdict;
}

Verdict Referee::review(const Scene& scene, const std::vector<Answer>& answers) const {
  const std::vector<std::optional<Answer>> twins = twin_answers(scene);
  Verdict verdict;
  Cursor cursor(scene, *subject_);
  for (const Answer& answer : answers) {
    const PathQuery& query = cursor.next_query();
    record(cursor.judge(query, answer, twins[verdict.paths]), verdict);
  }
  return verdict;
}

Scrutiny scrutiny_for(const Failure& failure) {
  return failure.needs_variants ? Scrutiny::thorough : Scrutiny::direct;
}

}  // namespace hullwalk::farm
