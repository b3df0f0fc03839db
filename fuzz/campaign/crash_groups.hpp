#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "campaign/finding_collector.hpp"
#include "triage/crashes/plain_target.hpp"

namespace hullwalk::farm {

/// Sorts the crashes of plain targets, logs and core dumps into the suite's cases by their stacks.
/// Only the first input of a group is minimized. Thread-safe.
class CrashGroups {
 public:
  CrashGroups(FindingCollector& collector, std::vector<PlainTarget> targets);

  /// Returns the signature; empty if the target passes the input. A group that is there already
  /// grows by `count`.
  std::string file_input(const PlainTarget& target, const std::string& bytes,
                         std::uint64_t count = 1);
  /// For a crash that a fuzzer has reported, and that its input did not show again.
  std::string file_unrepeated(const PlainTarget& target, const std::string& bytes,
                              const CrashReport& report);
  /// For a crash with no input.
  std::string file_report(const CrashReport& report);

 private:
  struct Group {
    std::string signature;
    std::string subject;
    Crash crash;
    std::optional<std::string> input{};
    bool lacks_input = false;
    bool is_flaky = false;
    bool is_fixed = false;
    /// Whether its input still crashes; none until that has been tried. `crash` is then today's.
    std::optional<bool> still_crashes{};
  };

  void load();
  /// Lines move between commits, so two inputs are compared as today's build takes them.
  void replay_inputs();
  /// The one that fits best, of those that are admitted; null if none may be this fault.
  Group* group_of(const Crash& crash, const std::function<bool(const Group&)>& admits);
  Group* living_group_of(const PlainTarget& target, const Crash& crash);

  std::string add(Reproducer reproducer, const Crash& crash);

  std::mutex mutex_;
  FindingCollector& collector_;
  std::vector<PlainTarget> targets_;
  bool is_loaded_ = false;
  std::vector<Group> groups_;
};

}  // namespace hullwalk::farm
