#include "campaign/plain_lanes.hpp"

#include <fmt/format.h>

#include <cmath>
#include <functional>
#include <set>

#include "base/errors.hpp"
#include "platform/files.hpp"
#include "platform/interrupt.hpp"
#include "platform/machine.hpp"
#include "platform/scratch_folder.hpp"
#include "triage/fuzz_target.hpp"
#include "triage/grouping/signature.hpp"

namespace hullwalk::farm {
namespace {

namespace fs = std::filesystem;

// As much as all the scene drivers of a subject together.
constexpr double kPlainTargetWeight = 3;

struct FuzzerEnd {
  bool ended_early = false;
  bool never_started = false;
  std::string ending{};
  std::string log{};
};

/// One turn of a plain target. Artifacts stay in the home until they are filed, so that a campaign
/// that is killed loses none.
class PlainTurn {
 public:
  PlainTurn(const PlainTarget& target, const Home& home, const Turn& turn)
      : target_(target),
        turn_(turn),
        seeds_(home.corpus() / target.name),
        grown_(home.grown_corpus() / target.name),
        artifacts_(home.artifacts() / fmt::format("{}-{}-{:x}", target.name,
                                                  turn.worker.collector.run().id,
                                                  turn.next_seed())) {
    fs::create_directories(grown_);
    fs::create_directories(artifacts_);
  }

  void run_libfuzzer() {
    std::vector<std::string> words{
        fmt::format("-seed={}", seed()),
        "-print_final_stats=1",
        "-print_funcs=0",
        fmt::format("-timeout={}", std::ceil(target_.limits.timeout.count())),
        fmt::format("-rss_limit_mb={}", target_.limits.memory_mb),
        "-artifact_prefix=" + artifacts_.string() + "/",
        grown_.string()};
    if (fs::is_directory(seeds_)) words.push_back(seeds_.string());
    if (!target_.dictionary.empty()) words.push_back("-dict=" + target_.dictionary.string());
    const FuzzerEnd end = fuzz(target_.started_with(words));
    turn_.report({.inputs = last_number_after(end.log, "stat::number_of_executed_units:"),
                  .coverage = last_number_after(end.log, " cov:")});

    std::string last_input;
    bool is_explained = false;
    for (const fs::path& artifact : files_under(artifacts_)) {
      last_input = read_bytes(artifact);
      const bool fails = file(last_input);
      is_explained = is_explained || fails;
      // A grown input that has begun to crash would stop every later turn at once. Both files are
      // named by the hash of the bytes.
      const std::string name = artifact.filename().string();
      if (fails) fs::remove(grown_ / name.substr(name.rfind('-') + 1));
    }
    fs::remove_all(artifacts_);
    if (!end.ended_early || is_explained || end.never_started) return;
    const CrashReport report{crash_of(end.ending, end.log), end.log};
    // Its timeout goes by the clock, so a pause sets it off. The input has just passed.
    if (report.crash.is_timeout()) return;
    if (end.log.find("INFO: Seed:") == std::string::npos)
      throw InputError(fmt::format("the target `{}` did not start: {}", target_.command, end.log));
    turn_.file([&] { turn_.worker.crashes.file_unrepeated(target_, last_input, report); });
  }

  void run_afl() {
    const ScratchFolder inputs;
    // It refuses to start without an input that passes.
    for (const std::string& first : {std::string("\n"), std::string("0 0\n")})
      write_atomically(inputs.path() / digest(first), first);
    for (const fs::path& folder : {seeds_, grown_}) {
      for (const fs::path& input : files_under(folder))
        fs::copy_file(input, inputs.path() / digest(input.string()));
    }
    const auto file_crashes = [this] { file_new_afl_crashes(); };
    FuzzerEnd end = fuzz(afl_process(inputs.path(), true), file_crashes);
    if (end.ended_early && (end.log.find("No instrumentation") != std::string::npos ||
                            end.log.find("Fork server handshake") != std::string::npos))
      end = fuzz(afl_process(inputs.path(), false), file_crashes);
    std::uint64_t executions = 0;
    for (const fs::path& found : files_under(artifacts_)) {
      const std::string folder = found.parent_path().filename().string();
      const std::string name = found.filename().string();
      if (name == "plot_data") executions = executions_in(read_bytes(found));
      if (!name.starts_with("id:") || filed_.contains(found)) continue;
      const std::string bytes = read_bytes(found);
      if (folder != "queue") {
        file(bytes);
      } else if (name.find(",orig:") == std::string::npos) {
        write_atomically(grown_ / digest(bytes), bytes);
      }
    }
    fs::remove_all(artifacts_);
    turn_.report({.inputs = executions});
    if (end.ended_early && end.ending != "exit status 0")
      throw InputError(fmt::format("afl-fuzz cannot fuzz `{}`:\n{}", target_.command, end.log));
  }

