#include "cli/campaign_summary.hpp"

#include <fmt/format.h>
#include <algorithm>
#include "cli/terminal.hpp"
#include "report/check_table.hpp"
#include "triage/fuzz_target.hpp"

namespace hullwalk::farm {
namespace {

std::string in_short(std::uint64_t count) {
  if (count >= 10'000'000) return std::to_string(count / 1'000'000) + "M";
  return count >= 10'000 ? std::to_string(count / 1000) + "k" : std::to_string(count);
}

/// For a few subjects a row for each invariant, with the reasons. For more, a column for each
/// subject.
void print_checks(const std::vector<CheckSummary>& checks, std::size_t subjects) {
  constexpr std::size_t kFewSubjects = 2;
  std::vector<std::vector<std::string>> rows;
  if (subjects <= kFewSubjects) {
    rows.push_back({"SUBJECT", "INVARIANT", "JUDGED", "SKIPPED", "WHY"});
    for (const CheckSummary& check : checks) {
      if (check.judged + check.skipped == 0 && !check.is_promised) continue;
      rows.push_back({check.subject, check.invariant, with_commas(check.judged),
                      with_commas(check.skipped), check.why_skipped()});
    }
  } else {
    rows.push_back({"JUDGED/SKIPPED"});
    std::size_t row = 0;
    for (const CheckSummary& check : checks) {
      if (check.subject != rows.front().back()) {
        rows.front().push_back(check.subject);
        row = 0;
      }
      if (++row == rows.size()) rows.push_back({check.invariant});
      rows[row].push_back(check.judged + check.skipped == 0
                              ? "-"
                              : in_short(check.judged) + "/" + in_short(check.skipped));
    }
  }
  print_table(rows);
  say(subjects <= kFewSubjects ? "" : "The report says why answers were skipped.\n");
}

void print_subjects(const CampaignResult& result) {
  std::vector<std::vector<std::string>> rows{
      {"SUBJECT", "INPUTS", "PATHS", "BY EVERY ORACLE", "FINDINGS"}};
  for (const auto& entry : result.run.by_subject()) {
    const Tally& total = entry.second;
    const auto findings =
        std::count_if(result.faults.begin(), result.faults.end(), [&](const RunFinding& fault) {
          const FuzzTarget* target = find_fuzz_target(fault.finding.subject);
          return (target != nullptr ? target->tested() : fault.finding.subject) == total.subject;
        });
    rows.push_back({total.subject, with_commas(total.inputs), with_commas(total.paths),
                    with_commas(total.thorough_paths), std::to_string(findings)});
  }
  print_table(rows);
}

}  // namespace

void print_summary(const Home& home, const CampaignResult& result,
                   const std::map<std::string, std::string>& sweeps) {
  // A long list of what is known and expected would bury the rest.
  constexpr std::size_t kKnownShown = 5;
  std::set<std::string> subjects;
  for (const CheckTally& check : result.checks) subjects.insert(check.subject);
  print_checks(summarize(result.checks), subjects.size());
  print_subjects(result);
  if (!sweeps.empty()) say("");
  for (const auto& [subject, sentence] : sweeps) say(fmt::format("{}: {}", subject, sentence));
  std::vector<RunFinding> faults = result.faults;
  const auto rest = std::stable_partition(
      faults.begin(), faults.end(),
      [](const RunFinding& fault) { return fault.is_new || is_red(fault.finding); });
  std::stable_sort(rest, faults.end(),
                   [](const RunFinding& a, const RunFinding& b) { return a.count > b.count; });
  faults.resize(
      std::min(faults.size(), static_cast<std::size_t>(rest - faults.begin()) + kKnownShown));
  if (!faults.empty()) say("");
  print_faults(faults);
  if (faults.size() < result.faults.size()) {
    say(fmt::format("and {} more that are known", result.faults.size() - faults.size()));
  }
  const auto new_count = std::count_if(faults.begin(), faults.end(),
                                       [](const RunFinding& fault) { return fault.is_new; });
  say(fmt::format("\n{} {} in {:.0f} s with seed {}: {}, {} new.",
                  result.was_interrupted ? "Stopped early. Checked" : "Checked",
                  counted(result.run.total(&Tally::paths), "path"), result.run.seconds,
                  result.run.seed, counted(result.faults.size(), "finding"), new_count));
  if (const auto& first = result.first_failure) {
    say(fmt::format("{} met the first after {:.1f} s of CPU time and {}.", first->driver,
                    first->cpu_time.count(), counted(first->inputs, "input")));
  }
  if (faults.empty()) return;
  if (is_red(result.faults) && new_count == 0)
    say("A failure that no case excuses fails every run until it is fixed.");
  say(fmt::format("Cases:    {}\nPictures: {}\nNext:     hullwalk show {}",
                  shown(home.regressions()), shown(home.pictures()),
                  faults.front().finding.signature + home_option(home)));
}

}  // namespace hullwalk::farm
