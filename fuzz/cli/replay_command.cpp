#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "campaign/reporting.hpp"
#include "campaign/suite_replay.hpp"
#include "campaign/verdict.hpp"
#include "cli/command_line.hpp"
#include "cli/json.hpp"
#include "cli/terminal.hpp"

namespace hullwalk::farm {
namespace {

struct ReplayOptions {
  std::vector<std::string> cases;
  bool update = false;
};

std::vector<Finding> chosen_cases(const Store& store, const std::vector<std::string>& names) {
  if (names.empty()) return store.cases();
  std::vector<Finding> chosen;
  chosen.reserve(names.size());
  for (const std::string& name : names) chosen.push_back(store.find(name));
  return chosen;
}

/// Replays, and records the run.
std::vector<CaseReplay> replay_all(Store& store, const CommonOptions& common,
                                   const ReplayOptions& options) {
  const Replayer replayer(common.lineup());
  const std::vector<Finding> cases = chosen_cases(store, options.cases);
  Run run = Run::begin("replay", store.home().root);
  run.is_lenient = common.lenient;
  const auto start = Clock::now();
  ProgressLine progress;
  std::vector<CaseReplay> all =
      replay_cases(store, run, replayer, cases,
                   {.is_narrowed = common.names_subjects(),
                    .is_lenient = common.lenient,
                    .updates_cases = options.update,
                    .show_progress = [&](std::size_t done) {
                      progress.show(fmt::format("{} of {}", done, counted(cases.size(), "case")));
                    }});
  std::map<std::string, Store::Sighting> sightings;
  std::map<std::string, std::uint64_t> paths;
  for (const CaseReplay& replay : all) {
    if (replay.sighting) sightings[replay.signature] = {*replay.sighting};
    for (const Replayed& replayed : replay.results) paths[replayed.subject] += replayed.paths;
  }
  for (const auto& [subject, count] : paths) run.tallies.push_back({subject, "replay", 0, count});
  run.seconds = Seconds(Clock::now() - start).count();
  store.save_run(run);
  store.save_sightings(run, sightings);
  return all;
}

/// Of the cases that have just failed, the red ones.
std::vector<Finding> red_among(const Store& store, const std::vector<CaseReplay>& all) {
  std::vector<Finding> red = store.cases();
  std::erase_if(red, [&](const Finding& finding) {
    return !is_red(finding) || std::none_of(all.begin(), all.end(), [&](const CaseReplay& one) {
      return one.signature == finding.signature && one.has_failed();
    });
  });
  return red;
}

std::size_t count(const std::vector<CaseReplay>& all, ReplayResult result) {
  std::size_t total = 0;
  for (const CaseReplay& one : all) {
    for (const Replayed& replayed : one.results) total += replayed.result == result ? 1 : 0;
  }
  return total;
}

void print_as_json(const std::vector<CaseReplay>& all, const std::vector<std::string>& unreadable,
                   const ReportFiles& report) {
  Json rows = Json::array();
  Json unchecked = Json::array();
  for (const CaseReplay& one : all) {
    if (!one.why_not_checked.empty())
      unchecked.push_back({{"case", one.signature}, {"reason", one.why_not_checked}});
    for (const Replayed& replayed : one.results) {
      Json failures = Json::array();
      for (const Failure& failure : replayed.failures) failures.push_back(json_of(failure));
      rows.push_back({{"case", one.signature},
                      {"subject", replayed.subject},
                      {"result", name_of(replayed.result)},
                      {"reason_skipped",
                       replayed.result == ReplayResult::skipped ? replayed.reason_skipped : ""},
                      {"failures", failures},
                      {"stopped_failing", replayed.healed},
                      {"updated", one.was_updated}});
    }
  }
  print_json({{"cases", all.size()},
              {"passed", count(all, ReplayResult::passed)},
              {"known", count(all, ReplayResult::known)},
              {"stopped_failing", count(all, ReplayResult::stopped_failing)},
              {"failures", count(all, ReplayResult::failed)},
              {"skipped", count(all, ReplayResult::skipped)},
              {"not_checked", unchecked},
              {"unreadable", unreadable},
              {"report", report.html.string()},
              {"results", rows}});
}

void print_as_text(const std::vector<CaseReplay>& all, const std::vector<Finding>& red,
                   bool updating, const Home& home) {
  std::size_t unchecked = 0;
  for (const Finding& finding : red) {
    if (finding.replay.result != ReplayRecord::Result::failed)
      say(finding.signature +
          (finding.state == State::fresh
               ? ": it still fails, though the case that it was filed under is fixed"
               : ": it had stopped failing, and fails again"));
  }
  for (const CaseReplay& one : all) {
    if (!one.why_not_checked.empty()) {
      say(one.signature + ": not checked: " + one.why_not_checked);
      ++unchecked;
    }
    for (const Replayed& replayed : one.results) {
      for (const std::string& remark : replayed.remarks()) say(one.signature + ": " + remark);
    }
    if (one.was_updated) say(one.signature + ": updated");
  }
  say(fmt::format("{}, by subject: {} passed, {} known, {} stopped failing, {} failed, {} skipped.",
                  counted(all.size(), "case"), count(all, ReplayResult::passed),
                  count(all, ReplayResult::known), count(all, ReplayResult::stopped_failing),
                  count(all, ReplayResult::failed), count(all, ReplayResult::skipped)));
  if (unchecked > 0) say(counted(unchecked, "case") + " not checked.");
  if (!updating && count(all, ReplayResult::stopped_failing) > 0)
    say("`hullwalk replay --update" + home_option(home) + "` writes this into the cases.");
}

int replay_command(const CommonOptions& common, const ReplayOptions& options) {
  // A mistyped home has no cases, and would pass.
  if (!std::filesystem::exists(common.home().root))
    throw InputError(common.home_folder + ": no such home");
  Store store(common.home());
  const std::vector<std::string> unreadable =
      options.cases.empty() ? store.unreadable() : std::vector<std::string>();
  const std::vector<CaseReplay> all = replay_all(store, common, options);
  const std::vector<Finding> red = red_among(store, all);
  const ReportFiles report = write_report(store);
  if (common.json) {
    print_as_json(all, unreadable, report);
  } else {
    print_as_text(all, red, options.update, store.home());
  }
  for (const std::string& problem : unreadable) warn("not checked: " + problem);
  const auto is_a_gap = [](const CaseReplay& one) {
    return one.record.result == ReplayRecord::Result::not_checked;
  };
  return exit_code(!red.empty(),
                   !unreadable.empty() || std::any_of(all.begin(), all.end(), is_a_gap));
}

}  // namespace

void add_replay_command(CommandLine& line) {
  const auto [sub, options] = line.add(
      "replay", "Run the suite's cases again",
      "Exits 1 on a failure that its case does not list as known, and 2 if a case was not checked.",
      replay_command);
  sub->add_option("CASE", options.cases,
                  "A signature, a part of one, or a case file (default: all)")
      ->type_name("");
  sub->add_flag("--update", options.update, "Rewrite each case's known failures and state");
  line.add_lenient(sub);
  line.add_subject_options(sub, "all");
}

}  // namespace hullwalk::farm
