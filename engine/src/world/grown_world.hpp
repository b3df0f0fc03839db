// The configuration space of a square unit: the unit shrinks to a point, and every obstacle grows
// by the unit's radius.
//
// Lozano-Perez and Wesley, "An Algorithm for Planning Collision-Free Paths Among Polyhedral
//   Obstacles", Communications of the ACM, 1979.

#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "base/work_meter.hpp"
#include "geometry/quadrants.hpp"
#include "world/world_data.hpp"

namespace hullwalk::detail {

/// Whether neighbouring blocked cells are merged into horizontal or vertical runs.
enum class RunDirection : std::uint8_t { along_rows, along_columns };

/// Whether free rectangles count as obstacles, or only cells do.
enum class ObstacleFilter : std::uint8_t { all, cells };

/// A view of the world for one radius and class. It copies and precomputes nothing: each lookup
/// finds obstacles with integers, and then grows them in the scalar type S.
template <class S>
class GrownWorld {
 public:
  GrownWorld(const WorldData& world, Fixed radius, ClassId movement = {},
             ObstacleFilter filter = ObstacleFilter::all)
      : world_(&world),
        passability_(&world.passability_of(movement)),
        sees_rects_(filter == ObstacleFilter::all && !world.rects.empty()),
        reach_(radius + Number<S>::kTolerance),
        radius_(Number<S>::from_fixed(radius)),
        limits_{radius_, radius_, cells<S>(world.width) - radius_,
                cells<S>(world.height) - radius_},
        bounds_(limits_) {}

  /// Adds a few free rectangles that are not in the world. They must outlive this view.
  void add_rects(std::span<const Rect> rects) { extra_rects_ = rects; }

  /// Confines the unit to `area` with four walls, which replace any earlier fence.
  void fence(const Rect& area) {
    const Vec<S> low = to_vec<S>({area.x0, area.y0});
    const Vec<S> high = to_vec<S>({area.x1, area.y1});
    bounds_ = {std::max(limits_.x0, low.x), std::max(limits_.y0, low.y),
               std::min(limits_.x1, high.x), std::min(limits_.y1, high.y)};
  }

  /// Whether a point lies on the fence, not counting where the fence is the edge of the world.
  bool on_fence(Vec<S> point) const {
    return (point.x == bounds_.x0 && point.x != limits_.x0) ||
           (point.x == bounds_.x1 && point.x != limits_.x1) ||
           (point.y == bounds_.y0 && point.y != limits_.y0) ||
           (point.y == bounds_.y1 && point.y != limits_.y1);
  }

  /// Visits every grown obstacle that touches the closed window. Blocked cells come as runs, which
  /// may be cut short, but only outside the window.
  template <class Visitor>
  void for_each_obstacle(const Rect& window, RunDirection runs, const Visitor& visit) const {
    const Rect wide = grown(window, reach_);
    for_each_run(wide, runs, visit);
    const auto visit_rect = [&](const Rect& rect) {
      visit(grow(to_vec<S>({rect.x0, rect.y0}), to_vec<S>({rect.x1, rect.y1})));
    };
    if (sees_rects_) world_->rects.for_each_touching(wide, visit_rect);
    for (const Rect& rect : extra_rects_) {
      if (touch(rect, wide)) visit_rect(rect);
    }
    for_each_wall(grown(window, Number<S>::kTolerance), visit);
  }

  /// The same, for a look that has been counted as one step. It charges more if the look is large.
  template <class Visitor>
  void look(const Rect& window, RunDirection runs, WorkMeter& work, const Visitor& visit) const {
    // An empty word of cells is read in a fraction of the time that an obstacle takes.
    constexpr unsigned kWordsPerReadBits = 4;
    const Rect wide = grown(window, reach_);
    const bool is_by_rows = runs == RunDirection::along_rows;
    const Fixed along = is_by_rows ? wide.x1 - wide.x0 : wide.y1 - wide.y0;
    const Fixed across = is_by_rows ? wide.y1 - wide.y0 : wide.x1 - wide.x0;
    auto reads = static_cast<std::uint32_t>((across.raw() >> Fixed::kFractionBits) *
                                            (1 + (along.raw() >> (Fixed::kFractionBits + 6)))) >>
                 kWordsPerReadBits;
    for_each_obstacle(window, runs, [&](const Box<S>& box) {
      ++reads;
      visit(box);
    });
    work.charge_reads(reads);
  }

  Quadrants blocked_quadrants(Vec<S> point) const {
    Quadrants blocked = other_quadrants(quadrants_covered(bounds_, point));
    const Point at = to_point(point);
    for_each_obstacle(bounding_rect(at, at), RunDirection::along_rows,
                      [&](const Box<S>& box) { blocked |= quadrants_covered(box, point); });
    return blocked;
  }

 private:
  Box<S> grow(Vec<S> low, Vec<S> high) const {
    return {low.x - radius_, low.y - radius_, high.x + radius_, high.y + radius_};
  }

  template <class Visitor>
  void for_each_run(const Rect& window, RunDirection runs, const Visitor& visit) const {
    const CellRect span = intersection_of(cells_touching(window), world_->cells());
    if (runs == RunDirection::along_rows) {
      passability_->rows.for_each_run_in(
          span.y0, span.y1, span.x0, span.x1,
          [&](std::int32_t y, std::int32_t x0, std::int32_t x1) {
            visit(grow({cells<S>(x0), cells<S>(y)}, {cells<S>(x1), cells<S>(y + 1)}));
          });
      return;
    }
    passability_->columns.for_each_run_in(
        span.x0, span.x1, span.y0, span.y1, [&](std::int32_t x, std::int32_t y0, std::int32_t y1) {
          visit(grow({cells<S>(x), cells<S>(y0)}, {cells<S>(x + 1), cells<S>(y1)}));
        });
  }

  /// Visits the walls of the fence, or of the world where that is closer. Each is one cell thick.
  template <class Visitor>
  void for_each_wall(const Rect& window, const Visitor& visit) const {
    const Box<S>& in = bounds_;
    const S one = cells<S>(1);
    const Box<S> out{in.x0 - one, in.y0 - one, in.x1 + one, in.y1 + one};
    if (Number<S>::from_fixed(window.x0) <= in.x0) visit(Box<S>{out.x0, out.y0, in.x0, out.y1});
    if (Number<S>::from_fixed(window.x1) >= in.x1) visit(Box<S>{in.x1, out.y0, out.x1, out.y1});
    if (Number<S>::from_fixed(window.y0) <= in.y0) visit(Box<S>{out.x0, out.y0, out.x1, in.y0});
    if (Number<S>::from_fixed(window.y1) >= in.y1) visit(Box<S>{out.x0, in.y1, out.x1, out.y1});
  }

  const WorldData* world_;
  const Passability* passability_;
  bool sees_rects_;
  std::span<const Rect> extra_rects_;
  Fixed reach_;
  S radius_;
  Box<S> limits_;
  Box<S> bounds_;
};

}  // namespace hullwalk::detail
