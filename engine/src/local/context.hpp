#pragma once

#include <string_view>

#include "base/work_meter.hpp"
#include "hullwalk/walk.hpp"
#include "world/grown_world.hpp"

namespace hullwalk::detail {

/// The state that all stages of one query share.
template <class S>
struct WalkContext {
  GrownWorld<S> world;
  const WalkOptions& options;
  WorkMeter& work;
  /// The id of the first self-check that failed.
  std::string_view failed_check{};

  /// A stage that can pause does so once the work meter reads this.
  std::uint64_t pause_at = WorkMeter::kUnlimited;

  bool must_pause() const { return work.spent() >= pause_at; }
  void fail(std::string_view check) {
    if (!stopped()) failed_check = check;
  }
  bool stopped() const { return work.exhausted() || !failed_check.empty(); }
};

/// A point of a path. If it is a convex corner, `corner` is the quadrant that the obstacle fills.
template <class S>
struct Waypoint {
  static constexpr Quadrant kNoCorner = 4;

  Vec<S> at;
  Quadrant corner = kNoCorner;
  /// A ray from here to the path's end was blocked, so smoothing need not cast it again.
  bool is_end_hidden = false;

  /// The quadrants that are known to be blocked. Other obstacles may block more.
  Quadrants blocked() const { return corner == kNoCorner ? 0 : quadrant_bit(corner); }
};

}  // namespace hullwalk::detail
