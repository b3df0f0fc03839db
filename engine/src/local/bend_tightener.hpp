// Pulls one bend of a path taut, by gift wrapping the obstacle corners inside its triangle.
//
// Jarvis, "On the Identification of the Convex Hull of a Finite Set of Points in the Plane",
//   Information Processing Letters, 1973.

#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <type_traits>
#include <vector>

#include "geometry/offset.hpp"
#include "local/context.hpp"
#include "local/triangle.hpp"

namespace hullwalk::detail {

/// Two valid legs of a path. The point where they meet may be a fraction, so each leg is given as
/// an end and an exact direction.
template <class S>
struct Bend {
  Vec<S> from;
  Vec<S> first_leg;
  Vec<S> second_leg;
  Vec<S> to;
  /// Where the legs meet, to within one raw unit. It only bounds the search for corners.
  Point approximate_apex;
};

/// Replaces a bend with the convex hull of the obstacles inside it.
///
///            apex
///           /    \          The corners marked o take the place of the apex.
///          / o--o \         Nothing can cross either leg, so whatever is in the
///         /  |##|  \        way has a corner in the triangle.
///     from   |##|   to
template <class S>
class BendTightener {
 public:
  /// Appends the corners that the taut path bends on between `from` and `to`.
  void tighten(WalkContext<S>& context, const Bend<S>& bend, std::vector<Waypoint<S>>& path) {
    const Vec<S> chord = bend.to - bend.from;
    const int inward = cross_sign(bend.first_leg, chord);
    if (inward == 0 || cross_sign(bend.second_leg, chord) == 0) return;
    gather(context, bend, inward);

    // Each round of gift wrapping drops at least the corner that it picks, so the loop ends.
    for (Vec<S> from = bend.from; !inside_.empty() && !context.stopped();) {
      context.work.charge_reads(inside_.size() / 2);
      const Waypoint<S> next = outermost(from, inward);
      path.push_back(next);
      from = next.at;
      std::erase_if(inside_, [&](const Waypoint<S>& corner) {
        return corner.at == from || turn_direction(from, bend.to, corner.at) != -inward;
      });
    }
  }

 private:
  // A triangle is scanned in strips of this height, so a thin one costs less than its bounding box.
  static constexpr Fixed kStripHeight = Fixed::from_int(8);

  static constexpr Rect kEverywhere{kMinCoordinate, kMinCoordinate, kMaxCoordinate, kMaxCoordinate};
  // A triangle that holds more is scanned from its apex.
  static constexpr std::size_t kFewCorners = 512;

  struct ScanLimits {
    Rect area;
    std::size_t corners = SIZE_MAX;
  };

  Waypoint<S> outermost(Vec<S> from, int inward) const {
    Waypoint<S> best = inside_.front();
    for (const Waypoint<S>& corner : inside_) {
      const int bearing = turn_direction(from, best.at, corner.at);
      if (bearing == -inward ||
          (bearing == 0 && length_squared(corner.at - from) > length_squared(best.at - from))) {
        best = corner;
      }
    }
    return best;
  }

  /// Collects the corners in the triangle, or at least those of their hull.
  void gather(WalkContext<S>& context, const Bend<S>& bend, int inward) {
    inside_.clear();
    const Point from = to_point(bend.from);
    const Point apex = bend.approximate_apex;
    const Point to = to_point(bend.to);
    const Triangle triangle(from, apex, to);
    if (scan(context, bend, inward, triangle, {kEverywhere, kFewCorners})) return;
    inside_.clear();
    for (Fixed reach = kStripHeight; inside_.empty() && !context.stopped();
         reach = std::min(reach * 2, Fixed::from_int(kMaxWorldSide)))
      scan(context, bend, inward, triangle, {grown(bounding_rect(apex, apex), reach)});
    if (context.stopped()) return;
    // The hull passes between a corner and the apex. That leaves two slivers to scan, where the
    // triangle of a spiral would hold all its inner turns.
    const auto distance_left = [&](const Waypoint<S>& corner) {
      const Point at = to_point(corner.at);
      return std::tuple(length_squared(offset_between(at, apex)), at.x, at.y);
    };
    const Point closest = to_point(
        std::min_element(inside_.begin(), inside_.end(), [&](const auto& a, const auto& b) {
          return distance_left(a) < distance_left(b);
        })->at);
    inside_.clear();
    for (const Point end : {from, to})
      scan(context, bend, inward, Triangle(end, apex, closest), {kEverywhere});
  }

  /// Adds the bend's corners that are near the part of a triangle within an area. Returns false if
  /// it has stopped because they are too many.
  bool scan(WalkContext<S>& context, const Bend<S>& bend, int inward, const Triangle& triangle,
            const ScanLimits& limits) {
    const Rect& area = limits.area;
    const Vec<S> chord = bend.to - bend.from;
    const auto consider = [&](Vec<S> at, Quadrant quadrant) {
      // A corner that lies on a leg counts if its obstacle is on the inner side of that leg.
      const auto is_within = [&](Vec<S> leg, Vec<S> end) {
        const int position = cross_sign(leg, at - end);
        return (position != 0 ? position : cross_sign(leg, diagonal<S>(quadrant))) == inward;
      };
      if (cross_sign(chord, at - bend.from) == -inward && is_within(bend.first_leg, bend.from) &&
          is_within(bend.second_leg, bend.to)) {
        inside_.push_back({at, quadrant});
      }
    };
    const Fixed bottom = std::min(triangle.bottom(), area.y1);
    for (Fixed top = std::max(triangle.top(), area.y0); top <= bottom && context.work.step();
         top += kStripHeight) {
      Rect window = triangle.strip(top, std::min(top + kStripHeight, bottom));
      window.x0 = std::max(window.x0, area.x0);
      window.x1 = std::min(window.x1, area.x1);
      if (window.x0 > window.x1) continue;
      context.world.look(window, RunDirection::along_rows, context.work, [&](const Box<S>& box) {
        if (is_far_from(bend, inward, box)) return;
        consider({box.x0, box.y0}, 0);
        consider({box.x1, box.y0}, 1);
        consider({box.x1, box.y1}, 2);
        consider({box.x0, box.y1}, 3);
      });
      if (inside_.size() > limits.corners) return false;
    }
    return true;
  }

  static bool is_far_from(const Bend<S>& bend, int inward, const Box<S>& box) {
    if constexpr (std::is_same_v<S, Fixed>) {
      return std::min({BoxProjection(box, bend.from, bend.first_leg).depth_into(inward),
                       BoxProjection(box, bend.to, bend.second_leg).depth_into(inward),
                       BoxProjection(box, bend.from, bend.to - bend.from).depth_into(-inward)}) < 0;
    }
    return false;
  }

  std::vector<Waypoint<S>> inside_;
};

}  // namespace hullwalk::detail
