// A visibility graph over the convex corners of the grown obstacles, built lazily. It keeps only
// the edges on which a path can be taut, as the sparse visibility graph of the second paper does.
//
// Lozano-Perez and Wesley, "An Algorithm for Planning Collision-Free Paths Among Polyhedral
//   Obstacles", Communications of the ACM, 1979.
// Oh and Leong, "Edge N-Level Sparse Visibility Graphs: Fast Optimal Any-Angle Pathfinding Using
//   Hierarchical Taut Paths", SoCS, 2017.

#include "route/visibility/visibility_graph.hpp"

#include <algorithm>
#include <utility>

namespace hullwalk::detail {

std::uint64_t fine_length(Offset offset) {
  const std::int64_t square = length_squared(offset);
  const std::int64_t root = floor_sqrt(square);
  const std::int64_t rest = (square - root * root) << kFineBits;
  return static_cast<std::uint64_t>((root << kFineBits) + (rest + 2 * root) / (2 * root + 1));
}

VisibilityGraph::VisibilityGraph(const WorldData& world, const NodeGrid& grid, Fixed radius,
                                 ClassId movement, ObstacleFilter filter)
    : world_(world),
      grid_(grid),
      radius_(radius),
      movement_(movement),
      sees_rects_(filter == ObstacleFilter::all),
      revision_(world.revision),
      rect_revision_(world.rect_revision) {}

void VisibilityGraph::refresh() {
  if (!sees_rects_) rect_revision_ = world_.rect_revision;
  if (revision_ == world_.revision && rect_revision_ == world_.rect_revision) return;
  const auto has_changed = [&](TileIndex tile) {
    return world_.tile_revisions[tile] > revision_ ||
           world_.tile_rect_revisions[tile] > rect_revision_;
  };
  CellRect changed{kMaxWorldSide, kMaxWorldSide, 0, 0};
  for (TileIndex tile = 0; tile < world_.tiling.count(); ++tile) {
    if (has_changed(tile)) changed = bounding_union(changed, world_.tiling.cells_of(tile));
  }
  std::erase_if(dependencies_, [&](const Dependency& dependency) {
    const auto [x0, y0, x1, y1] = dependency.tiles;
    const CellRect common =
        intersection_of(changed, {x0 * kTileSide, y0 * kTileSide, x1 * kTileSide, y1 * kTileSide});
    if (is_empty(common)) return false;
    bool is_stale = false;
    world_.tiling.for_each_over(common,
                                [&](TileIndex tile) { is_stale = is_stale || has_changed(tile); });
    if (is_stale) adjacency_lists_[dependency.id].is_cached = false;
    return is_stale;
  });
  revision_ = world_.revision;
  rect_revision_ = world_.rect_revision;
}

void VisibilityGraph::find_visible(const QuadrantFrame& frame, SweepScratch& scratch) const {
  VisibleSet& visible = scratch.visible;
  visible.vertices.clear();
  visible.depth = {};
  visible.steps = 0;
  scratch.cell_sweep.find_visible(grid_, radius_, frame, visible);
  if (!sees_rects_ || world_.rects.empty() ||
      !world_.rects.has_any_touching(
          grown(bounding_rect(frame.origin, frame.to_world(visible.depth)), radius_)))
    return;
  visible.vertices.clear();
  scratch.box_sweep.find_visible({world_, radius_, movement_}, frame, visible);
}

void VisibilityGraph::append_edges(Point from, const VisibleSet& visible,
                                   std::vector<VisibilityEdge>& edges) {
  for (const Vertex& vertex : visible.vertices) {
    const VertexId first =
        numbers_.find_or_insert(vertex.at, vertex.obstacle_quadrant(), adjacency_lists_.size());
    if (first == adjacency_lists_.size()) {
      for (const bool has_horizontal_wall : {false, true}) {
        const auto onward = static_cast<Quadrant>(
            vertex.onward ^ (has_horizontal_wall == vertex.has_horizontal_wall ? 0 : 2));
        adjacency_lists_.grow().vertex = {vertex.at, onward, has_horizontal_wall};
      }
      bytes_ += 3 * sizeof(Adjacency);
    }
    edges.emplace_back(vertex.at, first + (vertex.has_horizontal_wall ? 1 : 0),
                       fine_length(offset_between(from, vertex.at)));
  }
}

std::uint64_t VisibilityGraph::find_edges_from(const QuadrantFrame& frame, SweepScratch& scratch,
                                               std::vector<VisibilityEdge>& edges) {
  find_visible(frame, scratch);
  const Lock lock(mutex_);
  append_edges(frame.origin, scratch.visible, edges);
  return scratch.visible.steps;
}

void VisibilityGraph::compute_edges(VertexId id, SweepScratch& scratch) {
  Adjacency& adjacency = adjacency_lists_[id];
  const QuadrantFrame frame{adjacency.vertex.at, adjacency.vertex.onward};
  VisibleSet& visible = scratch.visible;
  find_visible(frame, scratch);
  if (adjacency.vertex.has_horizontal_wall)
    std::reverse(visible.vertices.begin(), visible.vertices.end());

  const Lock lock(mutex_);
  if (adjacency.is_cached) return;
  bytes_ +=
      (visible.vertices.size() - std::min(visible.vertices.size(), adjacency.edges.capacity())) *
      sizeof(VisibilityEdge);
  adjacency.edges.clear();
  adjacency.edges.reserve(visible.vertices.size());
  append_edges(frame.origin, visible, adjacency.edges);
  adjacency.far_corner = frame.to_world(visible.depth);
  const CellRect cells = intersection_of(
      world_.cells(),
      cells_touching(grown(bounding_rect(frame.origin, adjacency.far_corner), radius_)));
  const auto tile = [](std::int32_t cell) { return static_cast<std::uint8_t>(cell >> kTileShift); };
  dependencies_.push_back({id,
                           {tile(cells.x0), tile(cells.y0), tile(cells.x1 + kTileSide - 1),
                            tile(cells.y1 + kTileSide - 1)}});
  adjacency.is_cached.store(true, std::memory_order_release);
}

bool VisibilityGraph::matches_rebuild() {
  const Lock lock(mutex_);
  SweepScratch scratch;
  return std::all_of(dependencies_.begin(), dependencies_.end(), [&](const Dependency& dependency) {
    const Adjacency& adjacency = adjacency_lists_[dependency.id];
    const QuadrantFrame frame{adjacency.vertex.at, adjacency.vertex.onward};
    find_visible(frame, scratch);
    std::vector<Vertex>& seen = scratch.visible.vertices;
    if (adjacency.vertex.has_horizontal_wall) std::reverse(seen.begin(), seen.end());
    return adjacency.far_corner == frame.to_world(scratch.visible.depth) &&
           std::equal(seen.begin(), seen.end(), adjacency.edges.begin(), adjacency.edges.end(),
                      [&](const Vertex& one, const VisibilityEdge& edge) {
                        return one == adjacency_lists_[edge.id()].vertex;
                      });
  });
}

}  // namespace hullwalk::detail
