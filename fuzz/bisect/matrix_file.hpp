#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "project/project.hpp"
#include "scene/files/text_lines.hpp"

namespace hullwalk::farm {

/// From a program on the PATH, or a file, to the package that brings it.
using Needs = std::map<std::string, std::string>;

/// One way to build the subject.
struct Cell {
  std::string name{};
  std::string compiler{};
  std::string target{};
  std::vector<std::string> flags{};

  /// Such as "gcc x86_64 -O2 -mfma".
  std::string text() const;
};

/// One compiler for one target.
struct Toolchain {
  std::string compiler{};
  std::string target{};
  Needs needs{};
  /// A feature that this machine's processor must have, as /proc/cpuinfo names it.
  std::string cpu{};
  std::map<std::string, std::string> env{};
  /// Shell text that goes before the command that runs the subject.
  std::string runner{};
  /// Timeouts are this many times as long.
  double slowdown = 1;
  /// Flags that are in force unless a cell says otherwise.
  std::vector<std::string> implied{};
};

/// Something that is known of every cell that fits some patterns.
struct Rule {
  std::vector<std::string> when{};
  std::vector<std::string> unless{};
  /// Why such a cell cannot be built.
  std::string impossible{};
  std::string cpu{};

  bool applies_to(const Cell& cell) const;
};

/// How to build and start the subject. The commands are shell text.
struct Recipe {
  std::filesystem::path source{};
  /// The files and folders below the source on which a build depends.
  std::vector<std::string> inputs{"."};
  std::string build{};
  std::string link{};
  std::string run{};
  /// The values of $PLANNER; one empty value if the subject is a single pathfinder.
  std::vector<std::string> planners{};
  Needs needs{};
  /// With this, the project's own `build` and commands stand in for the three above, and
  /// `planners` are its subjects.
  std::optional<Project> project{};
};

struct Matrix {
  std::filesystem::path file{};
  std::uint64_t seed = 1;
  std::uint64_t paths = 0;
  Recipe recipe{};
  std::vector<Cell> cells{};
  std::vector<Toolchain> toolchains{};
  std::vector<Rule> rules{};

  /// Throws InputError.
  const Cell& cell(const std::string& name) const;
  const Toolchain* toolchain_of(const Cell& cell) const;
};

/// ci/matrix.toml as it was when this program was built.
TextLines builtin_matrix();

/// What the text leaves out comes from the built-in matrix. Throws InputError.
Matrix parse_matrix(const TextLines& lines);
/// Its [matrix] table. Unless that has a subject, the project is built as its file says, and the
/// first cell is kNativeCell.
Matrix matrix_of(const Project& project);

/// The project's build with whatever compiler and flags it chooses by itself.
inline constexpr const char* kNativeCell = "native";

}  // namespace hullwalk::farm
