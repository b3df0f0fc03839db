#include "campaign/shortfalls.hpp"

#include <fmt/format.h>
#include <map>
#include "report/check_table.hpp"
#include "report/plain_text.hpp"

namespace hullwalk::farm {
namespace {

constexpr std::uint64_t kQueriesPerCleanOne = 10;
// A minute, less what a campaign of that length spends outside its lanes.
constexpr double kSecondsToReachAPromise = 57;

std::string worst_known(const CampaignResult& result, const std::string& subject) {
  const RunFinding* worst = nullptr;
  for (const RunFinding& fault : result.faults) {
    if (fault.finding.subject == subject && (worst == nullptr || fault.count > worst->count))
      worst = &fault;
  }
  return worst == nullptr ? "" : "; fix " + worst->finding.signature + " first";
}

/// Empty if the target was fuzzed, or the user has chosen other drivers.
std::string shortfall_of(const PlainTarget& target, const CampaignResult& result,
                         const CampaignPlan& plan) {
  // libFuzzer stops at each crash, and then spends its time on starting again.
  constexpr std::uint64_t kInputsPerCrash = 100;
  const std::map<std::string, Tally> totals = result.run.by_subject();
  if (!totals.contains(target.name))
    return plan.drivers.empty()
               ? target.name + " was not fuzzed, since that takes afl-fuzz; install afl++"
               : "";
  std::uint64_t crashes = 0;
  for (const RunFinding& fault : result.faults)
    crashes += fault.finding.subject == target.name ? fault.count : 0;
  const std::uint64_t inputs = totals.at(target.name).inputs;
  if (inputs >= kInputsPerCrash * crashes) return {};
  return fmt::format("{} crashed {} in only {}{}", target.name, counted(crashes, "time"),
                     counted(inputs, "input"), worst_known(result, target.name));
}

}  // namespace

std::vector<Shortfall> shortfalls_of(const CampaignResult& result, const CampaignPlan& plan) {
  std::vector<Shortfall> shortfalls;
  const std::uint64_t paths = result.run.total(&Tally::paths);
  if (paths < plan.min_paths) {
    shortfalls.push_back({"", fmt::format("it checked {}, and --min-paths is {}",
                                          counted(paths, "path"), with_commas(plan.min_paths))});
  } else if (paths + result.run.total(&Tally::inputs) == 0 && !result.was_interrupted) {
    shortfalls.push_back({"", "it ended before it had checked anything; give it more --time"});
  }
  for (const PlainTarget& target : plan.plain_targets) {
    if (std::string text = shortfall_of(target, result, plan); !text.empty())
      shortfalls.push_back({target.name, std::move(text)});
  }
  const std::map<std::string, Tally> totals = result.run.by_subject();
  for (const auto& [subject, total] : totals) {
    const std::uint64_t clean = total.paths - total.failed_paths;
    const std::uint64_t asked = total.paths + total.lost_paths;
    if (kQueriesPerCleanOne * clean >= asked) continue;
    shortfalls.push_back(
        {subject,
         fmt::format(
             "only {} of the {} queries to {} got past known failures, which is under a tenth{}",
             with_commas(clean), with_commas(asked), subject, worst_known(result, subject))});
  }
  for (const CheckSummary& check : summarize(result.checks)) {
    const auto total = totals.find(check.subject);
    // The user may have chosen drivers that never ask such a question.
    const bool is_out_of_scope = check.skipped == 0 && !plan.drivers.empty();
    if (!check.is_promised || check.judged > 0 || is_out_of_scope || total == totals.end() ||
        total->second.seconds < kSecondsToReachAPromise)
      continue;
    shortfalls.push_back(
        {check.subject,
         fmt::format("{} promises {}, and in {:.0f} s no answer reached it ({})", check.subject,
                     check.invariant, total->second.seconds, check.why_skipped())});
  }
  return shortfalls;
}

}  // namespace hullwalk::farm
