#include "compare/score.hpp"

#include "compare/crowd_watcher.hpp"
#include "invariants/answer_judge.hpp"
#include "rules/grid/lattice.hpp"

namespace hullwalk::farm {
namespace {

Traits without_promises_of_quality(Traits traits) {
  traits.optimal.reset();
  traits.shortest = traits.octile = traits.taut = false;
  for (const TraitFlag promise : kCrowdPromises) {
    // These also say what is legal.
    if (promise != &Traits::stays_on_side && promise != &Traits::gathers) traits.*promise = false;
  }
  return traits;
}

double turns_in(const Polyline& path) {
  double turns = 0;
  Vec heading;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Vec leg = path[i] - path[i - 1];
    if (leg == Vec{}) continue;
    turns += heading != Vec{} && (cross(heading, leg) != 0 || dot(heading, leg) < 0) ? 1 : 0;
    heading = leg;
  }
  return turns;
}

/// Takes a subject's answers one by one.
class Scorer {
 public:
  Scorer(const Subject& subject, const Scene& scene, const Traits& pricing)
      : traits_(without_promises_of_quality(subject.traits())),
        pricing_(pricing),
        judge_(scene, traits_, subject.name(), unused_),
        ground_(scene.size),
        next_(scene.statements.data()),
        has_crowd_(scene.has_crowd()) {
    judge_.crowd().watch(watcher_);
  }

  void take_reports(std::span<const UnitReport> reports) {
    judge_.take_reports(reports);
    moves_.reports.insert(moves_.reports.end(), reports.begin(), reports.end());
  }

  void take(Answer answer) {
    const Statement& asked = judge_.query();
    for (; next_ != &asked; ++next_) {
      if (const auto* edit = as<Edit>(*next_)) ground_.apply(*edit);
    }
    SceneScore::Entry entry{answered_++};
    for (Failure& failure : judge_.judge(answer)) {
      if (entry.failure || failure.invariant.starts_with("hull.") ||
          failure.invariant == invariant::kPathExpected)
        continue;
      failure.query = entry.query;
      entry.failure = std::move(failure);
    }
    if (has_crowd_) return add_to_crowd(std::move(entry), answer);
    entry.answer = std::move(answer);
    measure_path(*as<PathQuery>(asked), entry);
    entries_.push_back(std::move(entry));
  }

  std::vector<SceneScore::Entry> finish() {
    if (!has_crowd_ || entries_.empty()) return std::move(entries_);
    SceneScore::Entry& whole = entries_.front();
    if (!judge_.has_lost_the_crowd()) whole.readings = watcher_->readings(judge_.crowd().state());
    whole.readings[Metric::wrong] = whole.failure ? 1 : 0;
    whole.answer.reply = std::move(moves_);
    return std::move(entries_);
  }

 private:
  void add_to_crowd(SceneScore::Entry entry, const Answer& answer) {
    if (const auto* ticked = answer.as<TickReply>())
      moves_.reports.insert(moves_.reports.end(), ticked->reports.begin(), ticked->reports.end());
    if (entries_.empty()) entries_.emplace_back();
    entries_.front().query = entry.query;
    if (!entries_.front().failure) entries_.front().failure = std::move(entry.failure);
  }

  void measure_path(const PathQuery& query, SceneScore::Entry& entry) {
    Readings& readings = entry.readings;
    const Answer& answer = entry.answer;
    readings[Metric::wrong] = entry.failure ? 1 : 0;
    if (entry.failure) return;
    if (answer.work) readings[Metric::work] = static_cast<double>(*answer.work);
    // Paths that stop short may end in different places, and a ferry has two.
    if (!answer.has_status(PathStatus::reached) || query.ferry || !judge_.fits(query)) return;
    readings[Metric::cost] = rules_->price_of(query, answer.points()).cost;
    readings[Metric::length] = length_under(pricing_, answer.points());
    readings[Metric::turns] = turns_in(answer.points());
  }

  Traits traits_;
  const Traits& pricing_;
  CheckCounts unused_;
  AnswerJudge judge_;
  Ground ground_;
  std::unique_ptr<MovementRules> rules_ = make_rules(ground_, pricing_);
  const Statement* next_;
  bool has_crowd_;
  std::shared_ptr<CrowdWatcher> watcher_ = std::make_shared<CrowdWatcher>();
  TickReply moves_;
  std::size_t answered_ = 0;
  std::vector<SceneScore::Entry> entries_;
};

}  // namespace

SceneScore score_scene(Subject& subject, const Scene& scene, const Traits& pricing,
                       Clock::time_point deadline) {
  SceneScore score;
  Scorer scorer(subject, scene, pricing);
  const std::optional<double> cpu_before = subject.cpu_seconds();
  bool has_broken_down = false;
  std::size_t left = scene.query_count();
  subject.play(
      scene,
      [&](Answer&& answer) {
        const auto* error = answer.as<ErrorReply>();
        if (error != nullptr && error->is_limit) return !(score.is_cut_short = true);
        has_broken_down = answer.is_breakdown();
        scorer.take(std::move(answer));
        score.is_cut_short = --left > 0 && Clock::now() >= deadline;
        return !score.is_cut_short;
      },
      [&](auto reports) { scorer.take_reports(reports); });
  const std::optional<double> cpu_after = subject.cpu_seconds();
  if (cpu_before && cpu_after > cpu_before && !has_broken_down && !score.is_cut_short)
    score.cpu_seconds = *cpu_after - *cpu_before;
  score.entries = scorer.finish();
  return score;
}

}  // namespace hullwalk::farm
