#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bisect/matrix_file.hpp"
#include "campaign/lineup.hpp"
#include "project/project.hpp"
#include "store/home.hpp"
#include "subjects/process/subject_spec.hpp"

namespace hullwalk::farm {

inline constexpr int kExitNothingNew = 0;
inline constexpr int kExitNewFailure = 1;
inline constexpr int kExitBadInput = 2;
/// As a shell reports Ctrl-C.
inline constexpr int kExitInterrupted = 130;

/// A failure outweighs what was left unchecked.
constexpr int exit_code(bool is_red, bool has_gaps) {
  if (is_red) return kExitNewFailure;
  return has_gaps ? kExitBadInput : kExitNothingNew;
}

/// What every command takes.
struct CommonOptions {
  bool json = false;
  /// Empty for the current folder.
  std::string home_folder;

  /// The values of --subject, --command and --fuzzer by the option's name, and the names as they
  /// came.
  std::map<std::string, std::vector<std::string>> subject_words;
  std::vector<std::string> subject_order;
  std::vector<std::string> trait_words;
  std::optional<double> timeout;
  std::optional<std::size_t> memory_mb;
  /// Where --command and --fuzzer start; empty for the current folder.
  std::string start_folder;
  bool skips_build = false;
  std::vector<std::string> map_files;
  std::string blocked;
  bool sanitized = false;
  bool lenient = false;
  /// Zero is one for each core.
  std::size_t jobs = 0;

  std::string matrix_file;

  Home home() const;
  /// For a command with nothing to save: Ctrl-C ends it at once.
  void exit_on_interrupt() const;
  /// The home's hullwalk.toml, if it has one.
  const std::optional<Project>& project() const;
  /// The same options, as if the home had none.
  CommonOptions without_project() const;
  /// The file given; or else the project's, or ci/matrix.toml in the home, here, or in this
  /// program's sources.
  Matrix matrix() const;
  ProcessLimits limits() const;
  /// Those given, or else the project's.
  std::vector<MapFile> maps() const;
  std::size_t job_count() const;
  bool names_subjects() const { return !subject_order.empty(); }
  /// Neither the command line nor a project has chosen any.
  bool takes_every_planner() const { return !names_subjects() && !project(); }
  /// Those chosen, in their order; or else the project's, or every planner. It builds the project
  /// if any are of that.
  Lineup lineup() const;
  /// The same for a command that has no use for plain targets. Throws InputError if none is left.
  std::vector<SubjectSpec> subjects() const;
  /// The options that give another command the same subjects and limits, once they are built.
  std::vector<std::string> subject_arguments() const;

  /// The words of every `--traits`, each once.
  std::string more_traits() const;
  /// `option` is "subject", "command" or "fuzzer".
  void add_to(Lineup& lineup, const std::string& option, const std::string& word) const;
  /// Unless it is built already, or `--no-build` is given.
  void build_project() const;

 private:
  void add_fuzzer(Lineup& lineup, const std::string& words) const;
  std::filesystem::path folder_to_start_in() const;

  mutable std::optional<std::optional<Project>> project_;
  mutable bool is_project_built_ = false;
};

}  // namespace hullwalk::farm
