#pragma once

#include <functional>
#include "campaign/replay.hpp"
#include "store/store.hpp"

namespace hullwalk::farm {

struct ReplayPlan {
  /// The user has chosen the subjects, and so has left out the others on purpose.
  bool is_narrowed = false;
  bool is_lenient = false;
  bool updates_cases = false;
  /// Each case goes only to its own subject, or to the one that failed it last time.
  bool only_the_failing_subject = false;
  std::function<void(std::size_t done)> show_progress{};
};

/// What a replay has made of one case.
struct CaseReplay {
  std::string signature;
  std::vector<Replayed> results{};
  /// Why it has not been checked; empty if it has.
  std::string why_not_checked{};
  ReplayRecord record{};
  /// Of the failure that the case was made from, if this replay can tell.
  std::optional<Outcome> sighting{};
  bool was_updated = false;

  bool has_failed() const {
    return sighting == Outcome::failed || record.result == ReplayRecord::Result::failed;
  }
};

/// Replays cases, and stores each one's record. The caller stores the sightings with its run.
std::vector<CaseReplay> replay_cases(Store& store, const Run& run, const Replayer& replayer,
                                     const std::vector<Finding>& cases, const ReplayPlan& plan);

}  // namespace hullwalk::farm
