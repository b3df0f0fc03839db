#pragma once

#include "route/grid/node_grid.hpp"
#include "route/visibility/visible_set.hpp"

namespace hullwalk::detail {

/// The visibility sweep for cells alone. Cells that are grown by a radius are the same as the
/// blocked nodes, each with a rim of less than half a cell.
class CellSweep {
 public:
  void find_visible(const NodeGrid& grid, Fixed radius, const QuadrantFrame& frame,
                    VisibleSet& visible);

 private:
  /// One side of a wedge of sight. The side itself is not part of the wedge.
  struct WedgeSide {
    Offset offset;
    /// The change in x for each unit of y, in 65536ths, rounded down.
    std::int64_t slope;
  };

  struct Wedge {
    WedgeSide steep;
    WedgeSide flat;
    std::int32_t band;
    /// The first node of the band that is still to be read.
    std::int32_t node;
  };

  /// What remains to do once a wedge is finished, so that vertices come out sorted by angle: the
  /// near corner of the obstacle that split it, and the wedge on that obstacle's other side.
  struct PendingWork {
    std::optional<Offset> near_corner;
    /// How far the obstacles between those two let the point see.
    Offset depth;
    std::optional<Wedge> rest;
  };

  template <bool kEastward>
  class WedgeSweep;

  std::vector<PendingWork> stack_;
};

}  // namespace hullwalk::detail
