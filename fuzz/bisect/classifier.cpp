#include "bisect/classifier.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "base/decimals.hpp"
#include "compare/loss_case.hpp"
#include "invariants/build/build_context.hpp"
#include "scene/words.hpp"
#include "subjects/builtin.hpp"

namespace hullwalk::farm {
namespace {

using Kind = Classification::Kind;
using AnswersByScene = std::vector<std::vector<Answer>>;

MaybeFailure first_disagreement(const AnswersByScene& ours, const AnswersByScene& theirs) {
  for (std::size_t i = 0; i < std::min(ours.size(), theirs.size()); ++i) {
    if (MaybeFailure failure = check_same_answers(ours[i], theirs[i])) return failure;
  }
  return std::nullopt;
}

const Failure* first_breakdown(const std::vector<Failure>& failures) {
  const auto found = std::find_if(failures.begin(), failures.end(),
                                  [](const Failure& failure) { return failure.is_breakdown(); });
  return found == failures.end() ? nullptr : &*found;
}

std::string kind_text(const Failure& failure) {
  return fmt::format("fails {} ({})", failure.invariant, failure.witness);
}

const Build* first_unbuilt(const Candidate& candidate) {
  if (!candidate.build.is_built()) return &candidate.build;
  return candidate.peer && !candidate.peer->is_built() ? &*candidate.peer : nullptr;
}

Candidate built(Candidate end, std::string_view which) {
  if (const Build* build = first_unbuilt(end)) {
    const std::string message =
        fmt::format("the {} end cannot be built in {}: {}{}{}", which, build->cell.name,
                    build->reason, build->log.empty() ? "" : "\n", build->log);
    if (which == "good") throw NoGoodEnd(message, false);
    throw InputError(message);
  }
  return end;
}

std::vector<std::string> planners_to_try(const Criterion& criterion, const Build& build) {
  const std::string wanted =
      criterion.subject.empty() && criterion.origin ? criterion.origin->subject : criterion.subject;
  if (build.subjects.contains(wanted) || criterion.raw_input) return {wanted};
  std::vector<std::string> all;
  for (const auto& [planner, spec] : build.subjects) all.push_back(planner);
  if (!criterion.subject.empty() && all.size() > 1) {
    throw InputError(fmt::format("the matrix has no subject {}; there are {}",
                                 in_quotes(criterion.subject), fmt::join(all, ", ")));
  }
  std::stable_partition(all.begin(), all.end(), [](const std::string& planner) {
    return planner == planner_for({})->name;
  });
  return all;
}

}  // namespace

std::string_view name_of(Kind kind) {
  constexpr std::array<std::string_view, 4> kNames{"good", "bad", "other-failure", "unbuildable"};
  return kNames[static_cast<std::size_t>(kind)];
}

Classifier::Classifier(Criterion criterion, const std::function<Candidate()>& good_end,
                       const std::function<Candidate()>& bad_end)
    : criterion_(std::move(criterion)) {
  const Candidate good = built(good_end(), "good");
  const std::vector<std::string> planners = planners_to_try(criterion_, good.build);
  std::vector<Observation> at_good_end;
  at_good_end.reserve(planners.size());
  for (const std::string& planner : planners) at_good_end.push_back(observe(good, planner));
  const Candidate bad = built(bad_end(), "bad");
  std::string objections;
  for (std::size_t i = 0; i < planners.size(); ++i) {
    const std::string objection =
        choose_symptom(planners[i], std::move(at_good_end[i]), observe(bad, planners[i]));
    if (objection.empty()) return;
    objections += fmt::format("{}{}: {}", planners.size() > 1 ? "\n  " : " ", subject_, objection);
  }
  const std::string message = "there is nothing to bisect:" + objections;
  if (!good_.failures.empty() || !good_.problem.empty())
    throw NoGoodEnd(message, good_.problem.empty());
  throw InputError(message);
}

Classifier::Observation Classifier::observe_target(const Build& build, const Origin& origin) const {
  Observation observation{.greeting = {origin.subject}};
  const auto found = build.targets.find(build.targets.contains("") ? "" : origin.subject);
  if (found == build.targets.end()) return {"the project has no such target"};
  PlainTarget target = found->second;
  try {
    if (target.name.empty()) target.is_libfuzzer = is_libfuzzer_program(target);
    const std::optional<CrashReport> report =
        target.run(criterion_.raw_input.value_or(""), target.limits.timeout);
    if (!report) return observation;
    const bool is_the_case =
        may_be_one_fault(report->crash, Crash::from_cause(origin.failure.witness));
    observation.failures.push_back(is_the_case ? origin.failure
                                               : report->crash.as_failure(report->text));
  } catch (const InputError& error) {
    observation.problem = error.what();
  }
  return observation;
}

Classifier::Observation Classifier::observe(const Build& build, const std::string& planner) const {
  if (criterion_.raw_input && criterion_.origin) return observe_target(build, *criterion_.origin);
  Observation observation;
  try {
    const std::string added = criterion_.origin ? criterion_.origin->added_traits : "";
    const Checker checker(build.subjects.at(planner).with_traits(added).start());
    observation.greeting = {checker.subject().name(), checker.subject().traits()};
    const CheckDepth depth =
        criterion_.origin ? depth_for(criterion_.origin->failure) : CheckDepth::direct;
    observation.problem = "its traits cover none of the scenes";
    for (const Scene& scene : criterion_.scenes) {
      std::vector<Answer>& answers = observation.answers.emplace_back();
      if (!checker.applies(scene)) continue;
      observation.problem.clear();
      const Verdict verdict = checker.check(scene, depth, [&](const Answer& answer) {
        answers.push_back(answer);
        observation.quality.add(answer);
      });
      observation.failures.insert(observation.failures.end(), verdict.failures.begin(),
                                  verdict.failures.end());
      if (MaybeFailure loss = criterion_.origin
                                  ? check_limit(checker.subject(), *criterion_.origin, scene)
                                  : std::nullopt)
        observation.failures.push_back(std::move(*loss));
    }
  } catch (const InputError& error) {
    observation.problem = error.what();
  }
  return observation;
}

Classifier::Observation Classifier::observe(const Candidate& candidate,
                                            const std::string& planner) const {
  Observation observation = observe(candidate.build, planner);
  if (!candidate.peer || !observation.problem.empty()) return observation;
  const Observation peer = observe(*candidate.peer, planner);
  observation.problem = peer.problem;
  if (const Failure* breakdown = first_breakdown(peer.failures))
    observation.failures.push_back(*breakdown);
  if (MaybeFailure failure = first_disagreement(observation.answers, peer.answers))
    observation.failures.push_back(std::move(*failure));
  return observation;
}

std::string Classifier::choose_symptom(const std::string& planner, Observation good,
                                       const Observation& bad) {
  planner_ = planner;
  subject_ = good.greeting.name.empty() ? planner : good.greeting.name;
  good_ = std::move(good);
  if (!good_.problem.empty()) return "at the good end, " + good_.problem;
  if (!bad.problem.empty()) return "at the bad end, " + bad.problem;
  if (const Failure* breakdown = first_breakdown(good_.failures))
    return "the good end " + kind_text(*breakdown);
  if (has_thresholds()) return set_limits(bad);
  std::string objection =
      criterion_.wants_same_answers ? "both ends give the same answers" : choose_failure(bad);
  if (objection.empty()) return "";
  const bool is_of_a_difference =
      criterion_.origin && criterion_.origin->failure.invariant == invariant::kSameAnswer;
  if (!first_disagreement(bad.answers, good_.answers)) return objection;
  if (!criterion_.wants_same_answers && !is_of_a_difference)
    return objection + "; the answers differ, and --answers chases that";
  compares_answers_ = true;
  symptom_ = subject_ + " answers differently";
  return "";
}

std::string Classifier::choose_failure(const Observation& bad) {
  const std::optional<Origin>& origin = criterion_.origin;
  const Failure* failure = nullptr;
  if (origin && origin->subject == subject_) {
    failure = find_same_kind(bad.failures, origin->failure);
    if (failure == nullptr && !bad.failures.empty()) {
      return fmt::format("the bad end {}, but the case {}", kind_text(bad.failures.front()),
                         kind_text(origin->failure));
    }
  } else if (!bad.failures.empty()) {
    const auto fresh = std::find_if(
        bad.failures.begin(), bad.failures.end(),
        [&](const Failure& one) { return find_same_kind(good_.failures, one) == nullptr; });
    failure = fresh == bad.failures.end() ? &bad.failures.front() : &*fresh;
  }
  if (failure == nullptr)
    return good_.failures.empty() ? "both ends pass" : "the bad end passes and the good end fails";
  if (find_same_kind(good_.failures, *failure) != nullptr)
    return "the good end " + kind_text(*failure) + " too";
  failure_ = *failure;
  symptom_ = subject_ + " " + kind_text(*failure);
  return "";
}

std::string Classifier::set_limits(const Observation& bad) {
  const auto limit = [](const std::optional<Threshold>& threshold,
                        std::optional<double> good) -> std::optional<double> {
    if (!threshold || !good) return std::nullopt;
    return threshold->is_relative ? *good * (1 + threshold->value / 100) : threshold->value;
  };
  most_length_ = limit(criterion_.max_length, good_.quality.mean_length());
  most_work_ = limit(criterion_.max_work, good_.quality.mean_work());
  if (criterion_.max_length && !most_length_) return "it gives no paths to measure";
  if (criterion_.max_work && !most_work_) return "it does not print its work";
  if (const Classification classification = classify(good_); classification.kind != Kind::good)
    return "the good end is not good: " + classification.note;
  const Classification classification = classify(bad);
  if (classification.kind == Kind::other_failure) return "the bad end " + classification.note;
  if (classification.kind != Kind::bad)
    return "the bad end is within the limit: " + classification.note;
  symptom_ = fmt::format("{} has {}", subject_, classification.note);
  return "";
}

Classification Classifier::classify(const Candidate& candidate) const {
  if (const Build* build = first_unbuilt(candidate)) return {Kind::unbuildable, build->reason};
  return classify(observe(candidate, planner_));
}

Classification Classifier::classify(const Observation& observation) const {
  if (!observation.problem.empty())
    return {Kind::other_failure, observation.problem.substr(0, observation.problem.find('\n'))};
  if (failure_ && find_same_kind(observation.failures, *failure_) != nullptr) return {Kind::bad};
  if (const Failure* breakdown = first_breakdown(observation.failures))
    return {Kind::other_failure, kind_text(*breakdown)};
  const auto are_both_played = [](const auto& a, const auto& b) { return a.empty() == b.empty(); };
  if (!std::equal(observation.answers.begin(), observation.answers.end(), good_.answers.begin(),
                  good_.answers.end(), are_both_played))
    return {Kind::other_failure, "its traits cover other scenes"};
  if (has_thresholds()) return classify_quality(observation.quality);
  if (compares_answers_)
    return {first_disagreement(observation.answers, good_.answers) ? Kind::bad : Kind::good};
  for (const Failure& failure : observation.failures) {
    if (find_same_kind(good_.failures, failure) == nullptr)
      return {Kind::other_failure, kind_text(failure)};
  }
  return {Kind::good};
}

Classification Classifier::classify_quality(const Quality& quality) const {
  Classification classification{Kind::good};
  for (const auto& [what, most, mean] : {std::tuple("length", most_length_, quality.mean_length()),
                                         std::tuple("work", most_work_, quality.mean_work())}) {
    if (!most) continue;
    if (!mean) return {Kind::other_failure, fmt::format("gives no {} to measure", what)};
    if (*mean > *most) classification.kind = Kind::bad;
    classification.note +=
        fmt::format("{0}mean {1} {2:.{5}f}, {3} {4:.{5}f}", classification.note.empty() ? "" : "; ",
                    what, *mean, *mean > *most ? "over" : "within", *most,
                    *mean > *most ? decimals_to_tell_apart(*mean, *most, 3) : 3);
  }
  return classification;
}

}  // namespace hullwalk::farm
