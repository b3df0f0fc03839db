// The report as a short summary for a CI job's page.

#include <fmt/format.h>

#include <utility>
#include "report/plain_text.hpp"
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

std::string checks_markdown(const Report& report) {
  std::string text;
  for (const auto& [subject, sentence] : report.sweeps)
    text += fmt::format("- {}: {}\n", markdown_text(subject), markdown_text(sentence));
  std::string subject;
  for (const CheckSummary& check : report.checks) {
    if (std::exchange(subject, check.subject) != check.subject) {
      text += fmt::format(
          "{}\n<details><summary>{}</summary>\n\n| Invariant | Judged | Skipped | Why "
          "|\n|---|---:|---:|---|\n",
          &check == report.checks.data() ? "" : "\n</details>\n", markdown_text(subject));
    }
    text += fmt::format("| {} | {} | {} | {} |\n", markdown_text(check.invariant),
                        with_commas(check.judged), with_commas(check.skipped),
                        markdown_text(check.why_skipped()));
  }
  return report.checks.empty() ? "" : "\n### What was checked\n\n" + text + "\n</details>\n";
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

}  // namespace

std::string to_markdown(const Report& report) {
  constexpr std::size_t kMostRows = 50;
  std::string text = fmt::format(
      "## Hullwalk: {}\n\n**{} new, {} regressed**, {} flaky, {} known, {} fixed. {} checked in "
      "{}.\n",
      report.verdict(), report.count(State::fresh), report.count(State::regressed),
      report.count(State::flaky), report.count(State::known), report.count(State::fixed),
      counted(report.paths(), "path"), counted(report.runs.size(), "run"));
  std::size_t rows = 0;
  for (const Entry& entry : report.entries) {
    const Finding& finding = entry.finding;
    if ((!entry.is_urgent() && finding.state >= State::known) || ++rows > kMostRows) continue;
    if (rows == 1) text += "\n| State | Signature | Seen | Failure |\n|---|---|---:|---|\n";
    text += fmt::format(
        "| {} | {} | {} | {} |\n",
        std::string(name_of(finding.state)) +
            (finding.needs_a_look() && finding.state >= State::flaky ? ", needs a look" : ""),
        markdown_text(finding.signature), with_commas(finding.count),
        markdown_text(finding.message));
  }
  if (rows > kMostRows) text += fmt::format("\nThe HTML report has {} more.\n", rows - kMostRows);
  for (const std::string& gap : report.gaps()) text += "\n**" + markdown_text(gap) + "**\n";
  if (!report.cells.empty()) text += matrix_markdown(report.cells);
  return text + checks_markdown(report);
}

}  // namespace hullwalk::farm
