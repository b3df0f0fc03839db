#pragma once

#include "bisect/matrix_file.hpp"

namespace hullwalk::farm {

struct Object {
  /// Relative to the build's folder, so the same in every build.
  std::filesystem::path name;
  std::filesystem::path file;
  /// Relative to the recipe's source; the object's own name if that cannot be told.
  std::string source;
};

/// The object files that a build left, by name.
std::vector<Object> objects_of(const std::filesystem::path& folder, const Recipe& recipe);

/// The files on which a build depends, in this copy of the sources.
std::vector<std::filesystem::path> inputs_of(const Recipe& recipe,
                                             const std::filesystem::path& source);

}  // namespace hullwalk::farm
