#include "targets/planners/harness.hpp"

#include <fmt/format.h>

#include <bit>
#include <utility>

#include "platform/files.hpp"
#include "scene/scene_text.hpp"
#include "targets/planners/cost_record.hpp"
#include "targets/planners/situations.hpp"
#include "targets/target.hpp"
#include "triage/grouping/signature.hpp"
#include "triage/policy.hpp"

namespace hullwalk::farm {

Harness::Harness(PlannerTarget target, HarnessOptions options, std::span<std::uint8_t> counters)
    : target_(std::move(target)), options_(std::move(options)), counters_(counters) {
  const Checker checker = fresh_checker();
  name_ = checker.subject().name();
  traits_ = checker.subject().traits();
}

/// One for each scene, so that neither a failure nor coverage depends on earlier inputs.
Checker Harness::fresh_checker() const { return Checker(target_.start()); }

void Harness::test(const Scene& scene, std::string_view input) {
  if (!missing_trait(traits_, scene).empty()) return;
  // Chosen by the input, so that an artifact fails again in the same way.
  const CheckDepth depth = hash_of(input) >> 60U == 0 ? CheckDepth::thorough : CheckDepth::direct;
  Situations situations(scene, counters_);
  std::size_t answered = 0;
  const Verdict verdict = fresh_checker().check(scene, depth, [&](const Answer& answer) {
    if (counters_.empty()) return;
    switch (target_.reward) {
      case Reward::situations: return situations.observe(answer);
      case Reward::work: return work_record_.observe(scene, answered++, answer, name_);
      case Reward::cost_ratio: return reward_cost_ratio(scene, traits_, answer, counters_);
      case Reward::code_per_step: return;
    }
  });
  if (target_.reward == Reward::code_per_step && !counters_.empty())
    step_record_.observe(scene, *target_.start().subject);
  paths_ += verdict.paths;
  thorough_paths_ += verdict.thorough_paths;
  failed_paths_ += verdict.failed_paths;
  if (options_.tallies) counts_.add(verdict.counts);
  for (const Failure& failure : verdict.failures) {
    // A scene's own expectations are no promise of the planner's.
    if (failure.invariant != invariant::kPathExpected) handle(failure, scene);
  }
}

void Harness::handle(const Failure& failure, const Scene& scene) {
  const bool is_expected = is_expected_failure(target_.wrong_answers, failure.invariant);
  if (options_.is_strict || !(is_expected || options_.keeps_going)) {
    fmt::print(stderr, "{} fails {}: {}\n", name_, failure.invariant, failure.message);
    require(false, failure.invariant.c_str());
  }
  const std::string kind = signature_of(
      name_, failure.invariant, failure.witness + std::string(is_expected ? "" : failure.truth));
  const std::size_t times = ++times_seen_[kind];
  // Ever fewer of one kind, though a later one may have another cause.
  if (options_.notes.empty() || !(is_expected ? times == 1 : std::has_single_bit(times))) return;
  const std::string file = is_expected ? kind + ".scene" : fmt::format("wrong-{}-{}", kind, times);
  write_atomically(options_.notes / file, to_text(scene));
  if (is_expected || !options_.tallies) return;
  tell_tally();
  fmt::print(options_.output, "noted {}\n", file);
  std::fflush(options_.output);
  ++notes_in_hand_;
}

void Harness::wait_for_the_farm() {
  for (; notes_in_hand_ > 0; --notes_in_hand_) std::getchar();
}

void Harness::count_input() {
  constexpr Seconds kBetweenTallies{0.05};
  ++inputs_;
  if (!options_.tallies || Clock::now() < next_tally_) return;
  tell_tally();
  next_tally_ = from_now(kBetweenTallies);
}

void Harness::tell_tally() {
  for (const CheckCounts::Row& row : std::exchange(counts_, {}).rows())
    fmt::print(options_.output, "counted {} {} {}\n", row.invariant, row.count, row.skip_reason);
  fmt::print(options_.output, "checked {} {} {} {}\n", std::exchange(paths_, 0),
             std::exchange(thorough_paths_, 0), std::exchange(inputs_, 0),
             std::exchange(failed_paths_, 0));
  std::fflush(options_.output);
}

}  // namespace hullwalk::farm
