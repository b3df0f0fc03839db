#pragma once

#include <functional>
#include "bisect/availability.hpp"
#include "invariants/checker.hpp"
#include "store/home.hpp"
#include "subjects/process/subject_spec.hpp"

namespace hullwalk::farm {

/// The subject as built in one cell.
struct Build {
  enum class Status : std::uint8_t { built, unbuildable, skipped };

  Cell cell{};
  Status status = Status::built;
  /// Why it was not built: one line, and all that the compiler said.
  std::string reason{};
  std::string log{};
  std::filesystem::path folder{};
  /// By the value of $PLANNER.
  std::map<std::string, SubjectSpec> subjects{};

  /// By name. A recipe that is no project's has one with no name, for a case of raw input.
  std::map<std::string, PlainTarget> targets{};

  bool is_built() const { return status == Status::built; }
};

/// Builds a matrix's subject, and keeps each build in the home by its sources, compiler and flags.
/// Threads and processes may share the cache.
class Builder {
 public:
  /// Throws InputError if there are no sources.
  /// A build that is still running at the deadline throws OutOfTime.
  Builder(const Matrix& matrix, const Home& home, ProcessLimits limits,
          Clock::time_point deadline = Clock::time_point::max());

  const Matrix& matrix() const { return matrix_; }

  /// From the recipe's sources, or from another copy of them.
  Build build(const Cell& cell, std::size_t jobs, const std::filesystem::path& source = {}) const;
  /// The same, but the recipe is asked for an object for each source file.
  Build build_file_by_file(const Cell& cell, std::size_t jobs) const;

  /// Links these objects, in this order, with the cell's toolchain in an empty folder.
  Build link(const Cell& cell, const std::vector<std::filesystem::path>& objects,
             const std::filesystem::path& folder) const;

 private:
  std::string variables(const Cell& cell, const std::filesystem::path& source,
                        const std::filesystem::path& folder) const;
  std::string cache_key(const Cell& cell, const std::filesystem::path& source,
                        const std::string& script) const;
  Build build_by(const std::string& script, const Cell& cell, std::size_t jobs,
                 const std::filesystem::path& source) const;
  Build build_project(const Cell& cell, const Project& project, bool is_disposable) const;
  /// Calls `make_in_folder` unless the build's folder holds a finished one.
  static void make_once(Build& build, const std::function<void()>& make_in_folder);
  void make(Build& build, const std::filesystem::path& source, const std::string& script) const;
  void add_subjects(Build& build, const std::filesystem::path& source) const;

  const Matrix& matrix_;
  std::filesystem::path cache_;
  ProcessLimits limits_;
  Clock::time_point deadline_;
};

}  // namespace hullwalk::farm
