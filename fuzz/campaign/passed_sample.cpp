#include "campaign/passed_sample.hpp"

#include <algorithm>
#include <bit>
#include "scene/scene_text.hpp"
#include "triage/grouping/scene_tags.hpp"
#include "triage/grouping/signature.hpp"
#include "triage/policy.hpp"

namespace hullwalk::farm {
namespace {

// For each subject.
constexpr std::size_t kMostPassedInputs = 4000;
constexpr std::size_t kMostPassedBytes = std::size_t{8} << 20U;
// A regression's case is hardly minimized, so it must be small to begin with.
constexpr std::size_t kMostStatementsOfAPassedInput = 600;

/// Never zero.
std::uint32_t fingerprint(const Answer& answer) {
  const auto* ticked = answer.as<TickReply>();
  std::uint64_t hash =
      hash_of(answer.keyword()) + (ticked != nullptr ? ticked->hash + ticked->ticks : 0);
  const auto add = [&](const Polyline& points) {
    for (const Vec point : points)
      hash =
          (std::rotl(hash, 23) ^ static_cast<std::uint64_t>(point.x * kLargestSide * 4 + point.y)) *
          0x9E3779B97F4A7C15;
  };
  add(answer.points());
  for (const Polyline& hull : answer.hulls) add(hull);
  return static_cast<std::uint32_t>(hash >> 32U) | 1U;
}

bool can_be_kept(const std::string& subject, const Scene& scene) {
  return scene.statements.size() <= kMostStatementsOfAPassedInput &&
         wrong_answers_of(subject) == WrongAnswers::listed;
}

std::string stratum_of(const std::string& driver, const Scene& scene) {
  const auto side = static_cast<std::uint64_t>(std::max(scene.size.x, scene.size.y) / kCell);
  return driver + " " + SceneTags(scene).text() + " " + std::to_string(std::bit_width(side) / 2);
}

}  // namespace

PlayedScene play_scene(const Checker& checker, const Scene& scene, CheckDepth depth,
                       Clock::time_point deadline) {
  std::vector<std::uint32_t> answers;
  Verdict verdict = checker.check(
      scene, depth, [&](const Answer& answer) { answers.push_back(fingerprint(answer)); },
      deadline);
  return {std::move(verdict), std::move(answers)};
}

bool PassedSample::OfSubject::is_full() const {
  return by_digest.size() >= kMostPassedInputs || bytes >= kMostPassedBytes;
}

const std::set<std::string>& PassedSample::OfSubject::largest_stratum() const {
  return std::max_element(
             by_stratum.begin(), by_stratum.end(),
             [](const auto& a, const auto& b) { return a.second.size() < b.second.size(); })
      ->second;
}

void PassedSample::OfSubject::add(PassedInput input) {
  bytes += input.scene.size();
  by_stratum[input.stratum].insert(input.digest);
  const std::string key = input.digest;
  by_digest.emplace(key, std::move(input));
}

PassedSample::PassedSample(const Store& store, std::int64_t now) : now_(now) {
  std::vector<PassedInput> inputs = store.passed();
  std::stable_sort(inputs.begin(), inputs.end(), [](const PassedInput& a, const PassedInput& b) {
    return std::pair(a.time, a.scene.size()) < std::pair(b.time, b.scene.size());
  });
  for (PassedInput& input : inputs) {
    OfSubject& sample = subjects_[input.subject];
    sample.unplayed.push_back(input.digest);
    sample.add(std::move(input));
  }
  // Merging homes adds their samples together.
  for (auto& [subject, sample] : subjects_) {
    while (sample.by_digest.size() > kMostPassedInputs || sample.bytes > 2 * kMostPassedBytes)
      evict(sample);
  }
}

void PassedSample::evict(OfSubject& sample) {
  PassedInput input =
      std::move(sample.by_digest.extract(*sample.largest_stratum().rbegin()).mapped());
  sample.by_stratum[input.stratum].erase(input.digest);
  sample.changed.erase(input.digest);
  sample.bytes -= input.scene.size();
  dropped_.push_back({input.subject, input.digest});
}

std::optional<PassedInput> PassedSample::earlier(const std::string& subject,
                                                 const Scene& scene) const {
  if (!can_be_kept(subject, scene)) return std::nullopt;
  const std::string key = digest(to_text(scene));
  const std::lock_guard lock(mutex_);
  const auto sample = subjects_.find(subject);
  if (sample == subjects_.end() || !sample->second.by_digest.contains(key)) return std::nullopt;
  return sample->second.by_digest.at(key);
}

void PassedSample::mark_regressions(const std::string& subject, const Scene& scene,
                                    PlayedScene& played) const {
  if (played.verdict.failures.empty()) return;
  const std::optional<PassedInput> before = earlier(subject, scene);
  if (!before) return;
  for (Failure& failure : played.verdict.failures) {
    if (failure.needs_variants || failure.query >= before->answers.size()) continue;
    // The same answer as before fails only because the traits or the farm have changed.
    const std::uint32_t right = before->answers[failure.query];
    if (right != 0 && right != played.answers[failure.query]) failure.passed_at = before->time;
  }
}

void PassedSample::drop_old_failures(const std::string& subject, const Scene& scene,
                                     Verdict& verdict) const {
  const std::optional<PassedInput> before = earlier(subject, scene);
  if (!before) return;
  std::erase_if(verdict.failures, [&](const Failure& failure) {
    return failure.query < before->answers.size() && before->answers[failure.query] == 0;
  });
}

void PassedSample::record(const std::string& subject, const std::string& driver, const Scene& scene,
                          const PlayedScene& played) {
  if (!can_be_kept(subject, scene) || scene.growth) return;
  std::vector<std::uint32_t> answers = played.answers;
  for (const Failure& failure : played.verdict.failures) {
    if (!failure.needs_variants) answers[failure.query] = 0;
  }
  PassedInput input{subject, "", now_, stratum_of(driver, scene), to_text(scene)};
  input.digest = digest(input.scene);
  const std::lock_guard lock(mutex_);
  OfSubject& sample = subjects_[subject];
  if (const auto known = sample.by_digest.find(input.digest); known != sample.by_digest.end()) {
    if (known->second.time < now_) {
      ++sample.replayed[""];
      const SceneTags tags(scene);
      for (const std::string_view tag : tags.words()) ++sample.replayed[tag];
      for (std::size_t i = 0; i < std::min(known->second.answers.size(), played.answers.size());
           ++i)
        sample.answers_otherwise |=
            known->second.answers[i] != 0 && known->second.answers[i] != played.answers[i];
    }
    // What was not asked this time stays as it was.
    known->second.answers.resize(std::max(known->second.answers.size(), answers.size()));
    std::copy(answers.begin(), answers.end(), known->second.answers.begin());
    known->second.time = now_;
    sample.changed.insert(input.digest);
    return;
  }
  if (std::all_of(answers.begin(), answers.end(), [](std::uint32_t hash) { return hash == 0; }))
    return;
  while (sample.is_full()) {
    if (sample.largest_stratum().size() <= sample.by_stratum[input.stratum].size() + 1) return;
    evict(sample);
  }
  input.answers = std::move(answers);
  sample.changed.insert(input.digest);
  sample.add(std::move(input));
}

bool PassedSample::vouches_for(const std::string& subject, const Scene& scene) const {
  constexpr std::size_t kLeastInputs = 200;
  constexpr std::size_t kLeastOfAFeature = 30;
  const std::lock_guard lock(mutex_);
  const auto sample = subjects_.find(subject);
  if (sample == subjects_.end() || sample->second.answers_otherwise) return false;
  std::map<std::string_view, std::size_t> replayed = sample->second.replayed;
  const SceneTags tags(scene);
  return replayed[""] >= kLeastInputs &&
         std::all_of(tags.words().begin(), tags.words().end(),
                     [&](std::string_view tag) { return replayed[tag] >= kLeastOfAFeature; });
}

bool PassedSample::has_unplayed(const std::string& subject) const {
  const std::lock_guard lock(mutex_);
  return subjects_.contains(subject) && !subjects_.at(subject).unplayed.empty();
}

std::string PassedSample::next_unplayed(const std::string& subject) {
  const std::lock_guard lock(mutex_);
  OfSubject& sample = subjects_[subject];
  while (!sample.unplayed.empty()) {
    const auto input = sample.by_digest.find(sample.unplayed.front());
    sample.unplayed.pop_front();
    if (input != sample.by_digest.end()) return input->second.scene;
  }
  return {};
}

void PassedSample::save(Store& store) {
  const std::lock_guard lock(mutex_);
  std::vector<PassedInput> changed;
  for (auto& [subject, sample] : subjects_) {
    for (const std::string& key : std::exchange(sample.changed, {}))
      changed.push_back(sample.by_digest.at(key));
  }
  if (!changed.empty() || !dropped_.empty())
    store.save_passed(changed, std::exchange(dropped_, {}));
}

}  // namespace hullwalk::farm
