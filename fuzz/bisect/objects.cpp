#include "bisect/objects.hpp"

#include "store/home.hpp"

namespace hullwalk::farm {
namespace {

namespace fs = std::filesystem;

/// CMake makes a/CMakeFiles/target.dir/b/c.cpp.o of a/b/c.cpp.
fs::path without_cmake_folders(const fs::path& object) {
  fs::path plain;
  for (const fs::path& part : object) {
    if (part != "CMakeFiles" && part.extension() != ".dir") plain /= part;
  }
  return plain;
}

/// Others make c.o or c.cpp.o of it, in any folder.
std::string source_of(const fs::path& object, const Recipe& recipe,
                      const std::vector<fs::path>& inputs) {
  const fs::path likely = without_cmake_folders(object).replace_extension();
  if (fs::is_regular_file(recipe.source / likely)) return likely.string();
  std::vector<std::string> matches;
  for (const fs::path& input : inputs) {
    const bool is_code =
        !input.extension().string().starts_with(".h") && input.extension() != object.extension();
    const fs::path relative = input.lexically_relative(recipe.source);
    if (is_code && fs::path(relative).replace_extension() == likely) return relative.string();
    if (is_code && (input.stem() == likely.filename() || input.filename() == likely.filename()))
      matches.push_back(relative.string());
  }
  return matches.size() == 1 ? matches.front() : object.string();
}

}  // namespace

std::vector<Object> objects_of(const fs::path& folder, const Recipe& recipe) {
  const std::vector<fs::path> inputs = inputs_of(recipe, recipe.source);
  std::vector<Object> objects;
  for (const fs::path& file : files_under(folder)) {
    if (file.extension() != ".o" && file.extension() != ".obj") continue;
    const fs::path name = file.lexically_relative(folder);
    objects.push_back({name, file, source_of(name, recipe, inputs)});
  }
  return objects;
}

std::vector<fs::path> inputs_of(const Recipe& recipe, const fs::path& source) {
  std::vector<fs::path> files;
  for (const std::string& input : recipe.inputs) {
    const fs::path path = (source / input).lexically_normal();
    if (fs::is_regular_file(path)) files.push_back(path);
    for (fs::path& file : files_under(path)) files.push_back(std::move(file));
  }
  return files;
}

}  // namespace hullwalk::farm
