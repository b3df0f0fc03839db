#pragma once

#include <span>

#include "base/work_meter.hpp"
#include "route/grid/node_grid.hpp"

namespace hullwalk::detail {

/// The cost of each node for one class, which is the highest cost of the node's cells. The cost of
/// a node that is not free has no meaning.
class NodeCosts {
 public:
  NodeCosts(const WorldData& world, ClassId movement, std::int32_t side)
      : world_(&world),
        costs_(&world.classes[movement.index].movement),
        impassable_(&world.passability_of(movement).rows),
        side_(side),
        range_(world.cost_range(movement)) {}

  CostRange range() const { return range_; }

  /// Writes the costs of a block of nodes, row by row. The block is at most one tile in size.
  void fill(const CellRect& nodes, std::span<std::uint8_t> costs) const;

  /// The steps that fill() takes for a whole tile, beyond what a search of that tile counts anyway.
  std::uint64_t steps_to_fill() const {
    constexpr std::int32_t kCellsPerStep = 512;
    return range_.is_uniform || side_ <= kWidestCheapNode
               ? 0
               : as_index(side_ * (kTileSide + side_) * kTileSide / kCellsPerStep);
  }

  /// Returns the cost of a straight leg, in raw units of length times cost. Each part of it pays
  /// for the node whose centre is nearest, and along the border between two for the cheaper.
  std::int64_t cost_of_leg(Point from, Point to, WorkMeter& work) const;
  std::int64_t cost_of_path(std::span<const Point> path, WorkMeter& work) const;

 private:
  /// The cost of a wider node takes long enough to count as steps of its own.
  static constexpr std::int32_t kWidestCheapNode = 4;

  /// Returns the highest cost among the node's cells that the unit may enter, or zero if none.
  std::uint8_t cost_of_open_cells(Node node) const;
  /// Returns the highest cost among these cells, ignoring any outside the world.
  std::uint8_t max_cost(const CellRect& cells) const;

  const WorldData* world_;
  const MovementClass* costs_;
  const BitGrid* impassable_;
  std::int32_t side_;
  CostRange range_;
};

}  // namespace hullwalk::detail
