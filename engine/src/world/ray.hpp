// An exact ray cast against the grown obstacles. The ray is cut into short pieces, and each piece
// is tested against the boxes near it with a slab test that uses products in place of division.

#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <type_traits>

#include "base/work_meter.hpp"
#include "world/grown_world.hpp"

namespace hullwalk::detail {

/// A point on an outline, and the heading along the outline that keeps the obstacle on the right.
template <class S>
struct Contact {
  Vec<S> at;
  Heading heading = kEast;
};

/// Finds the first point of a segment that a unit cannot pass: where it would enter an obstacle,
/// run into a seam or cross a pinch. The caller must check that the unit can leave `from`.
template <class S>
class Ray {
 public:
  Ray(const GrownWorld<S>& world, Vec<S> from, Vec<S> to)
      : world_(world), from_(from), direction_(to - from) {
    // The frame is rotated until the ray runs east or south-east, which leaves two cases of eight.
    while (frame_ < kNorth && !points_east_or_south_east(to_heading_frame(frame_, direction_)))
      ++frame_;
    origin_ = to_heading_frame(frame_, from);
    ahead_ = to_heading_frame(frame_, direction_);
  }

  /// Whether a unit can move along the whole segment. It is also false if the work runs out.
  bool is_clear(WorkMeter& work) {
    if (direction_ == Vec<S>{}) return true;
    const Point from = to_point(from_);
    const Point delta = to_point(direction_);
    const bool wide = magnitude(delta.x) >= magnitude(delta.y);
    const std::int32_t pieces = count_pieces(delta);
    const Point step{Fixed::from_raw(delta.x.raw() / pieces),
                     Fixed::from_raw(delta.y.raw() / pieces)};
    // Each truncated step loses less than one raw unit, so the windows grow by the sum of those.
    const Fixed drift = Fixed::from_raw(pieces - 1);
    Point piece_begin = from;
    for (std::int32_t piece = 1; piece <= pieces; ++piece) {
      if (!work.step()) return false;
      const Point piece_end{piece_begin.x + step.x, piece_begin.y + step.y};
      const Rect window = grown(bounding_rect(piece_begin, piece_end), drift);
      world_.look(window, wide ? RunDirection::along_rows : RunDirection::along_columns, work,
                  [this](const Box<S>& box) {
                    if constexpr (std::is_same_v<S, Fixed>) {
                      if (!BoxProjection(box, from_, direction_).touches_line()) return;
                    }
                    test_obstacle(box);
                  });
      // A hit beyond this window is not final, since a later window may hold an earlier one.
      if (hit_ && is_hit_within(window)) return false;
      piece_begin = piece_end;
    }
    return !hit_ && !work.exhausted();
  }

  /// The steps that a clear ray takes, unless its unit is large or its obstacles are many.
  static std::int32_t count_pieces(Point delta) {
    const auto [shorter, longer] = std::minmax({magnitude(delta.x), magnitude(delta.y)});
    return 1 + std::max(longer.raw() / kPieceLong, shorter.raw() / kPieceWide);
  }

  /// Returns where the ray hit. Call it only after is_clear() has returned false with work left.
  /// The true point is a fraction, so it is rounded backward along the outline, which keeps it on
  /// the same edge.
  Contact<S> contact() const {
    const Point origin = to_point(origin_);
    const Point ahead = to_point(ahead_);
    const Fixed level = Number<S>::to_fixed(hit_->level);
    // The hit lies rise / run along the obstacle's side.
    const std::int64_t rise = std::int64_t{level.raw()} * (hit_->head_on ? ahead.y : ahead.x).raw();
    const std::int64_t run = (hit_->head_on ? ahead.x : ahead.y).raw();
    const Fixed along =
        Fixed::from_raw(divide(rise, run, hit_->head_on ? Rounding::ceil : Rounding::floor));
    const Point local = hit_->head_on ? Point{origin.x + level, origin.y + along}
                                      : Point{origin.x + along, origin.y + level};
    const Vec<S> at = to_world_frame(frame_, to_vec<S>(local));
    if (rise % run != 0) return {at, hit_->head_on ? turned_left(frame_) : frame_};
    // An exact hit may be on a corner of the outline, so the quadrants round it give the heading.
    const Quadrants blocked = world_.blocked_quadrants(at);
    return {at, outline_heading(blocked, quadrants_toward(Vec<S>{} - direction_) & ~blocked)};
  }

