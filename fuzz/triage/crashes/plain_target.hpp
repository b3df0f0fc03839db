#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "subjects/process/process_subject.hpp"
#include "triage/crashes/crash_report.hpp"

namespace hullwalk::farm {

/// A fuzz target that knows nothing of Hullwalk. It takes bytes, and fails by crashing or hanging.
struct PlainTarget {
  /// Its findings go under this, and its seeds are in corpus/NAME.
  std::string name{};
  /// Shell words for one program. Unless that is a libFuzzer target, the input's file takes the
  /// place of `@@`, or else is its standard input.
  std::string command{};
  bool is_libfuzzer = false;
  std::filesystem::path folder{};
  ProcessLimits limits{};
  std::filesystem::path dictionary{};
  /// The words that choose it on a command line.
  std::string arguments{};
  /// For a build of the matrix: shell statements that come first.
  std::string setup{};
  /// Its file, from the folder, if the command is nothing but that.
  std::filesystem::path program{};

  /// None if it passes. Throws InputError if the program cannot be started.
  std::optional<CrashReport> run(std::string_view input, Seconds timeout) const;
  /// A process that runs the shell text, with these as "$@".
  ChildProcess::Options process(const std::string& script,
                                const std::vector<std::string>& words) const;
  /// The same for the target itself.
  ChildProcess::Options started_with(const std::vector<std::string>& words) const;
};

/// A name for a target that no subject or target of the engine has.
std::string name_for_target(std::string_view wanted);

/// Asks the program, by `-help=1`.
bool is_libfuzzer_program(const PlainTarget& target);

}  // namespace hullwalk::farm
