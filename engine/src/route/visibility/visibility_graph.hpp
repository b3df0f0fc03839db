#pragma once

#include <atomic>

#include "base/stable_array.hpp"
#include "local/corner_table.hpp"
#include "route/visibility/box_sweep.hpp"
#include "route/visibility/cell_sweep.hpp"
#include "route/visibility/coarse_box.hpp"

namespace hullwalk::detail {

/// What the edges of a graph are.
enum class GraphKind : std::uint8_t {
  /// Lines of sight between the corners of cells.
  cells,
  /// Lines of sight between the corners of cells and free rectangles.
  cells_and_rects,
  /// Jumps in 8 directions between the nodes beside the corners of cells.
  jumps,
};

/// Lines of sight have this many more fraction bits than Fixed. They are in 2^-23 cell, rounded up.
inline constexpr unsigned kFineBits = 7;
std::uint64_t fine_length(Offset offset);
/// The length of a jump, in the units of octile_length().
std::uint64_t jump_length(Offset offset);

/// Twice the number of a corner, plus one if the vertex has a horizontal wall. Corners are numbered
/// as queries meet them, so no result may depend on the ids.
using VertexId = std::uint32_t;

/// A line of sight or a jump to a vertex.
class VisibilityEdge {
 public:
  VisibilityEdge(Point to, VertexId id, std::uint64_t length)
      : to_(to), packed_(length << kIdBits | id) {}

  Point to() const { return to_; }
  VertexId id() const { return static_cast<VertexId>(packed_ & ((1U << kIdBits) - 1)); }
  std::uint64_t length() const { return packed_ >> kIdBits; }

 private:
  static constexpr unsigned kIdBits = 28;

  Point to_;
  std::uint64_t packed_;
};

/// An edge that leaves a vertex, and what lies beyond it.
struct OutgoingEdge : VisibilityEdge {
  /// What the vertex sees in the directions that come before this edge.
  CoarseBox view_before{};
  /// Everywhere that a taut path can go on to. Unless that is everywhere(), the edge is a dead end.
  CoarseBox reach{};
};

/// A vertex and the edges that leave it, sorted with the sharpest turn first.
struct Adjacency {
  /// `too_wide` says only that a sweep takes over kWideSweep steps, and has no edges.
  enum class State : std::uint8_t { unknown, too_wide, swept, sorted_out };

  // A vertex that sees this far or this many has few dead ends, so none is looked for beyond it.
  static constexpr std::uint64_t kWideSweep = 16'384;
  static constexpr std::size_t kManyEdges = 96;

  /// Whether a path that arrives in this direction is taut if it goes on to a point.
  bool is_taut(Offset arriving, Point to) const {
    return cross_sign(arriving, offset_between(vertex.at, to)) * turn >= 0;
  }

  Vertex vertex{};
  std::atomic<State> state{State::unknown};
  /// 1 if paths turn right here, -1 if they turn left, and 0 if they may take every edge.
  std::int8_t turn = 0;
  bool is_being_explored = false;
  bool is_wide = false;
  /// It sees many vertices, or scattered obstacles.
  bool sees_many = false;
  /// Everything that the vertex sees.
  CoarseBox view{};
  std::vector<OutgoingEdge> edges{};

  /// So many of the edges have their reach.
  std::uint32_t explored = 0;
  /// Once the edges are sorted out: a box round the dead ends, and the edges that are none.
  CoarseBox dead_ends{};
  std::vector<VisibilityEdge> through_edges{};
};

/// One thread's scratch memory for sweeps.
struct SweepScratch {
  CellSweep cell_sweep;
  BoxSweep box_sweep;
  VisibleSet visible;
};

/// Records which corners see each other, for one radius and passability. The graph starts empty,
/// computes a vertex's edges when a search first needs them, and drops those that an edit could
/// change. Any number of threads may use it at once.
class VisibilityGraph {
 public:
  VisibilityGraph(const WorldData& world, const NodeGrid& grid, Fixed radius, ClassId movement,
                  GraphKind kind);

  GraphKind kind() const { return kind_; }
  const NodeGrid& grid() const { return grid_; }
  const CoarseScale& scale() const { return scale_; }
  /// The cells on which what is seen in a box depends.
  CellRect cells_behind(CoarseBox view) const {
    return grown(scale_.cells_of(view), grid_.side() + 1);
  }

