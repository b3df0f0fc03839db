// Follows the outline of overlapping rectangles from one corner to the next. It needs only
// comparison, addition and subtraction, so nothing is rounded.
//
// Klingers, "25+ Years of Pathfinding Problems with C++", Meeting C++, 2025.

#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "local/context.hpp"
#include "world/ray.hpp"

namespace hullwalk::detail {

/// A corner of an outline.
template <class S>
struct Corner {
  Vec<S> at;
  Heading leaving = kEast;
  /// The outline turns right here, round an obstacle that fills quadrant `leaving`.
  bool convex = false;
};

/// Follows one edge of the merged obstacles, which are on its right.
///
///     right at the end     straight across     left where another     left at a pinch
///     of a side            aligned sides       obstacle cuts in
///                                                     ^+---+                 ^+---+
///     ---->+               ---------->           ---->+|###|            ---->+|###|
///     ####||               ####|#####            ######+---+            #####++---+
///     ####|v               ####|#####            #########              #####|
template <class S>
class EdgeFollower {
 public:
  /// Returns the next corner, or nothing if the context has stopped.
  std::optional<Corner<S>> follow(WalkContext<S>& context, const Contact<S>& from) {
    const Heading heading = from.heading;
    const Vec<S> start = to_heading_frame(heading, from.at);
    S position = start.x;
    for (std::int32_t stride = kFirstStride; context.work.step();
         stride = std::min(2 * stride, kLongestStride)) {
      const S horizon = position + cells<S>(stride);
      const EdgeScan scan = scan_ahead(context, heading, {position, start.y}, horizon);
      const bool cut_in = scan.blocker <= scan.side_end;
      const S end = cut_in ? scan.blocker : scan.side_end;
      if (end <= start.x) {
        context.fail("hull-stalled");
        break;
      }
      if (end <= horizon) {
        return Corner<S>{to_world_frame(heading, Vec<S>{end, start.y}),
                         cut_in ? turned_left(heading) : turned_right(heading), !cut_in};
      }
      position = horizon;
    }
    return std::nullopt;
  }

 private:
  // The stride, in cells, doubles at each step: most edges are short, but a long one should still
  // take few steps.
  static constexpr std::int32_t kFirstStride = 2;
  static constexpr std::int32_t kLongestStride = 64;

  struct EdgeScan {
    S side_end;  ///< How far the obstacles on the right run on without a gap.
    S blocker;   ///< Where the first obstacle on the left begins.
  };

  struct Side {
    S begin;
    S end;
  };

  /// Scans the obstacles beside the edge, in the frame of its heading. Results beyond `horizon` are
  /// incomplete.
  EdgeScan scan_ahead(WalkContext<S>& context, Heading heading, Vec<S> from, S horizon) {
    EdgeScan scan{from.x, horizon + cells<S>(1)};
    const Rect window = bounding_rect(to_point(to_world_frame(heading, from)),
                                      to_point(to_world_frame(heading, Vec<S>{horizon, from.y})));
    aligned_.clear();
    context.world.look(
        window, is_horizontal(heading) ? RunDirection::along_rows : RunDirection::along_columns,
        context.work, [&](const Box<S>& obstacle) {
          const Box<S> box = to_heading_frame(heading, obstacle);
          if (box.x1 <= from.x) return;
          if (box.y0 == from.y && box.x0 <= from.x) {
            scan.side_end = std::max(scan.side_end, box.x1);
          } else if (box.y0 == from.y) {
            aligned_.push_back({box.x0, box.x1});
          } else if (box.y0 < from.y && box.y1 >= from.y) {
            scan.blocker = std::min(scan.blocker, box.x0);
          }
        });
    if (aligned_.empty()) return scan;
    std::sort(aligned_.begin(), aligned_.end(),
              [](const Side& a, const Side& b) { return a.begin < b.begin; });
    for (const Side& side : aligned_) {
      if (side.begin <= scan.side_end) scan.side_end = std::max(scan.side_end, side.end);
    }
    return scan;
  }

  std::vector<Side> aligned_;
};

}  // namespace hullwalk::detail
