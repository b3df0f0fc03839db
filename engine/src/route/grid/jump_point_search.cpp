// Jump point search (JPS): A* on a grid of uniform cost that skips symmetric paths. It uses the
// block-based scans and the pruning of intermediate jump points from the second paper, and no
// precomputed jumps.
//
// Harabor and Grastien, "Online Graph Pruning for Pathfinding on Grid Maps", AAAI, 2011.
// Harabor and Grastien, "Improving Jump Point Search", ICAPS, 2014.

#include "route/grid/jump_point_search.hpp"

#include "route/grid/jump.hpp"

namespace hullwalk::detail {
namespace {

// A heap entry packs the estimate above the jump point's number, inverted so the newest wins ties.
constexpr unsigned kNumberBits = 24;
constexpr std::uint64_t kNumberMask = (std::uint64_t{1} << kNumberBits) - 1;

constexpr std::uint8_t kAlongDiagonal = 4;
// A diagonal jump is put off once its estimate has grown by this much. Otherwise a short query on
// open ground would scan the whole map.
constexpr std::uint64_t kHorizon = 48 * kStraightStep;

}  // namespace

void JumpPointSearch::begin(const NodeGrid& grid, Node from, Node to, std::uint64_t max_length) {
  grid_ = &grid;
  goal_ = to;
  max_length_ = max_length;
  current_ = 0;
  points_.clear();
  numbers_.clear();
  open_.clear();
  enqueue(from, 0, kEast);
}

void JumpPointSearch::enqueue(Node at, std::uint64_t length, std::uint8_t last_move) {
  const std::uint64_t estimate = length + octile_length(goal_ - at);
  if (estimate > max_length_) return;
  const auto fresh = static_cast<std::uint32_t>(points_.size());
  const std::uint32_t number =
      numbers_.find_or_insert({Fixed::from_raw(at.x), Fixed::from_raw(at.y)}, kEast, fresh);
  if (number == fresh) {
    points_.push_back({at, length, current_, last_move, false});
  } else if (length < points_[number].length) {
    points_[number] = {at, length, current_, last_move, false};
  } else {
    return;
  }
  open_.push(estimate << kNumberBits | (kNumberMask - number));
}

template <Heading kHeading>
void JumpPointSearch::jump_straight(Node from, std::uint64_t length) {
  constexpr Node kStep = kSteps[kHeading];
  Jump jump = jump_from<kHeading>(*grid_, from);
  const Node offset = goal_ - from;
  if ((is_horizontal(kHeading) ? offset.y : offset.x) == 0) {
    const std::int32_t to_goal = offset.x * kStep.x + offset.y * kStep.y;
    if (to_goal > 0 && to_goal <= jump.distance) jump = {to_goal, true, true};
  }
  if (!jump.is_jump_point()) return;
  enqueue({from.x + kStep.x * jump.distance, from.y + kStep.y * jump.distance},
          length + kStraightStep * static_cast<std::uint64_t>(jump.distance), kHeading);
}

template <Quadrant kQuadrant>
void JumpPointSearch::jump_diagonal(Node from, std::uint64_t length) {
  constexpr Node kFirst = kSteps[kQuadrant];
  constexpr Node kSecond = kSteps[turned_right(kQuadrant)];
  while (grid_->is_free(from + kFirst) && grid_->is_free(from + kSecond) &&
         grid_->is_free(from + kFirst + kSecond)) {
    from = from + kFirst + kSecond;
    length += kDiagonalStep;
    ++steps_;
    if (from == goal_ || length + octile_length(goal_ - from) > horizon_) {
      return enqueue(from, length, kAlongDiagonal + kQuadrant);
    }
    jump_straight<kQuadrant>(from, length);
    jump_straight<turned_right(kQuadrant)>(from, length);
  }
}

template <Heading kHeading>
void JumpPointSearch::expand(const JumpPoint& point) {
  const bool is_start = current_ == 0;
  if (!is_start && point.last_move % kAlongDiagonal != kHeading) return;
  const Node from = point.at;
  const std::uint64_t length = point.length;
  jump_straight<kHeading>(from, length);
  if (point.last_move >= kAlongDiagonal) jump_straight<turned_right(kHeading)>(from, length);
  if (is_start || point.last_move >= kAlongDiagonal) return jump_diagonal<kHeading>(from, length);
  const Node behind = from - kSteps[kHeading];
  if (!grid_->is_free(behind + kSteps[turned_right(kHeading)])) {
    jump_straight<turned_right(kHeading)>(from, length);
    jump_diagonal<kHeading>(from, length);
  }
  if (!grid_->is_free(behind + kSteps[turned_left(kHeading)])) {
    jump_straight<turned_left(kHeading)>(from, length);
    jump_diagonal<turned_left(kHeading)>(from, length);
  }
}

SearchState JumpPointSearch::advance(WorkMeter& work, std::uint64_t pause_at) {
  while (!open_.empty()) {
    if (work.spent() >= pause_at) return SearchState::paused;
    current_ = static_cast<std::uint32_t>(kNumberMask - (open_.pop() & kNumberMask));
    const JumpPoint point = points_[current_];
    if (point.is_closed) continue;
    if (point.at == goal_) return SearchState::found;
    points_[current_].is_closed = true;
    horizon_ = std::min(point.length + octile_length(goal_ - point.at) + kHorizon, max_length_);
    steps_ = 1;
    expand<kEast>(point);
    expand<kSouth>(point);
    expand<kWest>(point);
    expand<kNorth>(point);
    if (!work.step(steps_)) break;
  }
  return SearchState::failed;
}

void JumpPointSearch::append_path(std::vector<Node>& nodes) const {
  const auto first = static_cast<std::ptrdiff_t>(nodes.size());
  for (std::uint32_t number = current_; number != 0; number = points_[number].parent) {
    const Node to = points_[number].at;
    nodes.push_back(to);
    nodes.push_back(bend_of_jump(points_[points_[number].parent].at, to));
  }
  nodes.push_back(points_.front().at);
  std::reverse(nodes.begin() + first, nodes.end());
}

}  // namespace hullwalk::detail
