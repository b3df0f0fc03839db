#include "campaign/fuzzer_lanes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "invariants/subject/reply_context.hpp"
#include "scene/words.hpp"

namespace hullwalk::farm {
namespace {

namespace fs = std::filesystem;
using Event = ChildProcess::Event;

constexpr Seconds kGlance{0.1};
constexpr Seconds kTimeToWindUp{3};
constexpr Seconds kSecondLook{5};

std::vector<std::string> fuzzer_arguments(const Fuzzer& fuzzer, const Home& home,
                                          const fs::path& artifacts, std::uint64_t seed) {
  const FuzzTarget& target = fuzzer.target;
  const ProcessLimits& limits = fuzzer.subject.limits;
  // What byte mutations make is mostly no scene to anything else.
  const fs::path grown = home.grown_corpus() / (fuzzer.mutates_bytes ? "bytes" : "") / target.name;
  fs::create_directories(grown);
  std::vector<std::string> arguments{
      (fuzzer.is_quick ? sibling_program(kQuickTarget) : target.program()).string(),
      // Seed 0 would mean a random one.
      fmt::format("-seed={}", 1 + seed % 0x7FFFFFFF),

      // The entropic schedule spends more than half of the time on its own books here.
      "-entropic=0", "-max_len=2048", "-print_final_stats=1", "-print_funcs=0",
      fmt::format("-timeout={}", std::ceil(limits.timeout.count())),
      fmt::format("-rss_limit_mb={}", limits.memory_mb),
      "-artifact_prefix=" + artifacts.string() + "/", "--notes=" + artifacts.string(), "--tally",
      "--keep-going", "--planner=" + target.planner, "--traits=" + target.more_traits};
  if (fuzzer.mutates_bytes) arguments.emplace_back("--bytes");
  if (const fs::path words = target.dictionary(); !words.empty())
    arguments.push_back("-dict=" + words.string());
  arguments.push_back(grown.string());
  if (const fs::path seeds = home.corpus() / target.name; fs::is_directory(seeds)) {
    arguments.push_back(seeds.string());
  }
  return arguments;
}

class FuzzerTurn {
 public:
  // Artifacts stay in the home until they are filed, so that a campaign that is killed loses none.
  FuzzerTurn(const Fuzzer& fuzzer, const Home& home, const Turn& turn)
      : fuzzer_(fuzzer),
        home_(home),
        turn_(turn),
        artifacts_(home.artifacts() / fmt::format("{}-{}-{:x}", fuzzer.target.name,
                                                  turn.worker.collector.run().id,
                                                  turn.next_seed())) {}

  struct Result {
    bool has_found = false;
    /// It died, and nothing that it left fails again.
    std::optional<Reproducer> unexplained;
  };

  Result run() {
    fs::create_directories(artifacts_);
    ChildProcess process(
        {.arguments = fuzzer_arguments(fuzzer_, home_, artifacts_, turn_.next_seed()),
         .outlives_stop = true,
         .folder = fuzzer_.target.folder});
    const bool ended_early = watch(process);
    const std::string ending = process.finish(kTimeToWindUp);
    const std::uint64_t runs = last_number_after(process.log(), "stat::number_of_executed_units:");
    turn_.report({.inputs = runs - std::min(runs, inputs_told_),
                  .coverage = last_number_after(process.log(), " cov:")});

    const std::vector<fs::path> files = files_under(artifacts_);
    std::string last_input;
    bool is_explained = false;
    for (const fs::path& file : files) {
      const bool is_note = file.has_extension() || file.filename().string().starts_with("wrong-");
      if (!is_note) last_input = read_bytes(file);
      is_explained = (examine(file) && !is_note) || is_explained;
    }
    fs::remove_all(artifacts_);
    // libFuzzer's timeout goes by the clock, so a pause sets it off. Its input has just passed.
    const bool was_paused = process.log().find("ERROR: libFuzzer: timeout") != std::string::npos;
    const bool never_started = inputs_told_ == 0 && process.may_have_failed_to_map_memory();
    if (!ended_early || is_explained || was_paused || never_started) return {has_found_, {}};
    const Breakdown crash{Breakdown::Kind::crash, ending, process.log()};
    return {has_found_, fuzzer_.target.unrepeated(last_input, failure_of(crash))};
  }

 private:
  /// Passes on what the target tells until the turn is over. True if it ended before that by
  /// itself.
  bool watch(ChildProcess& process) {
    std::string line;
    for (bool goes_on = true; goes_on && Clock::now() < turn_.end && !stop_requested();) {
      const Event event = process.next_line(line, kGlance);
      if (event == Event::ended) return true;
      Words words(event == Event::line ? std::string_view(line) : "");
      const std::string_view keyword = words.next();
      Tally done;
      if (keyword == "checked") {
        done.paths = words.count("paths");
        done.thorough_paths = words.count("paths");
        inputs_told_ += done.inputs = words.count("inputs");
        // A target that an earlier release built does not tell this.
        if (!words.at_end()) done.failed_paths = words.count("paths");
      } else if (keyword == "counted") {
        const std::string_view invariant = words.next();
        const std::uint64_t count = words.count("answers");
        turn_.worker.ledger.add(fuzzer_.target.tested(), invariant, words.take_rest(), count);
      } else if (keyword == "noted") {
        examine(artifacts_ / words.next());
        // It waits for this, or the job would take two cores.
        process.send("\n");
      }
      goes_on = turn_.report(done);
    }
    process.interrupt();
    return false;
  }

  bool examine(const fs::path& file) {
    bool fails = false;
    turn_.file([&] { fails = examine_artifact(turn_.worker, fuzzer_, file); });
    fs::remove(file);
    has_found_ = has_found_ || fails;
    return fails;
  }

  const Fuzzer& fuzzer_;
  const Home& home_;
  const Turn& turn_;
  fs::path artifacts_;
  std::uint64_t inputs_told_ = 0;
  bool has_found_ = false;
};

void fuzz(const Fuzzer& fuzzer, const Home& home, const Turn& turn) {
  const std::optional<Reproducer> death = FuzzerTurn(fuzzer, home, turn).run().unexplained;
  if (!death) return;
  if (fuzzer.is_quick) {
    // Without sanitizers a memory error strikes long after its input. With them it is named.
    Fuzzer sanitized = fuzzer;
    sanitized.is_quick = false;
    Turn second_look = turn;
    second_look.end = from_now(kSecondLook);
    if (FuzzerTurn(sanitized, home, second_look).run().has_found) return;
  }
  turn.file([&] { turn.worker.collector.file(*death); });
}

}  // namespace

Lane fuzzer_lane(const Fuzzer& fuzzer, const Home& home) {
  const FuzzTarget& target = fuzzer.target;
  const double weight = fuzzer.is_quick ? 4 : 1;
  const bool hunts_slowness =
      target.reward == Reward::work || target.reward == Reward::code_per_step;
  return {target.tested(), fuzzer.is_quick ? "quick-" + target.name : target.program_name(),
          target.planner.empty() || hunts_slowness ? 0.2 : weight, true,
          [fuzzer, home](const Turn& turn) { fuzz(fuzzer, home, turn); }};
}

}  // namespace hullwalk::farm
