#include "probe/trials.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include "invariants/answer_judge.hpp"
#include "scene/scene_text.hpp"

namespace hullwalk::farm {
namespace {

/// Up to the failing query, and without the earlier ones if they make it long.
std::string on_one_line(Scene scene, std::size_t query) {
  constexpr std::size_t kMostStatementsShown = 6;
  scene.statements.resize(
      static_cast<std::size_t>(scene.queries()[query] - scene.statements.data()) + 1);
  if (scene.statements.size() > kMostStatementsShown)
    scene.statements.erase(
        std::remove_if(scene.statements.begin(), scene.statements.end() - 1, is_query),
        scene.statements.end() - 1);
  if (scene.statements.size() > kMostStatementsShown)
    return fmt::format("a world of {} × {} cells", scene.size.x / kCell, scene.size.y / kCell);
  const std::string text = to_text(scene);
  std::vector<std::string_view> lines = parts_of(text, '\n');
  return fmt::format("`{}`", fmt::join(lines.begin() + 1, lines.end() - 1, "; "));
}

}  // namespace

Trials::Trials(Subject& subject, const std::vector<Scene>& scenes) {
  for (const Scene& scene : scenes) {
    if (std::max(scene.size.x, scene.size.y) > subject.traits().size || scene.query_count() == 0)
      continue;
    trials_.push_back({scene, subject.answers_to(scene)});
    // Each hang takes the whole timeout.
    const auto* breakdown = trials_.back().answers.back().as<Breakdown>();
    if (breakdown != nullptr && breakdown->kind == Breakdown::Kind::hang) break;
  }
}

void Trials::add(const Trials& more) {
  trials_.insert(trials_.end(), more.trials_.begin(), more.trials_.end());
}

Score Trials::score(const Traits& traits, std::string_view only) const {
  Score score;
  const Trial* simplest = nullptr;
  CheckCounts unused;
  for (const Trial& trial : trials_) {
    AnswerJudge judge(trial.scene, traits, "", unused);
    for (std::size_t i = 0; i < trial.answers.size(); ++i) {
      ++score.answers;
      const std::vector<Failure> failures = judge.judge(trial.answers[i]);
      if (failures.empty() || !failures.front().invariant.starts_with(only)) continue;
      ++score.failures;
      if (simplest != nullptr && simplest->scene.obstacle_count() <= trial.scene.obstacle_count())
        continue;
      simplest = &trial;
      score.example =
          fmt::format("in {}, {}", on_one_line(trial.scene, i), failures.front().message);
    }
  }
  return score;
}

std::size_t Trials::count(PathStatus status) const {
  std::size_t count = 0;
  for (const Trial& trial : trials_) {
    for (const Answer& answer : trial.answers) count += answer.has_status(status) ? 1U : 0U;
  }
  return count;
}

std::size_t first_of_the_best(const std::vector<Score>& scores) {
  constexpr std::size_t kAnswersToAFault = 200;
  std::size_t least = scores.front().failures;
  for (const Score& score : scores) least = std::min(least, score.failures);
  std::size_t index = 0;
  while (scores[index].failures > least + scores[index].answers / kAnswersToAFault) ++index;
  return index;
}

}  // namespace hullwalk::farm
