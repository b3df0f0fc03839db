#pragma once

#include <span>
#include "invariants/crowd/crowd_state.hpp"

namespace hullwalk::farm {

/// Fewer units than this show no clear shape.
inline constexpr std::size_t kFewestForAShape = 8;

/// How the members of a formation stand, seen along the line from where they set out to their goal.
class FormationShape {
 public:
  /// The order is a formation's, and has been carried out for a tick at least.
  FormationShape(const TrackedOrder& order, std::span<const TrackedUnit* const> members);

  Vec start() const { return start_; }
  Vec middle() const { return middle_; }
  /// In cells, as the sides of an evenly filled rectangle.
  double breadth() const { return breadth_; }
  double depth() const { return depth_; }
  /// The ground that its units may take up, in cells.
  double area() const { return area_; }

  /// By what factor it misses its shape; 1 if it does not. A line is clearly broader than it is
  /// deep, a column clearly deeper, and a box is neither.
  double distortion() const;
  /// Its diagonal over the longest that its shape and its units' room account for, and at least 1.
  double sprawl() const;

 private:
  MoveUnits::Shape shape_;
  Vec start_;
  Vec middle_;
  double breadth_ = 0;
  double depth_ = 0;
  double area_ = 0;
};

}  // namespace hullwalk::farm
