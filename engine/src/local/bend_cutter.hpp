#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "local/context.hpp"

namespace hullwalk::detail {

/// Two valid legs of a path. The point where they meet may be a fraction, so each leg is given as
/// an end and an exact direction.
template <class S>
struct Bend {
  Vec<S> from;
  Vec<S> first_leg;
  Vec<S> second_leg;
  Vec<S> to;
  /// Where the legs meet, to within one unit. It only bounds the search.
  Point rough_apex;
};

/// Pulls a bend tight: onto the convex hull of the obstacles inside it.
///
///            apex
///           /    \          The corners marked o take the place of the apex.
///          / o--o \         Nothing can cross either leg, so whatever is in the
///         /  |##|  \        way has a corner in the triangle.
///     from   |##|   to
template <class S>
class BendCutter {
 public:
  /// Appends the corners that the taut path bends on between `from` and `to`.
  void cut(WalkContext<S>& context, const Bend<S>& bend, std::vector<Waypoint<S>>& path) {
    const Vec<S> chord = bend.to - bend.from;
    const int inward = side(bend.first_leg, chord);
    if (inward == 0 || side(bend.second_leg, chord) == 0) return;
    gather(context, bend, inward);

    // Gift wrapping. Each round drops at least the corner that it picks.
    for (Vec<S> from = bend.from; !inside_.empty();) {
      const Waypoint<S> next = outermost(from, inward);
      path.push_back(next);
      from = next.at;
      std::erase_if(inside_, [&](const Waypoint<S>& corner) {
        return corner.at == from || turn(from, bend.to, corner.at) != -inward;
      });
    }
  }

 private:
  // A triangle is scanned in strips of this height, so that a thin one costs less than its box.
  static constexpr Fixed kStripHeight = Fixed::from_int(8);

  Waypoint<S> outermost(Vec<S> from, int inward) const {
    Waypoint<S> best = inside_.front();
    for (const Waypoint<S>& corner : inside_) {
      const int bearing = turn(from, best.at, corner.at);
      if (bearing == -inward ||
          (bearing == 0 && length_squared(corner.at - from) > length_squared(best.at - from))) {
        best = corner;
      }
    }
    return best;
  }

  void gather(WalkContext<S>& context, const Bend<S>& bend, int inward) {
    inside_.clear();
    const Vec<S> chord = bend.to - bend.from;
    const auto consider = [&](Vec<S> at, Quadrant quadrant) {
      // A corner that lies on a leg counts if its obstacle is on the inner side of that leg.
      const auto is_within = [&](Vec<S> leg, Vec<S> end) {
        const int position = side(leg, at - end);
        return (position != 0 ? position : side(leg, diagonal<S>(quadrant))) == inward;
      };
      if (side(chord, at - bend.from) == -inward && is_within(bend.first_leg, bend.from) &&
          is_within(bend.second_leg, bend.to)) {
        inside_.push_back({at, quadrant});
      }
    };
    const std::array<Point, 3> triangle{to_point(bend.from), bend.rough_apex, to_point(bend.to)};
    const Fixed bottom = std::max({triangle[0].y, triangle[1].y, triangle[2].y});
    for (Fixed top = std::min({triangle[0].y, triangle[1].y, triangle[2].y});
         top <= bottom && context.work.step(); top += kStripHeight) {
      const Rect window = strip(triangle, top, std::min(top + kStripHeight, bottom));
      context.world.for_each_obstacle(window, Runs::along_rows, [&](const Box<S>& box) {
        consider({box.x0, box.y0}, 0);
        consider({box.x1, box.y0}, 1);
        consider({box.x1, box.y1}, 2);
        consider({box.x0, box.y1}, 3);
      });
    }
  }

  /// A window that holds the part of the triangle between two heights.
  static Rect strip(const std::array<Point, 3>& triangle, Fixed top, Fixed bottom) {
    Rect window{kMaxCoordinate, top, kMinCoordinate, bottom};
    const auto include = [&](Fixed x) {
      window.x0 = std::min(window.x0, x);
      window.x1 = std::max(window.x1, x);
    };
    for (std::size_t i = 0; i < 3; ++i) {
      const Point a = triangle[i];
      const Point b = triangle[(i + 1) % 3];
      if (top <= a.y && a.y <= bottom) include(a.x);
      for (const Fixed y : {top, bottom}) {
        if (y <= std::min(a.y, b.y) || y >= std::max(a.y, b.y)) continue;
        const std::int64_t run = std::int64_t{(b.x - a.x).raw()} * (y - a.y).raw();
        include(a.x + Fixed::from_raw(divide(run, (b.y - a.y).raw(), Rounding::toward_zero)));
      }
    }
    // One unit for the rough apex and one for the division.
    return grown(window, Fixed::from_raw(2));
  }

  std::vector<Waypoint<S>> inside_;
};

}  // namespace hullwalk::detail