  /// Drops what edits have made stale. The grid must be up to date, and no search may be running.
  void refresh();
  /// Computes the edges of all corners now, or of as many as a bounded amount of work allows.
  void prepare();

  /// Whether a vertex's sweep is wide. It never takes longer to tell than a narrow sweep does.
  bool is_wide(VertexId id, SweepScratch& scratch) {
    Adjacency& cached = adjacency_lists_[id];
    if (cached.state.load(std::memory_order_acquire) == Adjacency::State::unknown)
      compute_edges(id, scratch, Adjacency::kWideSweep);
    return cached.is_wide;
  }
  const Adjacency& adjacency(VertexId id, SweepScratch& scratch) { return swept(id, scratch); }
  /// The same, with the dead ends sorted out.
  const Adjacency& sorted_out(VertexId id, SweepScratch& scratch) {
    Adjacency& cached = adjacency_lists_[id];
    if (cached.state.load(std::memory_order_acquire) != Adjacency::State::sorted_out)
      sort_out(id, scratch);
    return cached;
  }

  /// Appends the edges from a point into a free quadrant, and returns what the point sees there. It
  /// heeds the step limit of the scratch memory's set.
  CoarseBox find_edges_from(const QuadrantFrame& frame, SweepScratch& scratch,
                            std::vector<VisibilityEdge>& edges);

  /// Whether all that is cached is what a fresh graph finds.
  bool matches_rebuild();
  std::size_t bytes() const { return bytes_.load(std::memory_order_relaxed); }
  /// The steps that went into the cache, which no query counts as its work.
  std::uint64_t building_steps() const { return building_steps_.load(std::memory_order_relaxed); }

 private:
  /// A vertex that has been swept, and its view.
  struct Dependency {
    VertexId id;
    CoarseBox view;
  };

  /// The next edge of `from` to be explored, and how many edges beyond it are in `reach` so far.
  struct Exploration {
    Adjacency* from;
    Adjacency* to;
    std::uint32_t followed;
    CoarseBox reach;
  };

  Adjacency& swept(VertexId id, SweepScratch& scratch) {
    Adjacency& cached = adjacency_lists_[id];
    if (cached.state.load(std::memory_order_acquire) < Adjacency::State::swept)
      compute_edges(id, scratch, UINT64_MAX);
    return cached;
  }
  void find_visible(const QuadrantFrame& frame, SweepScratch& scratch) const;
  void compute_edges(VertexId id, SweepScratch& scratch, std::uint64_t step_limit);
  /// The caller of these two holds `mutex_`.
  VertexId id_of(const Vertex& vertex);
  VisibilityEdge edge_to(Point from, const Vertex& vertex);
  template <class Element>
  void reserve(std::vector<Element>& elements, std::size_t count) {
    bytes_.fetch_add((count - std::min(count, elements.capacity())) * sizeof(Element),
                     std::memory_order_relaxed);
    elements.reserve(count);
  }

  // dead_ends.cpp defines these.
  void sort_out(VertexId id, SweepScratch& scratch);
  void explore_next_edge(Adjacency& from, SweepScratch& scratch);
  bool sees_too_much(VertexId id, SweepScratch& scratch);
  bool begin_exploring(Adjacency& from, SweepScratch& scratch);
  bool follow_explored_edges(Exploration& exploration) const;
  void end_exploring(CoarseBox reach);

  const WorldData& world_;
  const NodeGrid& grid_;
  Fixed radius_;
  ClassId movement_;
  GraphKind kind_;
  CoarseScale scale_;
  /// An edge counts as a dead end only if its reach is no larger than this, in blocks. That bounds
  /// both the work to find one and the area in which an edit can change one.
  int largest_dead_end_;
  std::uint64_t revision_;
  std::uint64_t rect_revision_;

  Mutex mutex_;
  CornerTable numbers_;
  StableArray<Adjacency> adjacency_lists_;
  std::vector<Dependency> dependencies_;
  std::atomic<std::size_t> bytes_{0};
  std::atomic<std::size_t> building_steps_{0};

  Mutex exploring_mutex_;
  std::vector<Exploration> explorations_;
};

}  // namespace hullwalk::detail
