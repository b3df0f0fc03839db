#pragma once

#include "scene/scene.hpp"

namespace hullwalk::farm {

/// A scene with a crowd, begun anew at a later statement: the map as it then is, each unit where
/// the engine's crowd has it, the commands that they are still carrying out, and then the rest.
/// What the units had in mind is lost, so it may play out otherwise.
Scene restarted_at(const Scene& scene, std::size_t statement);

/// The same scene, with a `tick` or `settle` split so that one ends after this tick of the engine's
/// crowd, and the index of the statement that follows it. Throws InputError if it ends earlier.
std::pair<Scene, std::size_t> split_after_tick(const Scene& scene, std::uint64_t tick);

}  // namespace hullwalk::farm
