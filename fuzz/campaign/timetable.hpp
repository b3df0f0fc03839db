#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <vector>

#include "campaign/lane.hpp"
#include "drivers/random.hpp"

namespace hullwalk::farm {

/// Shares out time, not runs, so that a slow lane cannot starve the rest. Thread-safe.
class Timetable {
 public:
  /// `budget` is the time of all jobs together.
  Timetable(const std::vector<Lane>& lanes, const std::string& seed, Seconds budget);

  struct Slot {
    std::size_t lane;
    Seconds length;
  };
  /// The lane that is furthest behind its share, and how long it may run.
  Slot book();
  void settle(const Slot& slot, Seconds used);

  std::uint64_t next_seed(std::size_t lane);
  /// Returns the paths of all lanes so far.
  std::uint64_t add(std::size_t lane, const Tally& done);
  std::uint64_t paths() const;
  std::vector<Tally> tallies() const;

 private:
  struct Entry {
    Tally tally;
    double weight;
    Seconds turn;
    Random seeds;
    Seconds booked{0};
  };

  mutable std::mutex mutex_;
  std::vector<Entry> entries_;
  std::uint64_t paths_ = 0;
};

}  // namespace hullwalk::farm
