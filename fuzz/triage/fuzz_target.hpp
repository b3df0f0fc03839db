#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "subjects/builtin.hpp"
#include "subjects/process/subject_spec.hpp"
#include "triage/reproducer.hpp"

namespace hullwalk::farm {

/// One of the libFuzzer programs.
struct FuzzTarget {
  /// Its seeds are in corpus/NAME, and its program is fuzz-NAME.
  std::string name;
  /// The planner that it puts scenes to; empty if it takes other bytes.
  std::string planner;
  /// For a target that a user has built round a pathfinder, which `planner` then names.
  std::filesystem::path own_program{};
  /// The words that then choose it on a command line.
  std::string arguments{};
  std::string more_traits{};
  /// For a target that takes other bytes: "parsers" or "library".
  std::string area{};
  Reward reward = Reward::situations;
  /// Where a user's target starts.
  std::filesystem::path folder{};

  /// Also its name as a subject, when only the target itself shows a failure.
  std::string program_name() const { return "fuzz-" + name; }
  std::filesystem::path program() const {
    return own_program.empty() ? sibling_program(program_name()) : own_program;
  }
  /// Its keywords for libFuzzer's byte mutations; empty if it has none.
  std::filesystem::path dictionary() const;
  /// What a campaign's counts go under.
  std::string tested() const { return planner.empty() ? area : planner; }
  /// False for the target of a planner that runs only when it is named, such as the canary.
  bool runs_by_default() const {
    return find_planner(planner) == nullptr || find_planner(planner)->runs_by_default;
  }
  bool is_built() const { return std::filesystem::exists(program()); }

  /// Runs it on one input in a child process.
  MaybeFailure run(std::string_view input, const ProcessLimits& limits) const;
  /// Minimizes an input that makes the target itself fail; none if it passes.
  std::optional<Reproducer> investigate(const std::string& input, const ProcessLimits& limits,
                                        Clock::time_point deadline) const;
  /// For a failure that its input did not show again.
  Reproducer unrepeated(const std::string& input, const Failure& failure) const;
};

/// The target of every fixed-point planner, without sanitizers.
inline constexpr const char* kQuickTarget = "fuzz-quick";

const std::vector<FuzzTarget>& fuzz_targets();
const FuzzTarget* find_fuzz_target(std::string_view program_name);

/// Of a subject that was chosen by `--fuzzer`.
FuzzTarget own_target(const SubjectSpec& spec, const std::string& subject);
/// Those of these subjects, and the engine's if asked.
std::vector<FuzzTarget> targets_for(const std::vector<SubjectSpec>& subjects,
                                    const std::vector<Greeting>& greetings, bool with_ours);

/// A figure from libFuzzer's log; zero if the label is not there.
std::uint64_t last_number_after(std::string_view log, std::string_view label);

}  // namespace hullwalk::farm
