#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "cli/command_line.hpp"
#include "cli/json.hpp"
#include "cli/terminal.hpp"
#include "drivers/match.hpp"
#include "drivers/rts_map.hpp"
#include "report/viewer.hpp"

#include "scene/scene_text.hpp"
#include "subjects/builtin.hpp"

namespace hullwalk::farm {
namespace {

struct MatchOptions {
  std::string map;
  std::string blocked;
  std::size_t size = 0;
  std::size_t units = 200;
  std::uint32_t ticks = 2000;
  std::uint64_t seed = 1;
  std::size_t threads = 1;
  std::string mode = "steering";
  std::uint32_t slip = SetUpCrowd().slip_after;
  bool reacts = false;
  bool has_teams = false;
  std::string save;
  std::string html;
};

Scene match_scene(const MatchOptions& options) {
  Random random(options.seed);
  // About as crowded as 1,600 units on 512 by 512.
  const auto roomy = static_cast<Coord>(std::clamp(12.8 * std::sqrt(options.units), 96.0, 4096.0));
  const Coord side = (options.size != 0 ? static_cast<Coord>(options.size) : roomy) * kCell;
  const Scene map = options.map.empty() ? make_rts_map(random, {side, side})
                                        : MapFile{options.map, options.blocked}.load();
  return make_match(random, map,
                    {options.units, options.ticks, options.mode == "bumping", options.slip,
                     options.reacts, options.has_teams});
}

void suggest_next(const Verdict& verdict, const std::filesystem::path& saved) {
  // One that busy units hem in is stuck, but breaks no invariant.
  say(fmt::format("Next: hullwalk {} {}", verdict.failures.empty() ? "view" : "minimize",
                  shell_quoted(std::filesystem::absolute(saved).string()) +
                      (verdict.failures.empty() ? "" : " --subject crowd")));
}

/// A failure needs the scene in a file, and so does the viewer's `cut` command.
bool needs_scene_file(const MatchOptions& options, const Verdict& verdict) {
  return !verdict.failures.empty() || verdict.stuck > 0 || !options.html.empty();
}

int match_command(const CommonOptions& common, const MatchOptions& options) {
  const Scene scene = match_scene(options);
  if (!options.save.empty()) write_atomically(options.save, to_text(scene));
  std::vector<double> tick_times;
  const Checker checker(start_in_process(
      *planner_for({&scene, 1}),
      {.threads = options.threads, .checks_determinism = false, .tick_times = &tick_times}));
  ProgressLine progress;
  std::uint64_t ticks = 0;
  std::uint64_t hash = 0;
  std::set<std::uint32_t> slipped;
  const Verdict verdict = checker.check(scene, CheckDepth::direct, [&](const Answer& answer) {
    if (stop_requested()) throw Interrupted();
    const auto* ticked = answer.as<TickReply>();
    if (ticked == nullptr) return;
    ticks += ticked->ticks;
    hash = ticked->hash;
    for (const UnitReport& report : ticked->reports) {
      if (report.state == UnitReport::State::slipping) slipped.insert(report.unit);
    }
    progress.show(fmt::format("tick {} of {}", ticks, options.ticks));
  });
  progress.clear();
  // The quiet ticks in which it settles would flatter the mean.
  tick_times.resize(std::clamp<std::size_t>(tick_times.size(), 1, std::max(options.ticks, 1U)));
  const double mean_ms = 1000 * std::reduce(tick_times.begin(), tick_times.end()) /
                         static_cast<double>(tick_times.size());
  const double worst_ms = 1000 * *std::max_element(tick_times.begin(), tick_times.end());

  const bool has_failed = !verdict.failures.empty() || verdict.stuck > 0;
  std::filesystem::path saved = options.save;

  if (saved.empty() && needs_scene_file(options, verdict)) {
    saved = common.home().state() / "matches" / fmt::format("{:016x}.scene", hash);
    write_atomically(saved, to_text(scene));
  }
  if (!options.html.empty()) {
    write_atomically(options.html,
                     viewer_page(scene, fmt::format("Match, seed {}", options.seed), saved));
  }
  if (common.json) {
    Json problems = Json::array();
    for (const Failure& failure : verdict.failures) problems.push_back(json_of(failure));
    print_json({{"hash", fmt::format("{:016x}", hash)},
                {"failures", verdict.failures.size()},
                {"stuck", verdict.stuck},
                {"units", options.units},
                {"ticks", options.ticks},
                {"settled_on_tick", ticks},
                {"slipped", slipped.size()},
                {"mean_tick_ms", mean_ms},
                {"worst_tick_ms", worst_ms},
                {"scene", saved.empty() ? "" : std::filesystem::absolute(saved).string()},
                {"problems", problems}});
  } else {
    for (const Failure& failure : verdict.failures) say(failure.invariant + ": " + failure.message);
    say(fmt::format(
        "{} for {}, settled on tick {}: {}, {} stuck, {} slipped past others. Hash {:016x}",
        counted(options.units, "unit"), counted(options.ticks, "tick"), ticks,
        counted(verdict.failures.size(), "failure"), verdict.stuck, slipped.size(), hash));
    say(fmt::format("The mean tick took {:.2f} ms of CPU time, and the worst {:.2f} ms.", mean_ms,
                    worst_ms));
    if (has_failed) suggest_next(verdict, saved);
  }
  return has_failed ? kExitNewFailure : kExitNothingNew;
}

}  // namespace

void add_match_command(CommandLine& line) {
  const auto [sub, options] =
      line.add("match", "Let eight AI players move a crowd, and check every tick",
               "After the ticks, the crowd plays on until it has settled.\n\nExample:\n"
               "  hullwalk match --units 400 --save match.scene --html match.html",
               match_command);
  CLI::Option* map = sub->add_option("--map", options.map,
                                     "Moving AI, PNG, PGM, Tiled or CSV (default: a generated one)")
                         ->type_name("FILE");
  sub->add_option("--blocked", options.blocked, kBlockedHelp)->type_name("WORDS")->needs(map);
  sub->add_option("--size", options.size, "Of the generated map (default: by the units)")
      ->type_name("CELLS")
      ->check(from_to(16, 4096))
      ->excludes(map);
  sub->add_option("--units", options.units, "Of all players together (default: 200)")
      ->type_name("N")
      ->check(from_to(0, kHighestUnit + 1));
  sub->add_option("--ticks", options.ticks, "Orders stop after three quarters (default: 2000)")
      ->type_name("N")
      ->check(from_to(0, kMostTicks));
  sub->add_option("--seed", options.seed, "Fixes the whole match (default: 1)")
      ->type_name("N")
      ->check(from_to(0, kHighestSeed));
  sub->add_option("--threads", options.threads, "It changes no result (default: 1)")
      ->type_name("N")
      ->check(from_to(1, 256));
  sub->add_option("--mode", options.mode, "steering (the default) or bumping")
      ->type_name("MODE")
      ->check(CLI::IsMember({"steering", "bumping"}).description(""));
  sub->add_option("--slip", options.slip,
                  "Ticks without progress until a unit slips; 0 for never (default: 200)")
      ->type_name("N")
      ->check(from_to(0, kMostTicks));
  sub->add_flag("--react", options.reacts,
                "The players watch the crowd: they click again, chase, retreat and lose units");
  sub->add_flag("--teams", options.has_teams,
                "Each player is a team, and uses ranges and, with --react, chases");
  sub->add_option("--save", options.save, "Write the match as a scene")->type_name("OUT");
  sub->add_option("--html", options.html, "Write a viewer of it")->type_name("OUT");
}

}  // namespace hullwalk::farm
