#pragma once

#include <string_view>

#include "scene/scene.hpp"

namespace hullwalk::farm {

/// What one planner's target defines. planner_target.cpp holds the rest: the entry points, the
/// mutator and the crossover.
struct PlannerTarget {
  std::string_view planner;
  /// Steers every mutant, or null.
  void (*steer)(Scene& scene, unsigned seed) = nullptr;
};

PlannerTarget this_target();

}  // namespace hullwalk::farm
