#pragma once

#include <string>
#include <vector>

#include "subjects/cell_pair.hpp"
#include "subjects/process/process_subject.hpp"
#include "subjects/process/spoiled_subject.hpp"

namespace hullwalk::farm {

/// Keeps a user's `astar` apart from the engine's, whose failures are never excused.
inline constexpr const char* kNamesakePrefix = "own-";

/// How to start a subject. Planners run in child processes too, so that no crash ends a campaign.
struct SubjectSpec {
  /// One of these two.
  std::string planner{};
  std::string command{};
  /// The planner as built with sanitizers and assertions.
  bool sanitized = false;
  ProcessLimits limits{};
  // For a command that starts a build of the matrix.
  std::string label{};
  std::string twin_command{};
  CellPair cells{};
  /// The command is our own `hullwalk-subject`, perhaps of an older commit with other traits.
  bool serves_our_planner = false;
  /// For a command that serves a user's libFuzzer target: that program.
  std::filesystem::path fuzzer{};
  /// The words that choose it, if they are not `--command`.
  std::string chosen_by{};
  /// From `--traits`. They follow those of its greeting.
  std::string more_traits{};

  /// Where its command starts; empty for the current folder.
  std::filesystem::path folder{};
  /// For a subject of a project: its name there, and the traits that the file adds.
  std::string name{};
  std::string project_traits{};
  const Spoiler* spoiler = nullptr;

  /// Throws InputError if the subject does not start.
  StartedSubject start() const;
  /// The same, with a fresh process for each scene if it is an outside subject.
  StartedSubject start_strictly() const;
  /// A planner of the engine then counts as a user's subject, since it never promised these.
  SubjectSpec with_traits(const std::string& words) const;
  /// The words that choose this subject on a command line.
  std::string arguments() const;
  /// The same for a command line in any folder.
  std::string portable_arguments() const;
  /// All that is added to its greeting.
  std::string added_traits() const;
};

/// Of a planner or a peer. Throws InputError if it is a peer that this build lacks.
SubjectSpec builtin_spec(const std::string& name, bool sanitized, const ProcessLimits& limits);

bool has_sanitized_subject();

/// Starts each subject once, so that a bad one is refused before any work, and warns of traits
/// that mean nothing here. Their names must differ.
std::vector<Greeting> greet_subjects(const std::vector<SubjectSpec>& subjects);

}  // namespace hullwalk::farm
