#pragma once

#include <filesystem>
#include <map>
#include <span>

#include "invariants/checker.hpp"
#include "targets/planners/planner_target.hpp"
#include "targets/planners/step_record.hpp"
#include "targets/planners/work_record.hpp"

namespace hullwalk::farm {

struct HarnessOptions {
  /// Where scenes with wrong answers are saved, if the run goes on past them.
  std::filesystem::path notes{};
  /// Where a target that rewards work keeps its slowest scene.
  std::filesystem::path slowest{};
  bool is_strict = false;
  bool keeps_going = false;
  /// Counts and the names of notes go to `output`, for `hullwalk farm`.
  bool tallies = false;
  std::FILE* output = stdout;
};

/// Puts libFuzzer's scenes to a pathfinder and the oracles, and acts on the verdict.
class Harness {
 public:
  /// The geometric situations of each scene go into `counters`, unless there are none.
  Harness(PlannerTarget target, HarnessOptions options, std::span<std::uint8_t> counters);

  const Traits& traits() const { return traits_; }
  /// `input` is what the scene was read from.
  void test(const Scene& scene, std::string_view input);
  void count_input();
  /// Until it has looked at each note. Between inputs, where libFuzzer takes no wait for a hang.
  void wait_for_the_farm();

 private:
  Checker fresh_checker() const;
  void handle(const Failure& failure, const Scene& scene);
  void tell_tally();

  PlannerTarget target_;
  HarnessOptions options_;
  std::span<std::uint8_t> counters_;
  WorkRecord work_record_{counters_, options_.slowest};
  StepRecord step_record_{counters_, options_.slowest};
  std::string name_;
  Traits traits_;
  std::map<std::string, std::size_t> times_seen_;
  std::size_t notes_in_hand_ = 0;
  std::size_t inputs_ = 0;
  std::size_t paths_ = 0;
  std::size_t thorough_paths_ = 0;
  std::size_t failed_paths_ = 0;
  CheckCounts counts_;
  Clock::time_point next_tally_;
};

}  // namespace hullwalk::farm
