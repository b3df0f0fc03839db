#pragma once

#include <filesystem>
#include <string>

#include "scene/scene.hpp"

namespace hullwalk::farm {

/// A map in any format that docs/maps.md lists. The file's extension tells which.
struct MapFile {
  std::filesystem::path path;
  /// The words of `--blocked`; empty for the format's default.
  std::string blocked{};

  /// As a scene of `block` statements. Throws InputError.
  Scene load() const;
};

/// By its extension.
bool is_map_file(const std::filesystem::path& file);

/// The blocked cells of a scene, as a `.map` file.
std::string to_moving_ai(const Scene& map);

}  // namespace hullwalk::farm
