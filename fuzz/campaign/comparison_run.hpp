#pragma once

#include "campaign/finding_collector.hpp"
#include "compare/scoreboard.hpp"
#include "maps/map_file.hpp"

namespace hullwalk::farm {

struct ComparisonPlan {
  SubjectSpec base{};
  SubjectSpec head{};
  std::vector<MapFile> maps{};
  std::vector<std::string> drivers{};
  Readings thresholds{};
  Seconds time{60};
  /// It stops early after so many answers, unless that is zero.
  std::uint64_t paths = 0;
  std::uint64_t seed = 0;
  std::size_t jobs = 1;
  std::function<void(const std::string&)> show_progress{};
};

struct ComparisonResult {
  Scoreboard scoreboard;
  std::vector<RunFinding> findings{};
  bool was_interrupted = false;

  bool is_head_worse() const;
};

/// Measures base and head on the same scenes, and files the greatest loss of each metric by which
/// head is worse.
ComparisonResult run_comparison(Store& store, const ComparisonPlan& plan);

}  // namespace hullwalk::farm
