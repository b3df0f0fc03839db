#pragma once

#include <memory>

#include "base/min_heap.hpp"
#include "base/work_meter.hpp"
#include "route/grid/node_costs.hpp"
#include "route/grid/octile.hpp"
#include "route/grid/search_state.hpp"
#include "route/grid/search_target.hpp"
#include "world/grown_world.hpp"

namespace hullwalk::detail {

/// Finds the cheapest path in 8 directions that cuts no corner. A step costs its length times the
/// mean cost of its two nodes.
class GridSearch {
 public:
  void begin(const NodeGrid& grid, const NodeCosts& costs, Node from, const SearchTarget& target);

  /// Searches until it is done, or until the meter reads `pause_at`.
  SearchState advance(WorkMeter& work, std::uint64_t pause_at);

  /// Appends the path to the goal, or to any node that has been settled.
  void append_path(std::vector<Node>& nodes) const { append_path_to(last_, nodes); }
  void append_path_to(Node last, std::vector<Node>& nodes) const;

  // These three let a caller choose the starts and the ends. Its costs are in kCostPerCell.
  static constexpr std::uint64_t kCostPerCell = 2 * kStraightStep;
  /// `rects` is the world with free rectangles that steps must avoid too, or null.
  void begin_with_no_start(const NodeGrid& grid, const NodeCosts& costs, const SearchTarget& target,
                           const GrownWorld<Fixed>* rects);
  void add_start(Node node, std::uint64_t cost);
  struct Settled {
    Node node;
    std::uint64_t cost;
  };
  /// Settles and expands the next node, unless no path through it can cost less than `limit`.
  std::optional<Settled> settle_next(std::uint64_t limit, WorkMeter& work);

  /// The search has read no node outside this box.
  const CellRect& touched() const { return touched_; }

 private:
  /// The search's state for one tile. Pages are set up on first use, so a search pays only for the
  /// tiles that it enters.
  struct Page {
    TileIndex tile;
    std::array<std::uint64_t, kTileArea> path_cost;
    std::array<std::uint8_t, kTileArea> cost;
    std::array<std::uint8_t, kTileArea> last_move;
  };

  struct Entry {
    std::uint64_t estimate;
    /// Breaks ties by the distance left, which prefers the deeper node, and then by position.
    std::uint64_t tie;

    friend bool operator<(const Entry& a, const Entry& b) {
      return a.estimate < b.estimate || (a.estimate == b.estimate && a.tie < b.tie);
    }
  };

  Page& page_of(Node node);
  std::uint64_t heuristic(Node node) const;
  void enqueue(Node node, Page& page, std::uint64_t path_cost, std::uint8_t last_move);
  /// Closes the best open node and makes it `last_`. Returns false if it was closed already.
  bool close_next();
  void expand(Node node, const Page& page, WorkMeter& work);

  const NodeGrid* grid_ = nullptr;
  std::optional<NodeCosts> costs_;
  SearchTarget target_;
  const GrownWorld<Fixed>* rects_ = nullptr;
  Node last_;
  CellRect touched_;
  std::vector<Page*> page_table_;
  std::vector<std::unique_ptr<Page>> pages_;
  std::size_t pages_used_ = 0;
  std::size_t pages_paid_for_ = 0;
  MinHeap<Entry> open_;
};

}  // namespace hullwalk::detail
