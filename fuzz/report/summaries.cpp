// The report for machines and for CI pages.

#include <fmt/core.h>

#include <algorithm>

#include "report/markup.hpp"
#include "report/report.hpp"

namespace hullwalk::farm {
namespace {

/// Markdown renders a character reference as plain text, wherever it stands.
std::string markdown_text(std::string_view text) {
  std::string result;
  for (const char c : printable(text)) {
    const bool is_markup =
        std::string_view("\\`*_[]<>&|~!#@:$\n").find(c) != std::string_view::npos;
    result += is_markup ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return result;
}

std::string matrix_markdown(const std::vector<CellResult>& cells) {
  std::vector<std::vector<std::string>> rows = matrix_table(cells);
  rows.insert(rows.begin() + 1, std::vector<std::string>(rows.front().size(), "---"));
  std::string text = "\n### Build matrix\n\n";
  for (const std::vector<std::string>& row : rows) {
    for (const std::string& field : row) text += "| " + markdown_text(field) + " ";
    text += "|\n";
  }
  text += '\n';
  for (const std::string& note : matrix_notes(cells)) text += "- " + markdown_text(note) + "\n";
  return text;
}

std::string junit_cell(const CellResult& cell) {
  const std::string outcome =
      fmt::format(R"(<{} message="{}"/>)",
                  cell.status == CellStatus::skipped ? "skipped" : "failure", escaped(cell.reason));
  return fmt::format("  <testcase classname=\"matrix\" name=\"{}\">{}</testcase>\n",
                     escaped(cell.name), cell.status == CellStatus::passed ? "" : outcome);
}

std::string junit_case(const Entry& entry) {
  const Finding& finding = entry.finding;
  std::string outcome;
  if (entry.is_red) {
    outcome = fmt::format(R"(<failure type="{}" message="{}">{}</failure>)",
                          escaped(finding.invariant), escaped(finding.message),
                          escaped(entry.command + "\n\n" + entry.case_text + entry.log));
  } else if (finding.state != State::fixed) {
    outcome = fmt::format(R"(<skipped message="{}: {}"/>)", name_of(finding.state),
                          escaped(finding.message));
  }
  return fmt::format("  <testcase classname=\"{}\" name=\"{}\">{}</testcase>\n",
                     escaped(finding.subject.empty() ? "suite" : finding.subject),
                     escaped(finding.signature), outcome);
}

}  // namespace

std::size_t Report::count(State state) const {
  return static_cast<std::size_t>(
      std::count_if(entries.begin(), entries.end(),
                    [&](const Entry& entry) { return entry.finding.state == state; }));
}

std::uint64_t Report::paths() const {
  std::uint64_t sum = 0;
  for (const Run& run : runs) sum += run.total(&Tally::paths);
  return sum;
}

std::string to_junit(const Report& report) {
  std::string cases;
  std::size_t failures = 0;
  std::size_t skipped = 0;
  for (const Entry& entry : report.entries) {
    cases += junit_case(entry);
    failures += entry.is_red ? 1 : 0;
    skipped += !entry.is_red && entry.finding.state != State::fixed ? 1 : 0;
  }
  for (const CellResult& cell : report.cells) {
    cases += junit_cell(cell);
    if (cell.status != CellStatus::passed)
      ++(cell.status == CellStatus::skipped ? skipped : failures);
  }
  for (const std::string& problem : report.unreadable) {
    cases += fmt::format(
        "  <testcase classname=\"suite\" name=\"{0}\"><error message=\"{0}\"/></testcase>\n",
        escaped(problem));
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      "<testsuite name=\"hullwalk\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\">\n{}"
      "</testsuite>\n</testsuites>\n",
      report.entries.size() + report.cells.size() + report.unreadable.size(), failures,
      report.unreadable.size(), skipped, cases);
}

std::string to_markdown(const Report& report) {
  constexpr std::size_t kMostRows = 50;
  std::string text = fmt::format(
      "## Hullwalk\n\n**{} new, {} regressed**, {} flaky, {} known, {} fixed. {} checked in {}.\n",
      report.count(State::fresh), report.count(State::regressed), report.count(State::flaky),
      report.count(State::known), report.count(State::fixed), counted(report.paths(), "path"),
      counted(report.runs.size(), "run"));
  std::size_t rows = 0;
  for (const Entry& entry : report.entries) {
    const Finding& finding = entry.finding;
    if ((!entry.is_red && finding.state >= State::known) || ++rows > kMostRows) continue;
    if (rows == 1) text += "\n| State | Signature | Seen | Failure |\n|---|---|---:|---|\n";
    text += fmt::format("| {} | {} | {} | {} |\n", name_of(finding.state),
                        markdown_text(finding.signature), with_commas(finding.count),
                        markdown_text(finding.message));
  }
  if (rows > kMostRows) text += fmt::format("\nThe HTML report has {} more.\n", rows - kMostRows);
  if (!report.cells.empty()) text += matrix_markdown(report.cells);
  for (const std::string& problem : report.unreadable)
    text += "\nUnreadable: " + markdown_text(problem) + "\n";
  return text;
}

}  // namespace hullwalk::farm
