// Flow fields over a set of tiles: a cost field, an integration field of distances to the target,
// and the direction of flow at each node. This file sets up the costs and follows the flow.
//
// Emerson, "Crowd Pathfinding and Steering Using Flow Field Tiles", Game AI Pro, 2013.

#include "flow/flow_field.hpp"

#include "route/search/navigation_cache.hpp"
#include "world/collision.hpp"

namespace hullwalk::detail {
namespace {

std::optional<Node> node_under(const NodeGrid& grid, Point at, Fixed radius, Quadrants closed) {
  for (Quadrant quadrant = 0; quadrant < 4; ++quadrant) {
    if ((closed & quadrant_bit(quadrant)) != 0) continue;
    if (const std::optional<Node> node = grid.nearest_node(at, radius, quadrant)) return node;
  }
  return std::nullopt;
}

std::optional<Node> lowest_neighbour(const FlowField& field, Node node) {
  std::optional<Node> best;
  std::uint32_t least = field.distance_at(node);
  for (const Node step : kSteps) {
    if (field.distance_at(node + step) >= least) continue;
    best = node + step;
    least = field.distance_at(node + step);
  }
  return best;
}

/// A smaller unit's field may have a short cut right beside a node that leads the long way round. A
/// stride across that node would turn the unit back.
bool passes_a_ridge(const FlowField& field, Node node) {
  const FlowField::Cell& cell = field.cells[field.index_of(node)];
  const auto is_ridge = [&](Node step) {
    const FlowField::Cell& beside = field.cells[field.index_of(node + step)];
    return beside.distance != FlowField::kUnreached &&
           beside.distance > cell.distance + 2 * kFlowPerCell * std::max(beside.cost, cell.cost);
  };
  return (cell.dx != 0 && is_ridge({cell.dx > 0 ? 1 : -1, 0})) ||
         (cell.dy != 0 && is_ridge({0, cell.dy > 0 ? 1 : -1}));
}

}  // namespace

FlowField::FlowField(const WorldData& world, UnitProfile profile,
                     const std::vector<TileIndex>& tiles)
    : grid(&NavigationCache::zones(world, profile.radius(), {profile.movement}).grid),
      area(world.tiling.cells_of(tiles.front())) {
  for (const TileIndex tile : tiles) area = bounding_union(area, world.tiling.cells_of(tile));
  area = grown(intersection_of(area, world.cells()), 1);
  cells.resize(as_index(stride() * (area.y1 - area.y0)));
  const NodeCosts costs(world, {profile.movement}, profile.side);
  min_cost = costs.range().min_cost;
  std::array<std::uint8_t, kTileArea> of_tile;
  for (const TileIndex tile : tiles) {
    const CellRect nodes = world.tiling.cells_of(tile);
    costs.fill(nodes, of_tile);
    for (std::int32_t y = 0; y < kTileSide; ++y) {
      for (std::uint32_t bits = grid->rows().tile_row(nodes.y0 + y, nodes.x0); bits != 0;
           bits &= bits - 1) {
        const std::int32_t x = std::countr_zero(bits);
        cells[index_of({nodes.x0 + x, nodes.y0 + y})].cost = of_tile[as_index(y * kTileSide + x)];
      }
    }
  }
}

std::optional<FlowStep> follow_flow(const FlowField& field, const GrownWorld<Fixed>& world,
                                    Point at, Fixed radius, Quadrants closed) {
  const NodeGrid& grid = *field.grid;
  const std::optional<Node> node = node_under(grid, at, radius, closed);
  if (!node || field.distance_at(*node) == FlowField::kUnreached) return std::nullopt;
  const FlowField::Cell& cell = field.cells[field.index_of(*node)];
  if (cell.distance == 0) return FlowStep{grid.centre(*node), 0};
  WorkMeter unmetered;
  const auto is_open = [&](Point target) {
    return target != at && can_move_straight(world, at, closed, target, unmetered);
  };

  // A stride of this length ends on another node in any direction.
  constexpr Fixed kStride = cell_fraction(3, 2);
  const Point ahead =
      at + scaled({Fixed::from_int(cell.dx), Fixed::from_int(cell.dy)}, kStride.raw(),
                  std::int64_t{FlowField::kFlowLength} * Fixed::kOne);
  const Quadrants closed_ahead = closed_quadrants(world, ahead, {});
  const std::optional<Node> next = node_under(grid, ahead, radius, closed_ahead);
  if (next && field.distance_at(*next) < cell.distance && !is_pinch(closed_ahead) &&
      !passes_a_ridge(field, *node) && is_open(ahead)) {
    return FlowStep{ahead, cell.distance};
  }
  const std::optional<Node> lower = lowest_neighbour(field, *node);
  if (!lower) return std::nullopt;
  for (const Node target : {*lower, *node}) {
    if (is_open(grid.centre(target))) return FlowStep{grid.centre(target), cell.distance};
  }
  return std::nullopt;
}

}  // namespace hullwalk::detail
