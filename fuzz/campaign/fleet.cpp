#include "campaign/fleet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "campaign/cases.hpp"
#include "campaign/host_list.hpp"
#include "campaign/shortfalls.hpp"
#include "campaign/suite_snapshot.hpp"
#include "platform/process/tool.hpp"
#include "platform/scratch_folder.hpp"
#include "scene/files/moving_ai.hpp"
#include "scene/words.hpp"
#include "store/merge.hpp"

namespace hullwalk::farm {
namespace {

namespace fs = std::filesystem;

// For copying, minimizing and a slow start. A host that is silent for longer counts as dead.
constexpr Seconds kShardAllowance{120};
// Even a short campaign is cut up, so that a dead host costs only a part of its share.
constexpr double kLeastRounds = 4;
constexpr Seconds kShortestShard{2};

class Fleet {
 public:
  Fleet(Store& store, const FleetPlan& plan)
      : store_(store),
        plan_(plan),
        hosts_(parse_hosts(TextLines::open(plan.hosts_file))),
        folder_(store.home().state()) {
    const Seconds time = plan.campaign.time;
    const double rounds =
        std::max({std::ceil(time / plan.shard_time),
                  std::min(kLeastRounds, std::floor(time / kShortestShard)), 1.0});
    shard_time_ = time / rounds;
    shards_ = static_cast<std::size_t>(rounds) * hosts_.size();
    for (std::size_t shard = 1; shard <= shards_; ++shard) missing_.insert(shard);
  }

  FleetResult run(const std::function<void(std::size_t, std::size_t)>& show_progress) {
    const SuiteSnapshot before(store_);
    std::set<std::string> old_runs;
    for (const Run& run : store_.runs()) old_runs.insert(run.id);
    Run total = Run::begin("farm", store_.home().root);
    pack();

    ChildProcess parallel({.arguments = parallel_command(), .outlives_stop = true});
    std::string line;
    while (!stop_requested() &&
           parallel.next_line(line, Seconds(0.2)) != ChildProcess::Event::ended) {
      merge_arrivals();
      if (show_progress) show_progress(shards_ - missing_.size(), shards_);
    }
    parallel.interrupt();
    parallel.finish(Seconds(5));
    merge_arrivals();

    total.seed = std::to_string(plan_.campaign.seed);
    total.seconds = static_cast<double>(milliseconds_now() - total.started) / 1000;
    CampaignResult result{total, before.faults_since(store_), stop_requested()};
    Run last = total;
    for (const Run& run : store_.runs()) {
      if (old_runs.contains(run.id)) continue;
      last = run;
      result.run.tallies.insert(result.run.tallies.end(), run.tallies.begin(), run.tallies.end());
      const std::vector<CheckTally> checks = store_.checks(run);
      result.checks.insert(result.checks.end(), checks.begin(), checks.end());
    }
    if (!is_red(result.faults)) result.shortfalls = shortfalls_of(result, plan_.campaign);
    if (last.id != total.id) store_.save_shortfalls(last, result.shortfalls);
    return {result, shards_, {missing_.begin(), missing_.end()}, parallel.log()};
  }

 private:
  /// One archive holds all that a shard needs but the program, so hosts need share no disk.
  void pack() const {
    require_tool({"parallel", "--version"});
    const fs::path job = folder_.path() / "job";
    seed_home({job / "home"}, store_.home());
    std::string maps;
    for (std::size_t i = 0; i < plan_.campaign.maps.size(); ++i) {
      // In the one format that needs no other file and no --blocked.
      const MapFile& map = plan_.campaign.maps[i];
      const fs::path copy =
          (fs::path("maps") / std::to_string(i) / map.path.filename()).replace_extension(".map");
      write_atomically(job / copy, to_moving_ai(map.load()));
      maps += " --map \"$job\"/" + shell_quoted(copy.string());
    }
    // An outside subject's command may name files relative to here, if the host has them too.
    write_atomically(job / "run",
                     fmt::format(R"(job=$(pwd)
(cd {} 2>/dev/null; exec {} farm --home "$job/home" --shard "$1/{}" {}{} >/dev/null)
[ -d home/.hullwalk/report ] && rm -rf home/.hullwalk/report && tar -cf "shard-$1.tar" -C home .
)",
                                 shell_quoted(fs::current_path().string()),
                                 shell_quoted(plan_.program), shards_, farm_options(), maps));
    require_tool({"tar", "-cf", (folder_.path() / "job.tar").string(), "-C", job.string(), "."});
    std::string logins;
    for (const std::string& host : hosts_) logins += host + '\n';
    write_atomically(folder_.path() / "hosts", logins);
  }

