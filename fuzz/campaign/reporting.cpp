#include "campaign/reporting.hpp"

#include <algorithm>
#include <utility>

#include "campaign/cases.hpp"
#include "campaign/sweeps.hpp"
#include "campaign/verdict.hpp"
#include "platform/process/child_process.hpp"
#include "report/plain_text.hpp"
#include "report/report.hpp"
#include "store/shards.hpp"

namespace hullwalk::farm {
namespace {

// The rest get a row each, so that the page opens at once however large the suite is.
constexpr std::size_t kMostShownInFull = 200;

std::string excerpt(const std::string& text) {
  constexpr std::size_t kLongest = 8000;
  return text.size() <= kLongest ? text
                                 : text.substr(0, kLongest) + "\n[`hullwalk show` prints the rest]";
}

/// Of each subject's latest campaign, which may have been run in shards.
void add_checks(const Store& store, Report& report) {
  std::vector<std::vector<Run>> campaigns = group_shards(store.runs());
  std::reverse(campaigns.begin(), campaigns.end());
  std::set<std::string> told;
  std::vector<CheckTally> checks;
  for (const std::vector<Run>& shards : campaigns) {
    if (shards.front().command != "farm") continue;
    // The empty name stands for the campaign as a whole.
    std::set<std::string> subjects{""};
    for (const Run& run : shards) {
      for (const Tally& tally : run.tallies) subjects.insert(tally.subject);
    }
    std::erase_if(subjects,
                  [&](const std::string& subject) { return !told.insert(subject).second; });
    const auto take = [&](const auto& rows, auto& into) {
      std::copy_if(rows.begin(), rows.end(), std::back_inserter(into),
                   [&](const auto& row) { return subjects.contains(row.subject); });
    };
    for (const Run& run : subjects.empty() ? std::vector<Run>() : shards) {
      take(store.checks(run), checks);
      take(store.shortfalls(run), report.shortfalls);
    }
  }
  report.checks = summarize(checks);
  report.sweeps = describe_sweeps(store.sweeps());
}

void add_details(const Store& store, Entry& entry) {
  const std::string& signature = entry.finding.signature;
  const CaseFile file = CaseFile::load(entry.finding.file);
  entry.panel = finding_panel(store, signature, file);
  if (!entry.finding.lacks_input)
    entry.case_text = excerpt(file.raw_input ? as_text_or_hex(*file.raw_input) : file.body);
  entry.log = excerpt(entry.finding.lacks_input ? file.origin.value_or(Origin{}).trace
                                                : store.details(signature).log);

  entry.command = reproduction_command(store, entry.finding, file);
  entry.acknowledging_command =
      command_in(store.home(), "mark " + shell_quoted(signature) + " --ack");
}

}  // namespace

ReportFiles write_report(const Store& store, std::filesystem::path folder) {
  Report report{{}, store.whole_runs(), store.unreadable()};
  const auto matrix_run = std::find_if(
      report.runs.rbegin(), report.runs.rend(),
      [&](const Run& run) { return run.command == "matrix" && !store.cells(run).empty(); });
  if (matrix_run != report.runs.rend()) {
    report.matrix_run = *matrix_run;
    report.cells = store.cells(*matrix_run);
  }
  add_checks(store, report);
  for (Finding& finding : store.findings()) {
    const bool red = is_red(finding);
    report.entries.push_back({as_last_replayed(std::move(finding)), red});
  }
  const auto rank = [](const Entry& entry) {
    const std::string& severity = entry.finding.severity;
    const bool is_urgent = entry.is_urgent();
    return std::tuple(!entry.is_red, !is_urgent, is_urgent && severity != "high",
                      is_urgent && severity != "medium");
  };
  std::stable_sort(report.entries.begin(), report.entries.end(),
                   [&](const Entry& a, const Entry& b) { return rank(a) < rank(b); });
  for (std::size_t i = 0; i < std::min(report.entries.size(), kMostShownInFull); ++i) {
    if (report.entries[i].finding.state != State::fixed) add_details(store, report.entries[i]);
  }
  for (Entry& entry : report.entries) entry.bisections = store.bisections(entry.finding.signature);
  folder = folder.empty() ? store.home().report() : std::filesystem::absolute(folder);
  ReportFiles files{folder / "index.html", folder / "junit.xml", folder / "summary.md"};
  write_atomically(files.html, to_html(report));
  write_atomically(files.junit, to_junit(report));
  write_atomically(files.markdown, to_markdown(report));
  return files;
}

}  // namespace hullwalk::farm
