#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "compare/metric.hpp"
#include "maps/map_file.hpp"
#include "platform/process/tool.hpp"
#include "project/toml_table.hpp"
#include "subjects/process/subject_spec.hpp"
#include "triage/crashes/plain_target.hpp"

namespace hullwalk::farm {

inline constexpr std::int64_t kProjectVersion = 1;

/// A hullwalk.toml. docs/project.md has the format.
struct Project {
  struct NightlySettings {
    Seconds time{3600};
    Seconds bisect_time{1800};
    Seconds pull_request_time{120};
    std::uint64_t min_paths = 0;
    /// The names of steps.
    std::vector<std::string> skip{};
  };

  std::filesystem::path file{};
  /// Where its commands run, and its paths start.
  std::filesystem::path folder{};
  /// Shell text; empty if there is nothing to build.
  std::string build{};
  /// What a copy for another build needs; empty for all that git does not ignore.
  std::vector<std::string> inputs{};
  ProcessLimits limits{};
  std::vector<SubjectSpec> subjects{};
  std::vector<PlainTarget> targets{};
  std::vector<MapFile> maps{};
  Readings thresholds = Readings::default_thresholds();
  NightlySettings nightly{};
  std::string notify{};
  /// In place of `build` when coverage is measured; or a command that measures it by itself.
  std::string coverage_build{};
  std::string coverage_command{};
  std::optional<TomlTable> matrix{};

  /// Throws InputError.
  static Project parse(const TextLines& lines);
  /// A link to the file stands for the file itself.
  static Project load(const std::filesystem::path& file);

  /// The same project in a copy of its folder.
  Project moved_to(const std::filesystem::path& copy) const;
  void set_limits(const ProcessLimits& chosen);
  /// Runs `build` in the folder, after the shell text `setup`.
  ToolResult try_build(const std::string& setup = {},
                       Clock::time_point deadline = Clock::time_point::max()) const;
  /// Throws InputError with what it has said.
  void make() const;
};

/// Letters, digits, `_` and `-`, as for a bare key of TOML.
bool is_plain_name(std::string_view name);

}  // namespace hullwalk::farm
