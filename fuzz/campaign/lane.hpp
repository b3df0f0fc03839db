#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "campaign/check_ledger.hpp"
#include "campaign/crash_groups.hpp"
#include "campaign/finding_collector.hpp"
#include "campaign/pacing.hpp"
#include "campaign/passed_sample.hpp"

namespace hullwalk::farm {

/// One job's own processes, which it keeps from turn to turn.
class Worker {
 public:
  Worker(FindingCollector& shared_collector, CrashGroups& shared_groups, CheckLedger& shared_ledger,
         PassedSample& shared_sample)
      : collector(shared_collector),
        crashes(shared_groups),
        ledger(shared_ledger),
        passed(shared_sample) {}

  const Checker& checker(const SubjectSpec& spec) {
    auto open = checkers_.find(spec.arguments());
    if (open == checkers_.end())
      open = checkers_.emplace(spec.arguments(), Checker(spec.start())).first;
    return open->second;
  }

  Pacing& pacing(const std::string& subject, const std::string& driver) {
    return pacings_[{subject, driver}];
  }

  FindingCollector& collector;
  CrashGroups& crashes;
  CheckLedger& ledger;
  PassedSample& passed;

 private:
  std::map<std::string, Checker> checkers_;
  std::map<std::pair<std::string, std::string>, Pacing> pacings_;
};

/// One turn of a lane.
struct Turn {
  Worker& worker;
  /// When the turn should end, and when the campaign does.
  Clock::time_point end;
  Clock::time_point campaign_end;
  /// A slow subject must not spend the campaign on one scene.
  Seconds longest_scene;
  /// The lane's next seed. The sequence follows from the campaign's seed alone.
  std::function<std::uint64_t()> next_seed;
  /// Adds to the lane's tally. False once the campaign has had enough.
  std::function<bool(const Tally&)> report;
  /// Runs code that files failures, so that the campaign can tell what the first one took.
  std::function<void(const std::function<void()>&)> file;
};

/// One driver or libFuzzer target against one subject. A campaign shares its time among lanes.
struct Lane {
  std::string subject;
  std::string driver;
  /// Its share of the time, relative to the others.
  double weight = 1;
  /// A process that is slow to start gets its share in ever longer turns.
  bool is_slow_to_start = false;
  std::function<void(const Turn&)> run;
  /// It runs only if its driver is named.
  bool is_optional = false;
  /// The most that it may have of the campaign's time.
  double most_share = 1;
  /// It replays what an earlier campaign has kept. It goes first, and does not count toward limits.
  bool is_replay = false;
  /// For a lane that can run out of scenes.
  std::function<bool()> is_done{};
};

}  // namespace hullwalk::farm
