#include "campaign/fuzzer_lanes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "campaign/examination.hpp"
#include "oracles/breakdown.hpp"
#include "scene/words.hpp"
#include "subjects/tool.hpp"

namespace hullwalk::farm {
namespace {

namespace fs = std::filesystem;
using Event = ChildProcess::Event;

constexpr Seconds kGlance{0.1};
constexpr Seconds kTimeToWindUp{3};

std::vector<std::string> fuzzer_arguments(const FuzzTarget& target, const Home& home,
                                          const ProcessLimits& limits, const fs::path& artifacts,
                                          std::uint64_t seed) {
  const fs::path grown = home.grown_corpus() / target.name;
  fs::create_directories(grown);
  std::vector<std::string> arguments{
      target.program().string(),
      // Seed 0 would mean a random one.
      fmt::format("-seed={}", 1 + seed % 0x7FFFFFFF),

      // The entropic schedule spends more than half of the time on its own books here.
      "-entropic=0", "-max_len=2048", "-print_final_stats=1",
      fmt::format("-timeout={}", std::ceil(limits.timeout.count())),
      fmt::format("-rss_limit_mb={}", limits.memory_mb),
      "-artifact_prefix=" + artifacts.string() + "/", "--notes=" + artifacts.string(), "--tally",
      grown.string()};
  if (const fs::path seeds = home.corpus() / target.name; fs::is_directory(seeds)) {
    arguments.push_back(seeds.string());
  }
  return arguments;
}

/// Passes on the target's counts until the turn is over. True if it ended before that by itself.
bool watch(ChildProcess& fuzzer, const Turn& turn) {
  std::string line;
  for (bool goes_on = true; goes_on && Clock::now() < turn.end && !stop_requested();) {
    const Event event = fuzzer.next_line(line, kGlance);
    if (event == Event::ended) return true;
    Words words(event == Event::line ? std::string_view(line) : "");
    goes_on = turn.report(words.next() == "checked" ? Tally{.paths = words.count("paths"),
                                                            .thorough_paths = words.count("paths")}
                                                    : Tally{});
  }
  fuzzer.interrupt();
  return false;
}

void fuzz(const FuzzTarget& target, const Home& home, const ProcessLimits& limits,
          const Turn& turn) {
  // Artifacts stay in the home until they are filed, so that a campaign that is killed loses none.
  const fs::path artifacts =
      home.artifacts() /
      fmt::format("{}-{}-{:x}", target.name, turn.bench.intake.run().id, turn.next_seed());
  fs::create_directories(artifacts);
  ChildProcess fuzzer(
      {.arguments = fuzzer_arguments(target, home, limits, artifacts, turn.next_seed()),
       .outlives_stop = true});
  const bool ended_early = watch(fuzzer, turn);
  const std::string ending = fuzzer.finish(kTimeToWindUp);
  turn.report({.inputs = last_number_after(fuzzer.log(), "stat::number_of_executed_units:"),
               .coverage = last_number_after(fuzzer.log(), " cov:")});

  const std::vector<fs::path> files = files_under(artifacts);
  bool is_explained = false;
  for (const fs::path& file : files) {
    const bool failed = examine_artifact(turn.bench, target, file, limits);
    is_explained = is_explained || (failed && file.extension() != ".scene");
  }
  if (ended_early && !is_explained) {
    // It died, and nothing that it left fails again. That is a finding all the same.
    const Answer crash{.reply = Reply::crash, .text = ending, .log = fuzzer.log()};
    const auto left = std::find_if(files.begin(), files.end(),
                                   [](const fs::path& file) { return !file.has_extension(); });
    const std::string input = left == files.end() ? "" : read_bytes(*left);
    turn.bench.intake.file({.subject = target.program_name(),
                            .exhibit = {{}, *check_breakdown(crash)},
                            .original = input,
                            .raw_input = input,
                            .is_flaky = true});
  }
  fs::remove_all(artifacts);
}

}  // namespace

Lane fuzzer_lane(const FuzzTarget& target, const Home& home, const ProcessLimits& limits) {
  const bool is_parser = target.planner.empty();
  return {is_parser ? "parsers" : target.planner, target.program_name(), is_parser ? 0.2 : 1, true,
          [&target, home, limits](const Turn& turn) { fuzz(target, home, limits, turn); }};
}

}  // namespace hullwalk::farm
