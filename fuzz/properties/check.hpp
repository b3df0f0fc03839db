#pragma once

#include <functional>

#include "properties/scene_generator.hpp"

namespace hullwalk::farm {

/// Runs a property with a fixed seed; RC_PARAMS is ignored, so it cannot switch one off. The shrunk
/// counterexample is saved as a scene.
void check_on(const rc::Gen<Scene>& generator, const std::function<void(const Scene&)>& property);

/// Within a property: the planner passes every oracle.
void expect_passes(std::string_view planner, const Scene& scene);

}  // namespace hullwalk::farm
