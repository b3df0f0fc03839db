#pragma once

#include <filesystem>

#include "scene/scene_file.hpp"

namespace hullwalk::farm {

// The formats of the Moving AI Lab's pathfinding benchmarks. All of these throw InputError.

/// A `.map` as a scene of `block` statements. Water counts as blocked.
Scene parse_map(TextLines lines);
Scene load_map(const std::filesystem::path& file);

/// A `.scen` as queries between cell centres, each with its published length as `octile=`.
/// The loader gets the map's name as the file gives it.
SceneFile parse_scenario(TextLines lines, const MapLoader& load_map);

/// Looks for a scenario's maps where they are usually kept: beside it, or in the folder above.
MapLoader load_scenario_map(const std::filesystem::path& scenario);

}  // namespace hullwalk::farm