 private:
  /// Seed 0 would mean a random one.
  std::uint64_t seed() const { return 1 + turn_.next_seed() % 0x7FFFFFFF; }

  ChildProcess::Options afl_process(const fs::path& inputs, bool is_guided) const {
    std::vector<std::string> words{
        "-i",
        inputs.string(),
        "-o",
        artifacts_.string(),
        "-s",
        std::to_string(seed()),
        "-m",
        "none",
        "-t",
        fmt::format("{}+", std::lround(1000 * std::min(target_.limits.timeout, Seconds(1)).count()))};
    if (!target_.dictionary.empty()) words.insert(words.end(), {"-x", target_.dictionary.string()});
    if (!is_guided) words.emplace_back("-n");
    // It has sanitizer options of its own, and checks for a machine that is tuned for it alone.
    return target_.process(
        "unset ASAN_OPTIONS UBSAN_OPTIONS MSAN_OPTIONS; export AFL_NO_UI=1 AFL_NO_AFFINITY=1 "
        "AFL_SKIP_CPUFREQ=1 AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1 "
        "AFL_CRASHING_SEEDS_AS_NEW_CRASH=1; "
        "exec afl-fuzz \"$@\" -- " +
            target_.command + " </dev/null 3>&1 1>&2",
        words);
  }

  /// The column total_execs of the last line.
  static std::uint64_t executions_in(const std::string& plot) {
    constexpr std::size_t kColumn = 11;
    const std::vector<std::string_view> lines = parts_of(plot, '\n');
    const std::vector<std::string_view> fields =
        parts_of(lines.size() > 1 ? lines[lines.size() - 2] : "", ',');
    return fields.size() > kColumn ? Words(fields[kColumn]).count("executions") : 0;
  }

  /// AFL goes on after a crash, so its crashes are filed while it runs. A file that is still empty
  /// has not been written yet.
  void file_new_afl_crashes() {
    // Without instrumentation, it makes no folder for the instance.
    for (const char* folder : {"default/crashes", "crashes"}) {
      for (const fs::path& crash : files_under(artifacts_ / folder)) {
        if (crash.filename().string().starts_with("id:") && !fs::is_empty(crash) &&
            filed_.insert(crash).second) {
          file(read_bytes(crash));
          return;
        }
      }
    }
  }

  FuzzerEnd fuzz(
      ChildProcess::Options options, const std::function<void()>& on_look = [] {}) const {
    constexpr Seconds kLook{0.1};
    constexpr Seconds kTimeToStop{3};
    options.outlives_stop = true;
    ChildProcess process(std::move(options));
    FuzzerEnd end;
    for (std::string line;
         !end.ended_early && Clock::now() < turn_.end && !stop_requested() && turn_.report({});) {
      end.ended_early = process.next_line(line, kLook) == ChildProcess::Event::ended;
      on_look();
    }
    if (!end.ended_early) process.interrupt();
    end.ending = process.finish(kTimeToStop);
    end.log = process.log();
    end.never_started = process.may_have_failed_to_map_memory();
    return end;
  }

  bool file(const std::string& bytes) const {
    bool fails = false;
    turn_.file([&] { fails = !turn_.worker.crashes.file_input(target_, bytes).empty(); });
    return fails;
  }

  const PlainTarget& target_;
  const Turn& turn_;
  fs::path seeds_;
  fs::path grown_;
  fs::path artifacts_;
  std::set<fs::path> filed_;
};

}  // namespace

std::optional<Lane> plain_lane(const PlainTarget& target, const Home& home) {
  if (!target.is_libfuzzer && !is_present("afl-fuzz")) return std::nullopt;
  const auto take_turn = [target, home](const Turn& turn) {
    PlainTurn fuzzing(target, home, turn);
    target.is_libfuzzer ? fuzzing.run_libfuzzer() : fuzzing.run_afl();
  };
  return Lane{target.name, target.is_libfuzzer ? "libfuzzer" : "afl", kPlainTargetWeight, true,
              take_turn};
}

}  // namespace hullwalk::farm
