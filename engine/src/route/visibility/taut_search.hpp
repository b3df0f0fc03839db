#pragma once

#include <memory>

#include <limits>
#include <span>
#include "base/min_heap.hpp"
#include "base/work_meter.hpp"
#include "geometry/goal.hpp"
#include "route/grid/search_state.hpp"
#include "route/visibility/visibility_graph.hpp"

namespace hullwalk::detail {

/// Finds the Euclidean shortest path to a goal that is reachable but not in sight.
class TautSearch {
 public:
  struct Target {
    Goal goal;
    /// A path ends where it heads straight into the goal's range, or on one of these points.
    std::span<const Point> other_ends{};
    /// The search fails if no path is shorter than this, in the units of fine_length().
    std::uint64_t length_limit = std::numeric_limits<std::uint64_t>::max();
  };

  /// `closed` holds the quadrants in which the path may not leave its start.
  void begin(std::shared_ptr<VisibilityGraph> graph, Point start, Quadrants closed,
             const Target& target, WorkMeter& work);

  /// Searches until it is done, or until the meter reads `pause_at`.
  SearchState advance(const GrownWorld<Fixed>& world, WorkMeter& work, std::uint64_t pause_at);

  /// Appends the path's points, except its start.
  void append_path(std::vector<Point>& path);

 private:
  /// Vertices are numbered in the order in which this search meets them, from 0 for the start. Ties
  /// go by this number, so no result depends on what the graph has cached.
  using Number = std::uint32_t;

  struct SearchNode {
    Point at;
    VertexId id;
    Number parent;
    /// The straight-line distance to the goal, rounded down.
    std::uint32_t to_goal;
    bool is_open;
    /// Another path to this vertex is so nearly as short that rounding may have chosen wrongly. The
    /// incoming direction is then uncertain, so no edge is pruned.
    bool is_tied;
  };

  struct Label {
    std::uint64_t length = 0;
    Number number = 0;
    std::uint32_t epoch = 0;
  };

  void enqueue(const VisibilityEdge& edge, std::uint64_t length, Number parent);
  /// Tries the goal and each taut edge from a node. Returns the steps that this took.
  std::uint64_t expand(const GrownWorld<Fixed>& world, Number number);

  std::shared_ptr<VisibilityGraph> graph_;
  SweepScratch scratch_;
  Target target_;
  /// The length of the best path to the goal so far, its last node and its end.
  std::uint64_t shortest_ = 0;
  Number last_ = 0;
  Point end_{};
  std::vector<VisibilityEdge> start_edges_;
  std::vector<SearchNode> nodes_;
  /// The labels are indexed by VertexId.
  std::vector<Label> labels_;
  std::uint32_t epoch_ = 0;
  MinHeap<std::uint64_t> open_;
  std::vector<Point> reversed_path_;
};

}  // namespace hullwalk::detail
