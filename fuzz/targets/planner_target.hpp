#pragma once

#include <memory>
#include <string>

#include "subjects/in_process_subject.hpp"

namespace hullwalk::farm {

/// What one pathfinder's target defines. planner_target.cpp has the entry points.
struct PlannerTarget {
  /// Empty if `--planner=` names it, or if there is `create`.
  std::string planner;
  /// Steers every mutant, or null.
  void (*steer)(Scene& scene, unsigned seed) = nullptr;
  /// For a pathfinder that is not the engine's.
  std::unique_ptr<InProcessSubject> (*create)() = nullptr;
  /// Its counters go to the work of each query, in place of geometric situations.
  bool rewards_work = false;
};

PlannerTarget this_target();

}  // namespace hullwalk::farm
