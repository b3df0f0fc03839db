#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "project/project.hpp"
#include "store/store.hpp"

namespace hullwalk::farm {

struct FileCoverage {
  /// From the root of the sources, such as engine/src/world/ray.hpp.
  std::string file;
  Share lines{};
  Share branches{};
};

/// The files of an LCOV tracefile, with their names as they stand there.
std::vector<FileCoverage> read_lcov(const std::string& text);

/// A target's seeds and its grown inputs.
std::vector<std::filesystem::path> corpus_inputs(const Home& home, const std::string& target);

/// Which of the engine's source the scenes of the corpus reach, by llvm-cov.
std::vector<FileCoverage> engine_coverage(const Home& home);

/// Which of a project's source its corpus, its cases and the scenes that its subjects have passed
/// reach. Throws NotSetUp if its build makes no program that Clang can measure.
std::vector<FileCoverage> project_coverage(const Store& store, const Project& project);

}  // namespace hullwalk::farm
