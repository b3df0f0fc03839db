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

#include "route/grid/octile.hpp"
#include "route/visibility/changed_tiles.hpp"
#include "route/visibility/jump_sweep.hpp"

namespace hullwalk::detail {
namespace {

int largest_dead_end(const WorldData& world, const CoarseScale& scale) {
  // A higher limit finds hardly any more on real maps.
  constexpr std::int32_t kCells = 96;
  return std::min(kCells, std::max(world.width, world.height) / 2) / scale.cells_in_a_block();
}

}  // namespace

std::uint64_t fine_length(Offset offset) {
  const std::int64_t square = length_squared(offset);
  const std::int64_t root = floor_sqrt(square);
  const std::int64_t rest = (square - root * root) << kFineBits;
  return static_cast<std::uint64_t>((root << kFineBits) + (rest + 2 * root) / (2 * root + 1));
}

std::uint64_t jump_length(Offset offset) {
  return octile_length(
      {offset.x.raw() >> Fixed::kFractionBits, offset.y.raw() >> Fixed::kFractionBits});
}

VisibilityGraph::VisibilityGraph(const WorldData& world, const NodeGrid& grid, Fixed radius,
                                 ClassId movement, GraphKind kind)
    : world_(world),
      grid_(grid),
      radius_(radius),
      movement_(movement),
      kind_(kind),
      scale_(world.width, world.height),
      largest_dead_end_(largest_dead_end(world, scale_)),
      revision_(world.revision),
      rect_revision_(world.rect_revision) {}

void VisibilityGraph::refresh() {
  if (kind_ != GraphKind::cells_and_rects) rect_revision_ = world_.rect_revision;
  if (revision_ == world_.revision && rect_revision_ == world_.rect_revision) return;
  const Tiling& tiling = world_.tiling;
  std::vector<bool> is_changed(tiling.count());
  for (TileIndex tile = 0; tile < tiling.count(); ++tile)
    is_changed[tile] = world_.tile_revisions[tile] > revision_ ||
                       world_.tile_rect_revisions[tile] > rect_revision_;
  const ChangedTiles edited(tiling, is_changed);
  std::erase_if(dependencies_, [&](const Dependency& dependency) {
    if (!edited.has_any_over(cells_behind(dependency.view))) return false;
    Adjacency& adjacency = adjacency_lists_[dependency.id];
    adjacency.explored = 0;
    adjacency.state.store(Adjacency::State::unknown, std::memory_order_relaxed);
    // The dead ends round a vertex depend on whether it sees too much, however far off the edit is.
    if (kind_ == GraphKind::cells)
      tiling.for_each_over(cells_touching(bounding_rect(adjacency.vertex.at, adjacency.vertex.at)),
                           [&](TileIndex tile) { is_changed[tile] = true; });
    return true;
  });
  const ChangedTiles unsettled(tiling, is_changed);
  const std::int32_t beyond = largest_dead_end_ * scale_.cells_in_a_block();
  for (const Dependency& dependency : dependencies_) {
    if (!unsettled.has_any_over(grown(cells_behind(dependency.view), beyond))) continue;
    Adjacency& adjacency = adjacency_lists_[dependency.id];
    adjacency.explored = 0;
    if (adjacency.state.load(std::memory_order_relaxed) == Adjacency::State::sorted_out)
      adjacency.state.store(Adjacency::State::swept, std::memory_order_relaxed);
  }
  revision_ = world_.revision;
  rect_revision_ = world_.rect_revision;
}

void VisibilityGraph::prepare() {
  // Either takes about half a second.
  constexpr std::uint64_t kMostSteps = 20'000'000;
  constexpr std::size_t kMostBytes = std::size_t{96} << 20U;

  const std::uint64_t steps_before = building_steps();
  const GrownWorld<Fixed> obstacles(world_, radius_, movement_, ObstacleFilter::cells);
  SweepScratch scratch;
  const auto prepare_corner = [&](Point at, Quadrant filled) {
    if (obstacles.blocked_quadrants(to_vec<Fixed>(at)) != quadrant_bit(filled)) return;
    const VertexId first = [&] {
      const Lock lock(mutex_);
      return id_of({at, static_cast<Quadrant>(filled ^ 1U), false});
    }();
    sorted_out(first, scratch);
    sorted_out(first + 1, scratch);
  };
  for (std::int32_t y = 0; y < world_.height; ++y) {
    if (building_steps() - steps_before > kMostSteps || bytes() > kMostBytes) return;
    world_.passability_of(movement_).rows.for_each_run(
        y, 0, world_.width, [&](std::int32_t begin, std::int32_t end) {
          const Rect box = grown({Fixed::from_int(begin), Fixed::from_int(y), Fixed::from_int(end),
                                  Fixed::from_int(y + 1)},
                                 radius_);
          prepare_corner({box.x0, box.y0}, 0);
          prepare_corner({box.x1, box.y0}, 1);
          prepare_corner({box.x1, box.y1}, 2);
          prepare_corner({box.x0, box.y1}, 3);
        });
  }
}

void VisibilityGraph::find_visible(const QuadrantFrame& frame, SweepScratch& scratch) const {
  VisibleSet& visible = scratch.visible;
  visible.clear();
  if (kind_ == GraphKind::jumps) return find_jump_points(grid_, frame, visible);
  if (kind_ == GraphKind::cells)
    return scratch.cell_sweep.find_visible(grid_, radius_, frame, visible);
  const auto has_rects_within = [&](Offset depth) {
    return world_.rects.has_any_touching(
        grown(bounding_rect(frame.origin, frame.to_world(depth)), radius_));
  };
  // Among many rectangles, a sweep of the cells would look far past them for nothing. The view
  // takes in what is asked about here, so that a new rectangle there makes it stale.
  constexpr Fixed kNearby = Fixed::from_int(32);
  visible.extend_to({kNearby, kNearby});
  if (!has_rects_within(visible.depth())) {
    scratch.cell_sweep.find_visible(grid_, radius_, frame, visible);
    if (!has_rects_within(visible.depth())) return;
  }
  visible.vertices.clear();
  visible.depths.assign(1, visible.depth());
  scratch.box_sweep.find_visible({world_, radius_, movement_}, frame, visible);
}

VertexId VisibilityGraph::id_of(const Vertex& vertex) {
  const VertexId first =
      numbers_.find_or_insert(vertex.at, vertex.obstacle_quadrant(), adjacency_lists_.size());
  if (first == adjacency_lists_.size()) {
    for (const bool has_horizontal_wall : {false, true}) {
      const auto onward = static_cast<Quadrant>(
          vertex.onward ^ (has_horizontal_wall == vertex.has_horizontal_wall ? 0 : 2));
      Adjacency& adjacency = adjacency_lists_.grow();
      adjacency.vertex = {vertex.at, onward, has_horizontal_wall};
      if (kind_ != GraphKind::jumps)
        adjacency.turn = ((onward & 1U) != 0) == has_horizontal_wall ? 1 : -1;
    }
    bytes_.fetch_add(3 * sizeof(Adjacency), std::memory_order_relaxed);
  }
  return first + (vertex.has_horizontal_wall ? 1 : 0);
}

VisibilityEdge VisibilityGraph::edge_to(Point from, const Vertex& vertex) {
  const Offset offset = offset_between(from, vertex.at);
  return {vertex.at, id_of(vertex),
          kind_ == GraphKind::jumps ? jump_length(offset) : fine_length(offset)};
}

CoarseBox VisibilityGraph::find_edges_from(const QuadrantFrame& frame, SweepScratch& scratch,
                                           std::vector<VisibilityEdge>& edges) {
  find_visible(frame, scratch);
  const Lock lock(mutex_);
  for (const Vertex& vertex : scratch.visible.vertices)
    edges.push_back(edge_to(frame.origin, vertex));
  return scale_.box_round(bounding_rect(frame.origin, frame.to_world(scratch.visible.depth())));
}

void VisibilityGraph::compute_edges(VertexId id, SweepScratch& scratch, std::uint64_t step_limit) {
  Adjacency& adjacency = adjacency_lists_[id];
  const QuadrantFrame frame{adjacency.vertex.at, adjacency.vertex.onward};
  VisibleSet& visible = scratch.visible;
  visible.step_limit = step_limit;
  find_visible(frame, scratch);
  if (adjacency.vertex.has_horizontal_wall && kind_ != GraphKind::jumps) visible.reverse();

  const Lock lock(mutex_);
  const Adjacency::State known = adjacency.state;
  const Adjacency::State learned =
      visible.is_cut_short() ? Adjacency::State::too_wide : Adjacency::State::swept;
  if (known >= learned) return;
  building_steps_.fetch_add(static_cast<std::size_t>(visible.steps) + visible.vertices.size(),
                            std::memory_order_relaxed);
  if (visible.is_cut_short()) visible.vertices.clear();
  adjacency.edges.clear();
  reserve(adjacency.edges, visible.vertices.size());
  Offset depth = visible.depths.front();
  const auto view = [&] {
    return scale_.box_round(bounding_rect(frame.origin, frame.to_world(depth)));
  };
  for (std::size_t i = 0; i < visible.vertices.size(); ++i) {
    adjacency.edges.push_back({edge_to(frame.origin, visible.vertices[i]), view()});
    depth = further_of(depth, visible.depths[i + 1]);
  }
  if (known == Adjacency::State::unknown) {
    adjacency.is_wide = kind_ == GraphKind::cells && visible.steps > Adjacency::kWideSweep;
    adjacency.sees_many = visible.is_scattered() || visible.vertices.size() > Adjacency::kManyEdges;
    // A sweep that was cut short could have read any part of its quadrant.
    if (adjacency.is_wide) depth = {Fixed::from_int(kMaxWorldSide), Fixed::from_int(kMaxWorldSide)};
    adjacency.view = view();
    dependencies_.push_back({id, adjacency.view});
  }
  adjacency.state.store(learned, std::memory_order_release);
}

bool VisibilityGraph::matches_rebuild() {
  VisibilityGraph fresh(world_, grid_, radius_, movement_, kind_);
  SweepScratch scratch;
  const Lock exploring(exploring_mutex_);
  const Lock lock(mutex_);
  return std::all_of(dependencies_.begin(), dependencies_.end(), [&](const Dependency& dependency) {
    const Adjacency& ours = adjacency_lists_[dependency.id];
    const VertexId id = fresh.id_of(ours.vertex);
    if (ours.state == Adjacency::State::too_wide) return fresh.is_wide(id, scratch);
    const Adjacency& theirs =
        ours.explored > 0 ? fresh.sorted_out(id, scratch) : fresh.adjacency(id, scratch);
    if (ours.view != theirs.view || ours.edges.size() != theirs.edges.size()) return false;
    for (std::size_t i = 0; i < ours.edges.size(); ++i) {
      const OutgoingEdge& a = ours.edges[i];
      const OutgoingEdge& b = theirs.edges[i];
      if (adjacency_lists_[a.id()].vertex != fresh.adjacency_lists_[b.id()].vertex ||
          a.view_before != b.view_before || (i < ours.explored && a.reach != b.reach))
        return false;
    }
    return true;
  });
}

}  // namespace hullwalk::detail
