#pragma once

#include <limits>
#include <memory>
#include <span>

#include "base/min_heap.hpp"
#include "base/work_meter.hpp"
#include "geometry/goal.hpp"
#include "route/grid/search_state.hpp"
#include "route/visibility/visibility_graph.hpp"

namespace hullwalk::detail {

/// Whether a goal is so close that a search does better without data that must be built for it.
/// The limit shrinks with the world, so that small test scenes take both ways too.
bool is_near(const WorldData& world, Point start, Point goal);

struct GraphTarget {
  static constexpr std::uint32_t kExact = 1024;

  Goal goal;
  /// A path ends where it heads straight into the goal's range, or on one of these points.
  std::span<const Point> other_ends{};
  /// The search fails if no path is shorter than this, in the units of the graph's edges.
  std::uint64_t length_limit = std::numeric_limits<std::uint64_t>::max();
  /// The path may be this many times as long as the shortest, in 1024ths.
  std::uint32_t weight = kExact;
  /// The search fails if it starts among scattered obstacles or meets a wide sweep, since the graph
  /// there takes milliseconds to build.
  bool shuns_the_open = false;
};

/// Finds the shortest path in a graph, to a goal that is reachable but not in sight. `kJumps` says
/// whether the graph is one of jumps.
template <bool kJumps>
class GraphSearch {
 public:
  /// `closed` holds the quadrants in which the path may not leave its start.
  void begin(std::shared_ptr<VisibilityGraph> graph, const GrownWorld<Fixed>& world, Point start,
             Quadrants closed, const GraphTarget& target, bool is_goal_near);

  /// Searches until it is done, or until the meter reads `pause_at`.
  SearchState advance(WorkMeter& work, std::uint64_t pause_at);

  /// Appends the vertices on the path, and its end.
  void append_path(std::vector<Point>& path);

  /// Lets go of the graph, if the search has not ended and will not be resumed.
  void abandon() { graph_.reset(); }
  /// The graph of a paused search.
  VisibilityGraph& graph() const { return *graph_; }
  /// No cell outside this box has had a bearing on a paused search.
  CellRect touched() const { return graph_->cells_behind(touched_); }

 private:
  /// Vertices are numbered in the order in which this search meets them, from 0 for the start. Ties
  /// go by this number, so no result depends on what the graph has cached.
  using Number = std::uint32_t;

  struct SearchNode {
    Point at;
    VertexId id;
    Number parent;
    /// The heuristic, in the units of the heap.
    std::uint32_t to_goal;
    bool is_open;
    /// Another path to this vertex is so nearly as short that rounding may have chosen wrongly. The
    /// incoming direction is then uncertain, so no edge is pruned for being slack.
    bool is_tied;
  };

  struct Label {
    std::uint64_t length = 0;
    Number number = 0;
    std::uint32_t epoch = 0;
  };

  std::uint32_t heuristic(Point from) const;
  void enqueue(const VisibilityEdge& edge, std::uint64_t length, Number parent);
  // Each of these three returns the steps that it took.
  std::uint64_t expand_start();
  std::uint64_t expand(Number number);
  std::uint64_t try_ends(const Adjacency& from, Offset arriving, std::uint64_t length,
                         Number number);

  std::shared_ptr<VisibilityGraph> graph_;
  std::optional<GrownWorld<Fixed>> world_;
  SweepScratch scratch_;
  GraphTarget target_;
  CoarseBox goal_box_;
  CoarseBox touched_;
  Quadrants quadrants_left_ = 0;
  bool has_given_up_ = false;
  /// The search leaves dead ends out once it has met this many vertices.
  std::size_t prunes_from_ = 0;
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

using TautSearch = GraphSearch<false>;
using JumpGraphSearch = GraphSearch<true>;

}  // namespace hullwalk::detail
