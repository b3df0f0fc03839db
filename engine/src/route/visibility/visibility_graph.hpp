#pragma once

#include <atomic>

#include "base/stable_array.hpp"
#include "local/corner_table.hpp"
#include "route/visibility/box_sweep.hpp"
#include "route/visibility/cell_sweep.hpp"

namespace hullwalk::detail {

/// Edge lengths have this many more fraction bits than Fixed. They are in 2^-23 cell, rounded up.
inline constexpr unsigned kFineBits = 7;
std::uint64_t fine_length(Offset offset);

/// Twice the number of a corner, plus one if the vertex has a horizontal wall. Corners are numbered
/// as queries meet them, so no result may depend on the ids.
using VertexId = std::uint32_t;

/// A straight line to a vertex.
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

/// A vertex and the edges that leave it, sorted with the sharpest turn first.
struct Adjacency {
  Vertex vertex{};
  std::atomic<bool> is_cached{false};
  /// Everything that the vertex sees lies in the box between it and this point.
  Point far_corner{};
  std::vector<VisibilityEdge> edges{};
};

/// One thread's scratch memory for visibility sweeps.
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
                  ObstacleFilter filter);

  /// Drops the edges that edits have made stale. The grid must be up to date, and no search may be
  /// running.
  void refresh();

  const Adjacency& adjacency(VertexId id, SweepScratch& scratch) {
    Adjacency& cached = adjacency_lists_[id];
    if (!cached.is_cached.load(std::memory_order_acquire)) compute_edges(id, scratch);
    return cached;
  }

  /// Appends the edges from a point into a free quadrant. Returns the steps that this took.
  std::uint64_t find_edges_from(const QuadrantFrame& frame, SweepScratch& scratch,
                                std::vector<VisibilityEdge>& edges);

  /// Whether all cached edges are what a fresh sweep finds.
  bool matches_rebuild();
  std::size_t bytes() const { return bytes_.load(std::memory_order_relaxed); }

 private:
  /// A vertex whose edges are cached, and the box of tiles that they depend on.
  struct Dependency {
    VertexId id;
    std::array<std::uint8_t, 4> tiles;
  };

  void find_visible(const QuadrantFrame& frame, SweepScratch& scratch) const;
  void compute_edges(VertexId id, SweepScratch& scratch);
  /// The caller holds the mutex.
  void append_edges(Point from, const VisibleSet& visible, std::vector<VisibilityEdge>& edges);

  const WorldData& world_;
  const NodeGrid& grid_;
  Fixed radius_;
  ClassId movement_;
  bool sees_rects_;
  std::uint64_t revision_;
  std::uint64_t rect_revision_;

  Mutex mutex_;
  CornerTable numbers_;
  StableArray<Adjacency> adjacency_lists_;
  std::vector<Dependency> dependencies_;
  std::atomic<std::size_t> bytes_{0};
};

}  // namespace hullwalk::detail