  std::string farm_options() const {
    const CampaignPlan& campaign = plan_.campaign;
    const ProcessLimits& limits = campaign.subjects.empty() ? campaign.plain_targets.front().limits
                                                            : campaign.subjects.front().limits;
    std::string options =
        fmt::format("--seed {} --time {} --timeout {} --memory {}", campaign.seed,
                    shard_time_.count(), limits.timeout.count(), limits.memory_mb);
    options += fmt::format(" --up-to {}x{}{}", campaign.up_to.longer, campaign.up_to.shorter,
                           campaign.lenient ? " --lenient" : "");
    if (campaign.jobs != 0) options += fmt::format(" --jobs {}", campaign.jobs);
    if (campaign.paths != 0)
      options += fmt::format(" --paths {}", (campaign.paths + shards_ - 1) / shards_);
    for (const std::string& driver : campaign.drivers)
      options += " --driver " + shell_quoted(driver);
    if (campaign.with_parsers)
      return options + (campaign.subjects.front().sanitized ? " --sanitized" : "");
    for (const SubjectSpec& spec : campaign.subjects) options += " " + spec.arguments();
    for (const PlainTarget& target : campaign.plain_targets) options += " " + target.arguments;
    return options;
  }

  std::vector<std::string> parallel_command() const {
    // A retry goes to a host on which that shard has not failed yet.
    std::vector<std::string> command{
        "env",
        "-C",
        folder_.path().string(),
        "parallel",
        "--plain",
        "--will-cite",
        "--jobs",
        "1",
        "--sshloginfile",
        "./hosts",
        "--retries",
        std::to_string(hosts_.size() + 1),
        "--timeout",
        std::to_string(std::lround((shard_time_ + kShardAllowance).count())),
        "--workdir",
        "...",
        "--transferfile",
        "job.tar",
        "--return",
        "shard-{}.tar",
        "--cleanup",
        "tar -xf job.tar && sh run {}",
        ":::"};
    for (const std::size_t shard : missing_) command.push_back(std::to_string(shard));
    return command;
  }

  /// rsync gives a file its name only once it is whole.
  void merge_arrivals() {
    std::erase_if(missing_, [&](std::size_t shard) {
      const fs::path archive = folder_.path() / fmt::format("shard-{}.tar", shard);
      if (!fs::exists(archive)) return false;
      const ScratchFolder unpacked(folder_.path());
      ChildProcess tar({.arguments = {"tar", "--no-same-owner", "-xf", archive.string(), "-C",
                                      unpacked.path().string()},
                        .outlives_stop = true});
      tar.finish(kShardAllowance);
      if (tar.status() == 0) merge_home(store_, {unpacked.path()});
      fs::remove(archive);
      return tar.status() == 0;
    });
  }

  Store& store_;
  const FleetPlan& plan_;
  std::vector<std::string> hosts_;
  ScratchFolder folder_;
  Seconds shard_time_{};
  std::size_t shards_ = 0;
  std::set<std::size_t> missing_;
};

}  // namespace

FleetResult run_fleet(Store& store, const FleetPlan& plan,
                      const std::function<void(std::size_t, std::size_t)>& show_progress) {
  return Fleet(store, plan).run(show_progress);
}

}  // namespace hullwalk::farm
