#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <utility>

#include <array>
#include "campaign/fleet.hpp"
#include "campaign/reporting.hpp"
#include "campaign/rule_hints.hpp"
#include "campaign/sweeps.hpp"
#include "cli/campaign_summary.hpp"
#include "cli/command_line.hpp"
#include "cli/json.hpp"
#include "cli/terminal.hpp"
#include "scene/words.hpp"

namespace hullwalk::farm {
namespace {

struct FarmOptions : RunSizeOptions {
  std::vector<std::string> drivers;
  std::string shard;
  std::string hosts;
  std::string remote_program;
  double shard_time = 300;
  std::uint64_t inputs = 0;
  double cpu_time = 0;
  std::optional<double> after_failure;
  bool bytes = false;

  std::string up_to = "4x4";
};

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

/// "I/N" with I from 1 to N. Schedulers that count from 0 may say 0 for N.
Shard shard_of(std::string text) {
  if (text.empty()) return {};
  const std::string given = text;
  std::replace(text.begin(), text.end(), '/', ' ');
  Words words(text);
  const std::uint64_t index = words.count("I");
  const std::uint64_t count = words.count("N");
  words.expect_end();
  if (words.failed() || count == 0 || index > count) {
    throw InputError("--shard must be I/N with I at most N, such as 2/8, not " + in_quotes(given));
  }
  return {index == 0 ? count : index, count, true};
}

WorldSize world_size_of(const std::string& given) {
  std::string text = lower_case(given);
  std::replace(text.begin(), text.end(), 'x', ' ');
  Words words(text);
  const std::uint64_t width = words.count("W");
  const std::uint64_t height = words.count("H");
  words.expect_end();
  const auto [shorter, longer] = std::minmax(width, height);
  if (words.failed() || shorter == 0 || longer > kLargestExhaustiveSize.longer)
    throw InputError("--up-to must be a size from 1x1 to 5x5, such as 4x3, not " +
                     in_quotes(given));
  return {static_cast<int>(longer), static_cast<int>(shorter)};
}

std::map<std::string, std::string> sweeps_of(const Store& store, const Run& run) {
  std::map<std::string, std::string> sweeps = describe_sweeps(store.sweeps());
  std::erase_if(sweeps, [&](const auto& entry) {
    return std::none_of(run.tallies.begin(), run.tallies.end(), [&](const Tally& tally) {
      return tally.subject == entry.first && tally.driver == "exhaustive";
    });
  });
  return sweeps;
}

/// A shard that is given no home gets one under the current one, seeded from it.
Home home_for(const CommonOptions& common, const Shard& shard) {
  if (!shard.is_given || !common.home_folder.empty()) return common.home();
  Home own{common.home().state() / "shards" / fmt::format("{}-of-{}", shard.index, shard.count)};
  seed_home(own, common.home());
  return own;
}

FleetResult run_on_hosts(Store& store, CampaignPlan plan, const CommonOptions& common,
                         const FarmOptions& options) {
  plan.jobs = common.jobs;
  const std::string program = options.remote_program.empty() ? sibling_program("hullwalk").string()
                                                             : options.remote_program;
  ProgressLine line;
  return run_fleet(store, {options.hosts, program, Seconds(options.shard_time), std::move(plan)},
                   [&](std::size_t merged, std::size_t shards) {
                     line.show(fmt::format("{} of {} merged", merged, counted(shards, "shard")));
                   });
}

Json json_of_hints(const std::map<std::string, RuleHint>& hints) {
  Json json = Json::array();
  for (const auto& [subject, hint] : hints)
    json.push_back({{"subject", subject}, {"traits", hint.traits}, {"text", hint.text}});
  return json;
}

int farm_command(const CommonOptions& common, const FarmOptions& options) {
  const Lineup lineup = common.lineup();
  const CampaignPlan plan{.subjects = lineup.subjects,
                          .plain_targets = lineup.plain_targets,
                          .with_parsers = lineup.with_our_targets,
                          .maps = common.maps(),
                          .drivers = options.drivers,
                          .time = Seconds(options.time),
                          .paths = options.paths,
                          .seed = options.seed.value_or(std::random_device()()),
                          .shard = shard_of(options.shard),
                          .jobs = common.job_count(),
                          .inputs = options.inputs,
                          .cpu_time = Seconds(options.cpu_time),
                          .after_failure = std::optional<Seconds>(options.after_failure),
                          .lenient = common.lenient,
                          .mutates_bytes = options.bytes,
                          .min_paths = options.min_paths,
                          .up_to = world_size_of(options.up_to)};
  Store store(home_for(common, plan.shard));
  warn_of_unreadable_cases(store);
  const FleetResult fleet = options.hosts.empty() ? FleetResult{run_with_progress(store, plan)}
                                                  : run_on_hosts(store, plan, common, options);
  const CampaignResult& result = fleet.campaign;
  const ReportFiles report = write_report(store);
  const std::map<std::string, std::string> sweeps = sweeps_of(store, result.run);
  const std::map<std::string, RuleHint> hints = rule_hints_of(plan, result);
  if (common.json) {
    Json shortfalls = Json::array();
    for (const Shortfall& shortfall : result.shortfalls) shortfalls.push_back(shortfall.text);
    Json json = json_of(result.run);
    json.update({{"checks", json_of(summarize(result.checks))},
                 {"shortfalls", shortfalls},
                 {"exhaustive", sweeps},
                 {"hints", json_of_hints(hints)},
                 {"unreadable", store.unreadable()}});
    json.update({{"interrupted", result.was_interrupted},
                 {"findings", json_of(result.faults)},
                 {"home", store.home().root.string()},
                 {"report", report.html.string()},
                 {"inputs", result.run.total(&Tally::inputs)},
                 {"cpu_seconds", result.cpu_time.count()}});
    if (const auto& first = result.first_failure) {
      json["first_failure"] = {{"signature", first->signature},
                               {"driver", first->driver},
                               {"cpu_seconds", first->cpu_time.count()},
                               {"inputs", first->inputs},
                               {"paths", first->paths}};
    }
    if (fleet.shards > 0)
      json.update({{"shards", fleet.shards}, {"missing_shards", fleet.missing_shards}});
    print_json(json);
  } else {
    print_summary(store.home(), result, sweeps);
    say("Report:   " + shown(report.html));
  }
  for (const auto& [subject, hint] : hints) {
    (common.json ? warn : say)(fmt::format("Hint for {}: {}", subject, hint.text));
  }
  if (result.was_interrupted && !files_under(store.home().artifacts()).empty()) {
    warn("libFuzzer left artifacts that are not filed yet. `hullwalk triage` files them.");
  }
  const bool lacks_shards = !fleet.missing_shards.empty() && !result.was_interrupted;
  if (lacks_shards) {
    warn(fmt::format("{}{} of {} did not come back from any host.", fleet.log,
                     fleet.missing_shards.size(), counted(fleet.shards, "shard")));
  }
  for (const Shortfall& shortfall : result.shortfalls)
    warn("The campaign shows too little: " + shortfall.text);
  return exit_code(is_red(result.faults),
                   lacks_shards || !result.shortfalls.empty() || !store.unreadable().empty());
}

void add_scale_out_options(CLI::App* sub, FarmOptions& options) {
  const std::string group = "More machines";
  CLI::Option* shard =
      sub->add_option("--shard", options.shard, "Run one part of a campaign, in a home of its own")
          ->type_name("I/N")
          ->group(group);
  CLI::Option* hosts =
      sub->add_option("--hosts", options.hosts, "Run shards on these ssh logins, one a line")
          ->type_name("FILE")
          ->excludes(shard)
          ->group(group);
  sub->add_option("--remote-program", options.remote_program,
                  "hullwalk on the hosts (default: as here)")
      ->type_name("PATH")
      ->needs(hosts)
      ->group(group);
  sub->add_option("--shard-time", options.shard_time, "The longest shard (default: 300)")
      ->type_name("SECONDS")
      ->check(from_to(0.1, 1e8))
      ->needs(hosts)
      ->group(group);
}

void add_measuring_options(CLI::App* sub, FarmOptions& options) {
  const std::array added{
      sub->add_option("--stop-after-failure", options.after_failure,
                      "Go on only this long once a failure is filed, and tell what it took")
          ->type_name("SECONDS")
          ->check(from_to(0, 1e8)),
      sub->add_option("--cpu-time", options.cpu_time,
                      "Stop early after this much, of all processes")
          ->type_name("SECONDS")
          ->check(from_to(0.001, 1e8)),
      sub->add_option("--inputs", options.inputs,
                      "Stop early after this many scenes and executions")
          ->type_name("N")
          ->check(from_to(1, 1e18)),
      sub->add_flag("--bytes", options.bytes, "Let libFuzzer mutate bytes in place of geometry")};
  for (CLI::Option* option : added) option->group("Measuring")->excludes("--hosts");
}

}  // namespace

void add_farm_command(CommandLine& line) {
  const auto [sub, options] =
      line.add("farm", "Run a campaign: generate, check, minimize and file failures",
               "Ctrl-C stops early and keeps what was found.\n\nExamples:\n"
               "  hullwalk farm --time 600 --map maps/arena.map\n"
               "  hullwalk farm --command 'python3 my_pathfinder.py'",
               farm_command);
  add_run_size_options(sub, options);
  line.add_jobs(sub);
  line.add_maps(sub);
  add_repeatable(sub, "--driver", options.drivers, "NAME",
                 "Only puzzles, gates, flanks, grids, polygons, ai-spam, skirmishes, drills, "
                 "manoeuvres, matches, battles, "
                 "maps, mutants, exhaustive, "
                 "uniform, libfuzzer, afl, fuzz-NAME or quick-NAME");
  sub->add_option("--up-to", options.up_to, "The largest world of `exhaustive` (default: 4x4)")
      ->type_name("WxH");
  line.add_lenient(sub);
  add_scale_out_options(sub, options);
  add_measuring_options(sub, options);
  line.add_subject_options(sub, "all");
}

}  // namespace hullwalk::farm
