#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bisect/matrix_file.hpp"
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
  double timeout = 10;
  std::size_t memory_mb = 2048;
  bool sanitized = false;
  bool lenient = false;
  /// Zero is one for each core.
  std::size_t jobs = 0;

  std::string matrix_file;

  Home home() const;
  /// For a command with nothing to save: Ctrl-C ends it at once.
  void exit_on_interrupt() const;
  /// The file given; or else ci/matrix.toml in the home, here, or in this program's sources.
  Matrix matrix() const;
  ProcessLimits limits() const { return {Seconds(timeout), memory_mb}; }
  std::size_t job_count() const;
  bool names_subjects() const { return !subject_order.empty(); }
  /// Those chosen, in their order; or else every planner.
  std::vector<SubjectSpec> subjects() const;

  /// The words of every `--traits`, each once.
  std::string more_traits() const;
  /// `option` is "subject", "command" or "fuzzer".
  SubjectSpec subject_for(const std::string& option, const std::string& word) const;
};

}  // namespace hullwalk::farm
