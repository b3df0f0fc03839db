#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "subjects/planners.hpp"
#include "subjects/process_subject.hpp"
#include "triage/evidence.hpp"

namespace hullwalk::farm {

/// One of the libFuzzer programs.
struct FuzzTarget {
  /// Its seeds are in corpus/NAME, and its program is fuzz-NAME.
  std::string name;
  /// The planner that it puts scenes to; empty if it takes other bytes.
  std::string planner;
  /// For a target that a user has built round a pathfinder, which `planner` then names.
  std::filesystem::path own_program{};

  /// Also its name as a subject, when only the target itself shows a failure.
  std::string program_name() const { return "fuzz-" + name; }
  std::filesystem::path program() const {
    return own_program.empty() ? sibling_program(program_name()) : own_program;
  }
  /// Its keywords for libFuzzer's byte mutations; empty if it has none.
  std::filesystem::path dictionary() const;
  /// What a campaign's counts go under.
  std::string tested() const {
    if (!planner.empty()) return planner;
    return name.ends_with("calls") ? "library" : "parsers";
  }
  bool is_canary() const { return planner == kCanary; }
  bool rewards_work() const { return own_program.empty() && name.starts_with("slow-"); }
  bool is_built() const { return std::filesystem::exists(program()); }

  /// Runs it on one input in a child process.
  MaybeFailure run(std::string_view input, const ProcessLimits& limits) const;
  /// Minimizes an input that makes the target itself fail; none if it passes.
  std::optional<Evidence> investigate(const std::string& input, const ProcessLimits& limits,
                                      Clock::time_point deadline) const;
};

/// The target of every fixed-point planner, without sanitizers.
inline constexpr const char* kQuickTarget = "fuzz-quick";

const std::vector<FuzzTarget>& fuzz_targets();
const FuzzTarget* find_fuzz_target(std::string_view program_name);

}  // namespace hullwalk::farm
