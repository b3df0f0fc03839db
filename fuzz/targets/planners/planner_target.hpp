#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "subjects/builtin.hpp"

namespace hullwalk::farm {

/// What a libFuzzer target whose input is a scene puts that scene to.
struct PlannerTarget {
  /// Starts the subject afresh, in this process.
  std::function<StartedSubject()> start;
  WrongAnswers wrong_answers = WrongAnswers::listed;
  /// Steers every mutant, or null.
  void (*steer)(Scene& scene, unsigned seed) = nullptr;
  Reward reward = Reward::situations;
  /// Of a user's target, which `--serve` turns into a subject.
  std::function<std::unique_ptr<InProcessSubject>()> create_server{};
};

/// A program's own file name, and the values of its `--planner=` and `--traits=`.
struct TargetChoice {
  std::string program{};
  std::string planner{};
  std::string more_traits{};
};

/// Each program defines this once. If the choice names no target, it says so and ends the program.
PlannerTarget this_target(const TargetChoice& choice);

}  // namespace hullwalk::farm
