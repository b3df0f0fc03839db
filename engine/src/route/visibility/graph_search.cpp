// A* over the visibility graph, with taut-path pruning: a shortest path bends only round obstacles,
// so the search skips every edge on which the path would be slack.
//
// Hart, Nilsson and Raphael, "A Formal Basis for the Heuristic Determination of Minimum Cost
//   Paths", IEEE Transactions on Systems Science and Cybernetics, 1968.
// Oh and Leong, "Edge N-Level Sparse Visibility Graphs: Fast Optimal Any-Angle Pathfinding Using
//   Hierarchical Taut Paths", SoCS, 2017.

#include "route/visibility/graph_search.hpp"

#include <utility>

#include "geometry/polyline.hpp"
#include "route/visibility/jump_sweep.hpp"
#include "world/collision.hpp"

namespace hullwalk::detail {
namespace {

// A heap entry packs the estimate above the node's number, inverted so that the newest wins ties.
// The estimate is exact for jumps, and in 2^-14 cell for lines of sight.
template <bool kJumps>
constexpr unsigned kNodeBits = kJumps ? 25 : 26;
template <bool kJumps>
constexpr std::uint64_t kNodeMask = (std::uint64_t{1} << kNodeBits<kJumps>)-1;
template <bool kJumps>
constexpr unsigned kCoarseBits = kJumps ? 0 : kFineBits + 2;
// Two lengths this close may be in the wrong order, since each line is rounded up by less than one.
template <bool kJumps>
constexpr std::uint64_t kNearlyEqual = kJumps ? 0 : 1024;

constexpr std::uint64_t kReadsPerStep = 16;
constexpr std::size_t kVerticesOfANearSearch = 512;

}  // namespace

bool is_near(const WorldData& world, Point start, Point goal) {
  constexpr std::int32_t kFurthest = 64;
  return chebyshev_length(offset_between(start, goal)) <=
         Fixed::from_int(std::min(kFurthest, std::max(world.width, world.height) / 8));
}

template <bool kJumps>
void GraphSearch<kJumps>::begin(std::shared_ptr<VisibilityGraph> graph,
                                const GrownWorld<Fixed>& world, Point start, Quadrants closed,
                                const GraphTarget& target, bool is_goal_near) {
  graph_ = std::move(graph);
  world_ = world;
  target_ = target;
  goal_box_ = graph_->scale().box_round(grown(target.goal.rect, target.goal.range));
  touched_ = graph_->scale().box_round(bounding_rect(start, start));
  quadrants_left_ = other_quadrants(closed);
  prunes_from_ = is_goal_near ? kVerticesOfANearSearch : 0;
  // Units that move would make dead ends stale as fast as they were found.
  if (graph_->kind() == GraphKind::cells_and_rects) prunes_from_ = SIZE_MAX;
  shortest_ = target.length_limit;
  last_ = 0;
  has_given_up_ = false;
  if (++epoch_ == 0) {
    labels_.clear();
    epoch_ = 1;
  }
  open_.clear();
  nodes_.assign(1, {start, 0, 0, 0, false, false});
}

template <bool kJumps>
std::uint32_t GraphSearch<kJumps>::heuristic(Point from) const {
  if constexpr (kJumps) {
    return static_cast<std::uint32_t>(
        jump_length(offset_between(from, {target_.goal.rect.x0, target_.goal.rect.y0})));
  }
  const auto distance = static_cast<std::uint64_t>(target_.goal.distance_left(from).raw());
  return static_cast<std::uint32_t>(distance * target_.weight / GraphTarget::kExact >>
                                    (kCoarseBits<false> - kFineBits));
}

template <bool kJumps>
void GraphSearch<kJumps>::enqueue(const VisibilityEdge& edge, std::uint64_t length, Number parent) {
  constexpr std::uint64_t kSlack = kNearlyEqual<kJumps>;
  if (edge.id() >= labels_.size()) labels_.resize(std::size_t{edge.id() | 1U} * 3 / 4 * 2 + 2);
  Label& label = labels_[edge.id()];
  if (label.epoch == epoch_ && label.length + kSlack < length) return;
  const Label& opposite = labels_[edge.id() ^ 1U];
  if (opposite.epoch == epoch_ && opposite.length + kSlack < length) return;

  if (label.epoch != epoch_) {
    label = {length, static_cast<Number>(nodes_.size()), epoch_};
    nodes_.push_back({edge.to(), edge.id(), parent, heuristic(edge.to()), true, false});
  } else {
    SearchNode& node = nodes_[label.number];
    const bool is_tied =
        !kJumps && length + kSlack >= label.length && (node.is_tied || parent != node.parent);
    if (std::exchange(node.is_tied, is_tied) == is_tied && length >= label.length) return;
    if (length < label.length) node.parent = parent;
    label.length = std::min(label.length, length);
    node.is_open = true;
  }
  const std::uint64_t estimate = (label.length >> kCoarseBits<kJumps>)+nodes_[label.number].to_goal;
  open_.push(estimate << kNodeBits<kJumps> | (kNodeMask<kJumps> - label.number));
}

/// Sweeps one of the start's quadrants.
template <bool kJumps>
std::uint64_t GraphSearch<kJumps>::expand_start() {
  const auto quadrant = static_cast<Quadrant>(std::countr_zero(quadrants_left_));
  quadrants_left_ &= quadrants_left_ - 1;
  start_edges_.clear();
  scratch_.visible.step_limit = target_.shuns_the_open ? Adjacency::kWideSweep : UINT64_MAX;
  touched_.include(graph_->find_edges_from({nodes_.front().at, quadrant}, scratch_, start_edges_));
  has_given_up_ = scratch_.visible.is_cut_short() ||
                  (target_.shuns_the_open && scratch_.visible.is_scattered());
  for (const VisibilityEdge& edge : start_edges_) enqueue(edge, edge.length(), 0);
  return 1 + (scratch_.visible.steps + start_edges_.size()) / kReadsPerStep;
}

template <bool kJumps>
std::uint64_t GraphSearch<kJumps>::try_ends(const Adjacency& from, Offset arriving,
                                            std::uint64_t length, Number number) {
  const Point at = from.vertex.at;
  const QuadrantFrame frame{at, from.vertex.onward};
  WorkMeter work;
  const auto is_in_sight = [&](Point end) {
    if constexpr (kJumps) {
      const NodeGrid& grid = graph_->grid();
      return can_jump_straight(grid, grid.node_centred_on(at), grid.node_centred_on(end));
    }
    return end == at ||
           can_move_straight(*world_, at, quadrant_bit(from.vertex.obstacle_quadrant()), end, work);
  };
  const auto try_end = [&](Point end) {
    const Offset ahead = frame.to_local(end);
    if (ahead.x < Fixed{} || ahead.y < Fixed{} || !from.is_taut(arriving, end)) return;
    const std::uint64_t whole = length + (kJumps ? jump_length(ahead) : fine_length(ahead));
    if (whole >= shortest_ || !is_in_sight(end)) return;
    shortest_ = whole;
    last_ = number;
    end_ = end;
  };
  try_end(target_.goal.entry_from(at));
  for (const Point end : target_.other_ends) try_end(end);
  return work.spent() + target_.other_ends.size() / kReadsPerStep;
}

template <bool kJumps>
std::uint64_t GraphSearch<kJumps>::expand(Number number) {
  const SearchNode node = nodes_[number];
  has_given_up_ = target_.shuns_the_open && graph_->is_wide(node.id, scratch_);
  if (has_given_up_) return 1;
  const std::uint64_t length = labels_[node.id].length;
  const bool prunes = nodes_.size() >= prunes_from_;
  const Adjacency& from =
      prunes ? graph_->sorted_out(node.id, scratch_) : graph_->adjacency(node.id, scratch_);
  const Offset arriving = node.is_tied ? Offset{} : offset_between(nodes_[node.parent].at, node.at);
  touched_.include(from.view);
  if (prunes) touched_.include(from.dead_ends);

  std::uint64_t edges_read = 0;
  const auto follow = [&](const VisibilityEdge& edge) {
    if (!kJumps && !from.is_taut(arriving, edge.to())) return false;
    ++edges_read;
    enqueue(edge, length + edge.length(), number);
    return true;
  };
  const bool may_see_goal = from.view.touches(goal_box_);
  CoarseBox taut_view = from.view;
  if (prunes && !may_see_goal && !from.dead_ends.touches(goal_box_)) {
    for (const VisibilityEdge& edge : from.through_edges) {
      if (!follow(edge)) break;
    }
  } else {
    for (const OutgoingEdge& edge : from.edges) {
      if ((prunes && !edge.reach.touches(goal_box_)) || follow(edge)) continue;
      taut_view = edge.view_before;
      break;
    }
  }
  return 1 + edges_read / kReadsPerStep +
         (may_see_goal && taut_view.touches(goal_box_) ? try_ends(from, arriving, length, number)
                                                       : 0);
}

template <bool kJumps>
SearchState GraphSearch<kJumps>::advance(WorkMeter& work, std::uint64_t pause_at) {
  // A rounded estimate that equals the best length may belong to a shorter path.
  const auto may_improve = [&] {
    return !open_.empty() &&
           (open_.top() >> kNodeBits<kJumps>)+(kJumps ? 1 : 0) <= shortest_ >> kCoarseBits<kJumps>;
  };
  while (!work.exhausted() && !has_given_up_ && (quadrants_left_ != 0 || may_improve())) {
    if (work.spent() >= pause_at) return SearchState::paused;
    if (quadrants_left_ != 0) {
      work.charge(expand_start());
      continue;
    }
    const auto number = static_cast<Number>(~open_.pop() & kNodeMask<kJumps>);
    if (std::exchange(nodes_[number].is_open, false)) work.charge(expand(number));
  }
  graph_.reset();
  return last_ != 0 && !has_given_up_ ? SearchState::found : SearchState::failed;
}

template <bool kJumps>
void GraphSearch<kJumps>::append_path(std::vector<Point>& path) {
  reversed_path_.assign(1, end_);
  for (Number number = last_; number != 0; number = nodes_[number].parent)
    reversed_path_.push_back(nodes_[number].at);
  for (; !reversed_path_.empty(); reversed_path_.pop_back())
    kJumps ? path.push_back(reversed_path_.back()) : extend_path(path, reversed_path_.back());
}

template class GraphSearch<false>;
template class GraphSearch<true>;

}  // namespace hullwalk::detail
