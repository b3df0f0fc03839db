#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "campaign/finding_collector.hpp"
#include "campaign/lineup.hpp"

namespace hullwalk::farm {

struct TriagePlan {
  std::vector<std::filesystem::path> paths{};
  Lineup lineup{};
  /// How often a file must pass to count as passing.
  std::size_t repeats = 5;
  std::size_t jobs = 1;
  bool lenient = false;
  /// For core dumps whose program has moved.
  std::vector<std::filesystem::path> programs{};
};

struct TriagedFile {
  enum class Result : std::uint8_t { failed, passed, inapplicable, unreadable, not_reached };

  std::filesystem::path file;
  Result result = Result::not_reached;
  /// Why it is unreadable or does not apply.
  std::string reason{};
  std::set<std::string> signatures{};
};

std::string_view name_of(TriagedFile::Result result);

struct TriageResult {
  std::vector<TriagedFile> files;
  /// Each counts the files that show it.
  std::vector<RunFinding> faults;
};

/// Replays, minimizes, groups and files. What the home has triaged before adds nothing.
TriageResult run_triage(
    Store& store, const TriagePlan& plan,
    const std::function<void(std::size_t done, std::size_t total)>& show_progress = {});

}  // namespace hullwalk::farm
