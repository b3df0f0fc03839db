// A* over the visibility graph, with taut-path pruning: a shortest path bends only round obstacles,
// so the search skips every edge on which the path would be slack.
//
// Hart, Nilsson and Raphael, "A Formal Basis for the Heuristic Determination of Minimum Cost
//   Paths", IEEE Transactions on Systems Science and Cybernetics, 1968.
// Oh and Leong, "Edge N-Level Sparse Visibility Graphs: Fast Optimal Any-Angle Pathfinding Using
//   Hierarchical Taut Paths", SoCS, 2017.

#include "route/visibility/taut_search.hpp"

#include <utility>

#include "geometry/polyline.hpp"
#include "world/collision.hpp"

namespace hullwalk::detail {
namespace {

// A heap entry packs the estimate, in 2^-14 cell, above the node's number.
constexpr unsigned kNodeBits = 26;
constexpr unsigned kCoarseBits = kFineBits + 2;
// Two lengths this close may be in the wrong order, since each edge is rounded up by less than one.
constexpr std::uint64_t kNearlyEqual = 1024;
constexpr std::uint64_t kReadsPerStep = 16;

}  // namespace

void TautSearch::begin(std::shared_ptr<VisibilityGraph> graph, Point start, Quadrants closed,
                       const Target& target, WorkMeter& work) {
  graph_ = std::move(graph);
  target_ = target;
  shortest_ = target.length_limit;
  last_ = 0;
  if (++epoch_ == 0) {
    labels_.clear();
    epoch_ = 1;
  }
  open_.clear();
  nodes_.assign(1, {start, 0, 0, 0, false, false});
  start_edges_.clear();
  for (Quadrant quadrant = 0; quadrant < 4; ++quadrant) {
    if ((closed & quadrant_bit(quadrant)) == 0 &&
        !work.step(1 + graph_->find_edges_from({start, quadrant}, scratch_, start_edges_) /
                           kReadsPerStep))
      return;
  }
  for (const VisibilityEdge& edge : start_edges_) enqueue(edge, edge.length(), 0);
}

void TautSearch::enqueue(const VisibilityEdge& edge, std::uint64_t length, Number parent) {
  if (edge.id() >= labels_.size()) labels_.resize(std::size_t{edge.id() | 1U} * 3 / 4 * 2 + 2);
  Label& label = labels_[edge.id()];
  if (label.epoch == epoch_ && label.length + kNearlyEqual < length) return;
  const Label& opposite = labels_[edge.id() ^ 1U];
  if (opposite.epoch == epoch_ && opposite.length + kNearlyEqual < length) return;

  if (label.epoch != epoch_) {
    label = {length, static_cast<Number>(nodes_.size()), epoch_};
    const auto to_goal = static_cast<std::uint32_t>(target_.goal.distance_left(edge.to()).raw());
    nodes_.push_back({edge.to(), edge.id(), parent, to_goal, true, false});
  } else {
    SearchNode& node = nodes_[label.number];
    const bool is_tied =
        length + kNearlyEqual >= label.length && (node.is_tied || parent != node.parent);
    if (std::exchange(node.is_tied, is_tied) == is_tied && length >= label.length) return;
    if (length < label.length) node.parent = parent;
    label.length = std::min(label.length, length);
    node.is_open = true;
  }
  const std::uint64_t estimate =
      label.length + (std::uint64_t{nodes_[label.number].to_goal} << kFineBits);
  open_.push(estimate >> kCoarseBits << kNodeBits | label.number);
}

std::uint64_t TautSearch::expand(const GrownWorld<Fixed>& world, Number number) {
  const SearchNode node = nodes_[number];
  const std::uint64_t length = labels_[node.id].length;
  const Adjacency& adjacency = graph_->adjacency(node.id, scratch_);
  // `limit` is the incoming direction, reversed if needed so that taut edges lie to its right.
  const bool turns_right =
      ((adjacency.vertex.onward & 1U) != 0) == adjacency.vertex.has_horizontal_wall;
  const Offset in = offset_between(nodes_[node.parent].at, node.at);
  const Offset limit = node.is_tied ? Offset{} : turns_right ? in : -in;
  const auto is_taut = [&](Point to) {
    return cross_sign(limit, offset_between(node.at, to)) >= 0;
  };

  WorkMeter work;
  const auto try_end = [&](Point end) {
    if (!touch(bounding_rect(node.at, adjacency.far_corner), bounding_rect(end, end)) ||
        !is_taut(end))
      return;
    const std::uint64_t whole = length + fine_length(offset_between(node.at, end));
    if (whole < shortest_ &&
        (end == node.at ||
         can_move_straight(world, node.at, quadrant_bit(adjacency.vertex.obstacle_quadrant()), end,
                           work))) {
      shortest_ = whole;
      last_ = number;
      end_ = end;
    }
  };
  try_end(target_.goal.entry_from(node.at));
  for (const Point end : target_.other_ends) try_end(end);
  std::uint64_t edges_read = target_.other_ends.size();
  for (const VisibilityEdge& edge : adjacency.edges) {
    if (!is_taut(edge.to())) break;
    ++edges_read;
    enqueue(edge, length + edge.length(), number);
  }
  return 1 + work.spent() + edges_read / kReadsPerStep;
}

SearchState TautSearch::advance(const GrownWorld<Fixed>& world, WorkMeter& work,
                                std::uint64_t pause_at) {
  while (!open_.empty() && open_.top() >> kNodeBits <= shortest_ >> kCoarseBits) {
    if (work.spent() >= pause_at) return SearchState::paused;
    const auto number = static_cast<Number>(open_.pop() & ((1U << kNodeBits) - 1));
    if (std::exchange(nodes_[number].is_open, false) && !work.step(expand(world, number))) break;
  }
  graph_.reset();
  return last_ != 0 ? SearchState::found : SearchState::failed;
}

void TautSearch::append_path(std::vector<Point>& path) {
  reversed_path_.assign(1, end_);
  for (Number number = last_; number != 0; number = nodes_[number].parent)
    reversed_path_.push_back(nodes_[number].at);
  for (; !reversed_path_.empty(); reversed_path_.pop_back())
    extend_path(path, reversed_path_.back());
}

}  // namespace hullwalk::detail
