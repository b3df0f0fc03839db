#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/check_table.hpp"
#include "report/drawing.hpp"
#include "store/records.hpp"

namespace hullwalk::farm {

/// A finding as the report tells it.
struct Entry {
  Finding finding;
  /// It makes the exit code 1.
  bool is_red = false;
  std::vector<BisectionRecord> bisections{};
  // Only for those that are shown in full.
  std::optional<Panel> panel{};
  std::string case_text{};
  std::string log{};
  std::string command{};
  std::string acknowledging_command{};

  bool is_urgent() const { return is_red || finding.needs_a_look(); }
};

struct Report {
  /// The most urgent first.
  std::vector<Entry> entries;
  /// The oldest first.
  std::vector<Run> runs;
  std::vector<std::string> unreadable;
  /// The latest run of the build matrix.
  Run matrix_run{};
  std::vector<CellResult> cells{};
  /// Of each subject's latest campaign.
  std::vector<CheckSummary> checks{};
  std::vector<Shortfall> shortfalls{};
  /// By subject, how far the driver `exhaustive` has come.
  std::map<std::string, std::string> sweeps{};

  /// "failed", "not fully checked" or "passed", for the exit codes 1, 2 and 0.
  std::string verdict() const;
  /// A sentence for each thing that makes the exit code 2.
  std::vector<std::string> gaps() const;

  std::size_t count(State state) const;
  /// Checked in all runs.
  std::uint64_t paths() const;
};

/// One page that needs nothing else, not even a network.
std::string to_html(const Report& report);
/// One test for each case, of which the red ones fail, and one for each invariant of each subject.
std::string to_junit(const Report& report);
/// A short summary for a CI job's page.
std::string to_markdown(const Report& report);

/// A heading and a row for each cell, with each subject's hash and failures.
std::vector<std::vector<std::string>> matrix_table(const std::vector<CellResult>& cells);
/// Why cells did not pass, and where answers first differ.
std::vector<std::string> matrix_notes(const std::vector<CellResult>& cells);

}  // namespace hullwalk::farm
