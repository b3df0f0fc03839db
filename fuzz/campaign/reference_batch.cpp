#include "campaign/reference_batch.hpp"

#include <algorithm>
#include <array>

#include "base/errors.hpp"
#include "drivers/batch.hpp"
#include "scene/scene_text.hpp"
#include "subjects/protocol/quality.hpp"
#include "triage/grouping/signature.hpp"

namespace hullwalk::farm {
namespace {

constexpr std::uint64_t kReferenceSeed = 1;
constexpr std::uint64_t kReferencePaths = 500;

// A slow subject is measured on the batch's first paths.
constexpr std::array<std::uint64_t, 3> kShorterBatches{10, 40, 150};
// Of the patience: for the shortest batch, and for the one that was measured last time.
constexpr double kOverrun = 10;

std::optional<Measure> play_reference_batch(Subject& subject, Seconds patience,
                                            const std::vector<Run>& history) {
  std::string last_time;
  for (const Run& run : history) {
    for (const Measure& measure : run.measures)
      last_time = measure.subject == subject.name() ? measure.scenes : last_time;
  }
  const auto start = Clock::now();
  Quality quality;
  std::string scenes;
  std::optional<Measure> so_far;
  const auto measure = [&](const std::string& part) {
    return Measure{subject.name(), digest(scenes + part), quality.mean_length(),
                   quality.mean_work()};
  };
  std::uint64_t answers = 0;
  bool goes_on = true;
  for (const Scene& scene : make_batch(kReferenceSeed, subject.traits(), kReferencePaths)) {
    scenes += to_text(scene);
    subject.play(scene, [&](Answer&& answer) {
      if (answer.is_breakdown()) return goes_on = false;
      quality.add(answer);
      if (std::find(kShorterBatches.begin(), kShorterBatches.end(), ++answers) !=
          kShorterBatches.end())
        so_far = measure(std::to_string(answers));
      // Only means over the same paths can share a chart.
      const bool is_as_last_time = so_far && so_far->scenes == last_time;
      return goes_on = !is_as_last_time &&
                       Clock::now() - start <
                           (so_far && last_time.empty() ? patience : kOverrun * patience);
    });
    if (!goes_on) return so_far;
  }
  return measure("");
}

}  // namespace

std::optional<Measure> measure_on_reference_batch(SubjectSpec spec, Seconds patience,
                                                  const std::vector<Run>& history) {
  spec.limits.timeout = std::min(spec.limits.timeout, 2 * patience);
  try {
    return play_reference_batch(*spec.start().subject, patience, history);
  } catch (const Interrupted&) {
    return std::nullopt;
  } catch (const InputError&) {
    // A subject that no longer starts is a finding of the run itself.
    return std::nullopt;
  }
}

}  // namespace hullwalk::farm
