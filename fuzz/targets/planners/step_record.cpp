#include "targets/planners/step_record.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <ctime>
#include <numeric>
#include <utility>

#include "platform/files.hpp"
#include "scene/scene_text.hpp"
#include "targets/target.hpp"

// Clang's -fprofile-instr-generate puts a counter for each branch of the code between these two.
extern "C" {
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,modernize-avoid-c-arrays)
[[gnu::weak]] extern const std::uint64_t __start___llvm_prf_cnts[];
[[gnu::weak]] extern const std::uint64_t __stop___llvm_prf_cnts[];
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,modernize-avoid-c-arrays)
}

namespace hullwalk::farm {
namespace {

// What any query may do before its first step, such as checking its ends.
constexpr double kUncountedSteps = 16;
// A search of one tile with mixed costs, which is the dearest look, takes a fifth of this.
constexpr double kMostBranchesInAStep = 100'000;

bool counts_code() { return __start___llvm_prf_cnts != nullptr; }

/// The branches executed so far, or else the nanoseconds of CPU time.
double effort_so_far() {
  if (!counts_code()) return 1e9 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
  return static_cast<double>(
      std::accumulate(__start___llvm_prf_cnts, __stop___llvm_prf_cnts, std::uint64_t{0}));
}

}  // namespace

void StepRecord::observe(const Scene& scene, Subject& subject) {
  // CPU time is too noisy for fine rewards.
  const double rewards_in_an_octave = counts_code() ? 16 : 2;
  constexpr std::size_t kRewardsInAll = 512;
  if (scene.statements.empty() || as<PathQuery>(scene.statements.back()) == nullptr) return;
  Scene twice = scene;
  twice.statements.push_back(scene.statements.back());
  double before = 0;
  double effort_of_a_step = 0;
  subject.play(twice, [&](Answer&& answer) {
    const double now = effort_so_far();
    effort_of_a_step = (now - std::exchange(before, now)) /
                       (static_cast<double>(answer.work.value_or(0)) + kUncountedSteps);
    return true;
  });
  const auto reward =
      static_cast<std::size_t>(rewards_in_an_octave * std::log2(effort_of_a_step + 1));
  const auto size = static_cast<std::size_t>(std::bit_width(scene.obstacle_count()));
  counters_[(size * kRewardsInAll + reward) % counters_.size()] = 1;
  if (effort_of_a_step <= most_) return;
  most_ = effort_of_a_step;
  if (!file_.empty())
    write_atomically(file_, fmt::format("# A step takes {:.0f} {}.\n{}", most_,
                                        counts_code() ? "branches" : "ns", to_text(scene)));
  require(!counts_code() || most_ <= kMostBranchesInAStep, "a step is one bounded look");
}

}  // namespace hullwalk::farm
