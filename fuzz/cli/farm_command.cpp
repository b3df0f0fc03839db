#include <fmt/core.h>

#include <algorithm>
#include <random>
#include <thread>

#include "campaign/campaign.hpp"
#include "cli/json.hpp"
#include "cli/options.hpp"
#include "cli/terminal.hpp"

namespace hullwalk::farm {
namespace {

CampaignResult run_with_progress(Store& store, const CampaignPlan& plan) {
  ProgressLine line;
  return run_campaign(store, plan, [&](const Progress& progress) {
    const double seconds = progress.elapsed.count();
    const auto rate = static_cast<std::uint64_t>(static_cast<double>(progress.paths) / seconds);
    line.show(fmt::format("{:.0f} of {:g} s: {} ({} a second), {}, {} new", seconds,
                          plan.time.count(), counted(progress.paths, "path"), with_commas(rate),
                          counted(progress.faults, "finding"), progress.new_faults));
  });
}

void print_subjects(const CampaignResult& result) {
  std::vector<Tally> totals;
  for (const Tally& tally : result.run.tallies) {
    auto total = std::find_if(totals.begin(), totals.end(),
                              [&](const Tally& t) { return t.subject == tally.subject; });
    if (total == totals.end()) total = totals.insert(total, {tally.subject});
    total->inputs += tally.inputs;
    total->paths += tally.paths;
    total->thorough_paths += tally.thorough_paths;
  }
  std::vector<std::vector<std::string>> rows{
      {"SUBJECT", "INPUTS", "PATHS", "BY EVERY ORACLE", "FINDINGS"}};
  for (const Tally& total : totals) {
    const auto findings =
        std::count_if(result.faults.begin(), result.faults.end(), [&](const Met& met) {
          return met.finding.subject == total.subject ||
                 (total.subject == "parsers" && met.finding.subject.starts_with("fuzz-"));
        });
    rows.push_back({total.subject, with_commas(total.inputs), with_commas(total.paths),
                    with_commas(total.thorough_paths), std::to_string(findings)});
  }
  print_table(rows);
}

void print_summary(const Home& home, const CampaignResult& result, bool lenient) {
  // A long list of what is known and expected would bury the rest.
  constexpr std::size_t kKnownShown = 5;
  print_subjects(result);
  std::vector<Met> faults = result.faults;
  const auto rest = std::stable_partition(faults.begin(), faults.end(),
                                          [](const Met& met) { return is_red({met}, false); });
  std::stable_sort(rest, faults.end(),
                   [](const Met& a, const Met& b) { return a.count > b.count; });
  faults.resize(
      std::min(faults.size(), static_cast<std::size_t>(rest - faults.begin()) + kKnownShown));
  if (!faults.empty()) say("");
  print_faults(faults);
  if (faults.size() < result.faults.size()) {
    say(fmt::format("and {} more that are known", result.faults.size() - faults.size()));
  }
  const auto new_count =
      std::count_if(faults.begin(), faults.end(), [](const Met& met) { return met.is_new; });
  say(fmt::format("\n{} {} in {:.0f} s with seed {}: {}, {} new.",
                  result.was_interrupted ? "Stopped early. Checked" : "Checked",
                  counted(result.run.total(&Tally::paths), "path"), result.run.seconds,
                  result.run.seed, counted(result.faults.size(), "finding"), new_count));
  if (faults.empty()) return;
  if (is_red(result.faults, lenient) && new_count == 0)
    say("A fault of the engine fails every run until it is fixed.");
  say(fmt::format("Cases:    {}\nPictures: {}\nNext:     hullwalk show {}",
                  shown(home.regressions()), shown(home.pictures()),
                  faults.front().finding.signature));
}

}  // namespace

int farm_command(const CommonOptions& common, const FarmOptions& options) {
  const CampaignPlan plan{
      .subjects = common.subjects(),
      .with_parsers = !common.names_subjects(),
      .maps = {options.maps.begin(), options.maps.end()},
      .drivers = options.drivers,
      .time = Seconds(options.time),
      .paths = options.paths,
      .seed = options.seed.value_or(std::random_device()()),
      .jobs = options.jobs != 0 ? options.jobs : std::max(1U, std::thread::hardware_concurrency())};
  Store store(common.home());
  warn_of_unreadable_cases(store);
  const CampaignResult result = run_with_progress(store, plan);
  if (common.json) {
    Json json = json_of(result.run);
    json["interrupted"] = result.was_interrupted;
    json["findings"] = json_of(result.faults);
    print_json(json);
  } else {
    print_summary(store.home(), result, common.lenient);
  }
  return is_red(result.faults, common.lenient) ? kExitNewFailure : kExitNothingNew;
}

}  // namespace hullwalk::farm
