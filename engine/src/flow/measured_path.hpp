#pragma once

#include <span>

#include "flow/flow_cache.hpp"
#include "geometry/polyline.hpp"

namespace hullwalk::detail {

/// A path that is addressed by arc length and cut into overlapping flow segments. Segments are
/// numbered from the goal, so routes that end alike share them.
class MeasuredPath {
 public:
  /// A segment covers kSegmentLength of the path, and flows toward a point kSegmentOverlap further
  /// on.
  static constexpr ArcLength kSegmentLength = 48 * ArcLength{Fixed::kOne};
  static constexpr ArcLength kSegmentOverlap = 32 * ArcLength{Fixed::kOne};

  /// The path must have at least one point.
  void assign(std::span<const Point> points);

  const std::vector<Point>& points() const { return points_; }
  ArcLength length() const { return arc_lengths_.back(); }
  ArcLength arc_length_of(std::size_t point) const { return arc_lengths_[point]; }
  /// Returns the rounded point at an arc length. The first and last legs extend past the ends.
  Point point_at(ArcLength arc_length) const;
  std::size_t leg_at(ArcLength arc_length) const;
  /// Returns the path's direction, one cell long, averaged over `reach` before and after the point.
  Offset heading_at(ArcLength arc_length, Fixed reach) const;

  std::uint32_t segment_at(ArcLength arc_length) const {
    return static_cast<std::uint32_t>((length() - std::clamp<ArcLength>(arc_length, 0, length())) /
                                      kSegmentLength);
  }
  ArcLength target_of(std::uint32_t segment) const {
    return std::min(length() - segment * kSegmentLength + kSegmentOverlap, length());
  }

  /// Fills in a segment with the tiles within `margin` of its stretch. It gets no tiles if the unit
  /// does not fit at its target.
  void make_segment(const WorldData& world, std::uint32_t number, Fixed radius, ClassId movement,
                    Fixed margin, FlowSegment& segment) const;

 private:
  std::vector<Point> points_;
  std::vector<ArcLength> arc_lengths_{0};
};

/// Adds the tiles within `margin` of a point, and keeps them sorted. Returns true if any was new.
bool add_tiles_near(const WorldData& world, Point point, Fixed margin,
                    std::vector<TileIndex>& tiles);

}  // namespace hullwalk::detail
