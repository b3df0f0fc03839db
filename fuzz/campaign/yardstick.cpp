#include "campaign/yardstick.hpp"

#include <algorithm>

#include "drivers/batch.hpp"
#include "scene/scene_text.hpp"
#include "scene/text_file.hpp"
#include "subjects/quality.hpp"
#include "triage/signature.hpp"

namespace hullwalk::farm {
namespace {

constexpr std::uint64_t kYardstickSeed = 1;
constexpr std::uint64_t kYardstickPaths = 500;

std::optional<Measure> play_yardstick(Subject& subject, Clock::time_point deadline) {
  Quality quality;
  std::string scenes;
  bool goes_on = true;
  for (const Scene& scene : make_batch(kYardstickSeed, subject.traits(), kYardstickPaths)) {
    scenes += to_text(scene);
    subject.play(scene, [&](Answer&& answer) {
      quality.add(answer);
      return goes_on = !answer.is_breakdown() && Clock::now() < deadline;
    });
    if (!goes_on) return std::nullopt;
  }
  return Measure{subject.name(), digest(scenes), quality.mean_length(), quality.mean_work()};
}

}  // namespace

std::optional<Measure> measure_by_yardstick(SubjectSpec spec, Seconds patience) {
  spec.limits.timeout = std::min(spec.limits.timeout, patience);
  try {
    return play_yardstick(spec.open().subject(), from_now(patience));
  } catch (const Interrupted&) {
    return std::nullopt;
  } catch (const InputError&) {
    // A subject that no longer starts is a finding of the run itself.
    return std::nullopt;
  }
}

}  // namespace hullwalk::farm
