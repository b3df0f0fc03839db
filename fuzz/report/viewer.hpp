#pragma once

#include <filesystem>

#include "scene/scene.hpp"

namespace hullwalk::farm {

/// Plays a crowd's scene, and returns a viewer of it as one page that needs nothing else. `file`
/// holds the scene, for the `cut` command that the page offers.
std::string viewer_page(const Scene& scene, const std::string& title,
                        const std::filesystem::path& file);

}  // namespace hullwalk::farm
