#include "targets/planners/work_record.hpp"

#include <bit>
#include <cmath>

#include "platform/files.hpp"
#include "scene/scene_text.hpp"

namespace hullwalk::farm {

void WorkRecord::observe(const Scene& scene, std::size_t query, const Answer& answer,
                         const std::string& subject) {
  // Each step is 4% more work: small enough to climb, and too large to fill the corpus.
  constexpr double kStepsInAnOctave = 16;
  constexpr std::size_t kStepsInAll = 512;
  const std::uint64_t work = answer.work.value_or(0);
  const auto step =
      static_cast<std::size_t>(kStepsInAnOctave * std::log2(static_cast<double>(work + 1)));
  const auto size = static_cast<std::size_t>(std::bit_width(scene.obstacle_count()));
  counters_[(size * kStepsInAll + step) % counters_.size()] = 1;
  if (work <= most_ || file_.empty()) return;

  most_ = work;
  Scene slowest = scene;
  for (Statement& statement : slowest.statements) {
    auto* asked = as<PathQuery>(statement);
    // A quarter more, so that a harmless change to the planner does not trip the bound.
    if (asked != nullptr && query-- == 0) asked->expected.work = {subject, work + work / 4};
  }
  write_atomically(file_, to_text(slowest));
}

}  // namespace hullwalk::farm