 private:
  // A piece of this size touches few lines of the bit grid, and at most one word of each.
  static constexpr std::int32_t kPieceLong = 16 * Fixed::kOne;
  static constexpr std::int32_t kPieceWide = 4 * Fixed::kOne;

  /// In the rotated frame, the ray stops where x equals `level` if `head_on`, or else where y does.
  struct Hit {
    Product<S> progress;
    S level;
    bool head_on;
  };

  static bool points_east_or_south_east(Vec<S> vec) { return vec.x > S{} && vec.y >= S{}; }

  void test_obstacle(const Box<S>& obstacle) {
    const Box<S> turned = to_heading_frame(frame_, obstacle);
    const Box<S> box{turned.x0 - origin_.x, turned.y0 - origin_.y, turned.x1 - origin_.x,
                     turned.y1 - origin_.y};
    if (box.x1 <= S{} || box.x0 >= ahead_.x) return;
    if (ahead_.y == S{}) {
      test_axis_aligned(box);
    } else if (box.y1 > S{} && box.y0 < ahead_.y) {
      test_slanted(box);
    }
  }

  void test_axis_aligned(const Box<S>& box) {
    if (box.y0 > S{} || box.y1 < S{} || box.x0 <= S{}) return;
    const Hit hit{Number<S>::times(box.x0, cells<S>(1)), box.x0, true};
    const bool enters = box.y0 < S{} && box.y1 > S{};
    if (is_earliest(hit) && (enters || is_closed({box.x0, S{}}))) hit_ = hit;
  }

  // `progress` is the fraction of the ray before a line, multiplied by ahead.x * ahead.y.
  void test_slanted(const Box<S>& box) {
    const Hit west{Number<S>::times(box.x0, ahead_.y), box.x0, true};
    const Hit north{Number<S>::times(box.y0, ahead_.x), box.y0, false};
    const Hit& entry = west.progress >= north.progress ? west : north;
    const Product<S> exit =
        std::min(Number<S>::times(box.x1, ahead_.y), Number<S>::times(box.y1, ahead_.x));
    if (entry.progress > exit || !is_earliest(entry)) return;
    const Vec<S> grazed = entry.head_on ? Vec<S>{box.x0, box.y1} : Vec<S>{box.x1, box.y0};
    if (entry.progress < exit || is_closed(grazed)) hit_ = entry;
  }

  bool is_earliest(const Hit& hit) const { return !hit_ || hit.progress < hit_->progress; }

  /// Whether the ray is stopped at a point where it only grazes one obstacle. Other obstacles may
  /// form a pinch or a seam with that one.
  bool is_closed(Vec<S> offset) const {
    const Quadrants blocked = world_.blocked_quadrants(
        to_world_frame(frame_, Vec<S>{origin_.x + offset.x, origin_.y + offset.y}));
    return is_pinch(blocked) || !can_leave(blocked, direction_);
  }

  bool is_hit_within(const Rect& window) const {
    const Vec<S> low = to_vec<S>({window.x0, window.y0});
    const Vec<S> high = to_vec<S>({window.x1, window.y1});
    const Box<S> turned = to_heading_frame(frame_, Box<S>{low.x, low.y, high.x, high.y});
    const S reach_x = turned.x1 - origin_.x;
    if (ahead_.y == S{}) return hit_->level <= reach_x;
    return hit_->progress <= std::min(Number<S>::times(reach_x, ahead_.y),
                                      Number<S>::times(turned.y1 - origin_.y, ahead_.x));
  }

  const GrownWorld<S>& world_;
  Vec<S> from_;
  Vec<S> direction_;
  Heading frame_ = kEast;
  Vec<S> origin_;
  Vec<S> ahead_;
  std::optional<Hit> hit_;
};

}  // namespace hullwalk::detail
