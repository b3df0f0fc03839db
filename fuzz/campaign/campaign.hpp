#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "campaign/finding_collector.hpp"
#include "drivers/exhaustive.hpp"
#include "maps/map_file.hpp"
#include "triage/crashes/plain_target.hpp"

namespace hullwalk::farm {

/// One of several parts of a campaign. Each gets scenes of its own.
struct Shard {
  /// From 1.
  std::uint64_t index = 1;
  std::uint64_t count = 1;
  bool is_given = false;

  /// Such as "2/8".
  std::string text() const { return std::to_string(index) + "/" + std::to_string(count); }
};

struct CampaignPlan {
  std::vector<SubjectSpec> subjects{};
  std::vector<PlainTarget> plain_targets{};
  /// Fuzz the farm's own parsers too.
  bool with_parsers = false;
  std::vector<MapFile> maps{};
  /// Only these drivers and targets; all if empty.
  std::vector<std::string> drivers{};
  Seconds time{60};
  /// Stop early after this many paths; zero for no such limit.
  std::uint64_t paths = 0;
  std::uint64_t seed = 1;
  Shard shard{};
  std::size_t jobs = 1;
  /// The same as `paths`, for scenes and libFuzzer's executions, and for the CPU time of the farm
  /// and all its processes.
  std::uint64_t inputs = 0;
  Seconds cpu_time{0};
  /// Stop this long after filing the first failure that makes the run red.
  std::optional<Seconds> after_failure{};
  bool lenient = false;
  /// libFuzzer's own mutations, in place of the geometric ones.
  bool mutates_bytes = false;
  /// Fewer paths than this prove too little.
  std::uint64_t min_paths = 0;
  /// For the driver `exhaustive`.
  WorldSize up_to{4, 4};

  std::string seed_text() const {
    return std::to_string(seed) + (shard.is_given ? " shard " + shard.text() : "");
  }
};

struct Progress {
  Seconds elapsed{0};
  std::uint64_t paths = 0;
  std::size_t faults = 0;
  std::size_t new_faults = 0;
};

/// What it took to meet a failure, before any minimizing of it.
struct FirstFailure {
  std::string signature;
  std::string driver;
  Seconds cpu_time{0};
  std::uint64_t inputs = 0;
  std::uint64_t paths = 0;
};

struct CampaignResult {
  Run run;
  std::vector<RunFinding> faults;
  bool was_interrupted = false;
  /// Only if the plan has `after_failure`.
  std::optional<FirstFailure> first_failure{};
  Seconds cpu_time{0};
  std::vector<CheckTally> checks{};
  /// Only if no finding is red.
  std::vector<Shortfall> shortfalls{};
};

/// Generates, runs, checks, minimizes and files until the time is up or the user asks it to stop.
/// Throws InputError, before any work, for a subject or a map that is no good.
CampaignResult run_campaign(Store& store, const CampaignPlan& plan,
                            const std::function<void(const Progress&)>& show_progress = {});

}  // namespace hullwalk::farm
