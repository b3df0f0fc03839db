// Path smoothing by string pulling. It alternates two passes until neither changes the path: one
// pulls each slack bend taut, and one takes line-of-sight shortcuts.

#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "local/bend_tightener.hpp"
#include "world/ray.hpp"

namespace hullwalk::detail {

/// Turns a valid path into a taut one. The result bends only round corners, and skips every corner
/// that a straight line to one of the next few waypoints can skip.
template <class S>
class Smoother {
 public:
  using Waypoints = std::vector<Waypoint<S>>;

  /// `closed` holds the quadrants in which the path may not leave its start.
  void smooth(WalkContext<S>& context, Waypoints& path, Quadrants closed) {
    begin(path);
    advance(context, path, closed);
  }

  void begin(const Waypoints& path) {
    // Every pass shortens the path, so exact arithmetic always finishes. The limit is for floats.
    passes_left_ = 4096 + 16 * path.size();
    begin_pass(path, false);
  }

  /// Returns false if it has paused.
  bool advance(WalkContext<S>& context, Waypoints& path, Quadrants closed) {
    while (!context.stopped()) {
      takes_shortcuts_ ? take_shortcuts(context, path, closed) : tighten(context, path);
      if (at_ + 1 < path.size() && !context.stopped()) return false;
      if (context.stopped() || (takes_shortcuts_ && !has_changed_)) break;
      path.swap(next_);
      if (has_changed_ && (passes_left_-- == 0 || path.size() > kMaxWaypoints))
        context.fail("path-unsettled");
      context.work.charge_reads(path.size() / kBendsPerRead);
      begin_pass(path, !has_changed_);
    }
    return true;
  }

 private:
  // Trying all pairs would be quadratic, and a long shortcut is usually found as several short
  // ones.
  static constexpr std::size_t kLookAhead = 8;
  // The largest world has this many cells.
  static constexpr std::size_t kMaxWaypoints = std::size_t{1} << 24U;

  static constexpr std::size_t kBendsPerRead = 4;

  void begin_pass(const Waypoints& path, bool takes_shortcuts) {
    takes_shortcuts_ = takes_shortcuts;
    has_changed_ = false;
    at_ = 0;
    next_.assign(1, path.front());
  }

  static bool wraps_corner(Vec<S> from, const Waypoint<S>& bend, Vec<S> to) {
    if (bend.corner == Waypoint<S>::kNoCorner) return false;
    const int inward = turn_direction(from, bend.at, to);
    const Vec<S> obstacle = diagonal<S>(bend.corner);
    return inward != 0 && cross_sign(bend.at - from, obstacle) == inward &&
           cross_sign(to - bend.at, obstacle) == inward;
  }

  /// Tightens every second slack bend, so that legs double from pass to pass. Tightening each in
  /// turn would scan one growing leg again and again.
  void tighten(WalkContext<S>& context, const Waypoints& path) {
    while (at_ + 1 < path.size() && !context.stopped() && !context.must_pause()) {
      const Vec<S> from = next_.back().at;
      if (++at_ + 1 < path.size() && !wraps_corner(from, path[at_], path[at_ + 1].at)) {
        const Vec<S> apex = path[at_].at;
        const Vec<S> to = path[++at_].at;
        tightener_.tighten(context, {from, apex - from, to - apex, to, to_point(apex)}, next_);
        has_changed_ = true;
      }
      if (path[at_].at != next_.back().at) next_.push_back(path[at_]);
    }
  }

  void take_shortcuts(WalkContext<S>& context, const Waypoints& path, Quadrants closed) {
    while (at_ + 1 < path.size() && !context.stopped() && !context.must_pause()) {
      const Quadrants blocked = at_ == 0 ? closed : path[at_].blocked();
      std::size_t to = std::min(at_ + kLookAhead, path.size() - 1);
      if (path[at_].is_end_hidden && to > at_ + 1 && to + 1 == path.size()) --to;
      for (; to > at_ + 1; --to) {
        const Vec<S> a = path[at_].at;
        const Vec<S> b = path[to].at;
        if (can_leave(blocked, b - a) && can_leave(path[to].blocked(), a - b) &&
            Ray<S>(context.world, a, b).is_clear(context.work)) {
          has_changed_ = true;
          break;
        }
      }
      next_.push_back(path[to]);
      at_ = to;
    }
  }

  /// The pass under way: its kind, whether it has changed anything, and the last waypoint it took.
  bool takes_shortcuts_ = false;
  bool has_changed_ = false;
  std::size_t at_ = 0;
  std::size_t passes_left_ = 0;
  BendTightener<S> tightener_;
  Waypoints next_;
};

}  // namespace hullwalk::detail
