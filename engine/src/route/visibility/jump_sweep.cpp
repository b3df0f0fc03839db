// The edges of the jump point graph, which stores what jump point search finds from each corner.
//
// Harabor, Uras, Stuckey and Koenig, "Regarding Jump Point Search and Subgoal Graphs", IJCAI, 2019.

#include "route/visibility/jump_sweep.hpp"

#include "route/grid/jump.hpp"

namespace hullwalk::detail {
namespace {

// A diagonal ends in a vertex on every column with a multiple of this number, which bounds a sweep.
constexpr std::int32_t kLongestDiagonal = 256;

template <Quadrant kQuadrant>
class JumpSweep {
 public:
  JumpSweep(const NodeGrid& grid, Point origin, VisibleSet& visible)
      : grid_(grid), origin_(grid.node_centred_on(origin)), visible_(visible) {}

  void run() {
    constexpr Heading kRight = turned_right(kQuadrant);
    for (Node at = origin_;;) {
      jump<kQuadrant>(at);
      jump<kRight>(at);
      const Node next = at + kSteps[kQuadrant] + kSteps[kRight];
      if (!grid_.is_free({at.x, next.y}) || !grid_.is_free({next.x, at.y}) || !grid_.is_free(next))
        break;
      at = next;
      if (at.x % kLongestDiagonal != 0) continue;
      extend_to(at);
      add(at, kQuadrant);
      break;
    }
    visible_.steps = looks_ / kWordsPerStep;
    visible_.depths.assign(visible_.vertices.size() + 1, {});
    visible_.depths.front() = {Fixed::from_int(depth_.x), Fixed::from_int(depth_.y)};
  }

 private:
  static constexpr std::uint64_t kWordsPerStep = 2;

  template <Heading kHeading>
  void jump(Node from) {
    const Jump found = jump_from<kHeading>(grid_, from);
    const Node to =
        from + Node{kSteps[kHeading].x * found.distance, kSteps[kHeading].y * found.distance};
    looks_ += 1 + as_index(found.distance / 64);
    extend_to(to);
    // The line after a row is to the right of a jump east, and that after a column to the right of
    // a jump north.
    constexpr bool kAfterIsRight = kHeading == kEast || kHeading == kNorth;
    if (found.ends_wall_after) add(to, kAfterIsRight ? kHeading : turned_left(kHeading));
    if (found.ends_wall_before) add(to, kAfterIsRight ? turned_left(kHeading) : kHeading);
  }

  void extend_to(Node to) {
    depth_ = {std::max(depth_.x, magnitude(to.x - origin_.x)),
              std::max(depth_.y, magnitude(to.y - origin_.y))};
  }

  /// The two ways past a corner lead into opposite quadrants, and so become a pair of vertices.
  void add(Node node, Quadrant onward) {
    visible_.vertices.push_back({grid_.centre(node), onward, onward >= 2});
  }

  const NodeGrid& grid_;
  Node origin_;
  VisibleSet& visible_;
  Node depth_;
  std::uint64_t looks_ = 0;
};

bool is_free_between(const PaddedLines& lines, std::int32_t line, std::int32_t a, std::int32_t b) {
  const std::int32_t last = std::max(a, b) + PaddedLines::kMargin;
  for (std::int32_t at = std::min(a, b) + PaddedLines::kMargin; at <= last; at = (at | 63) + 1) {
    const std::uint64_t blocked = ~lines.line(line)[at >> 6] >> (at & 63);
    if (blocked != 0) return at + std::countr_zero(blocked) > last;
  }
  return true;
}

}  // namespace

void find_jump_points(const NodeGrid& grid, const QuadrantFrame& frame, VisibleSet& visible) {
  if (frame.quadrant == 0) JumpSweep<0>(grid, frame.origin, visible).run();
  if (frame.quadrant == 1) JumpSweep<1>(grid, frame.origin, visible).run();
  if (frame.quadrant == 2) JumpSweep<2>(grid, frame.origin, visible).run();
  if (frame.quadrant == 3) JumpSweep<3>(grid, frame.origin, visible).run();
}

bool can_jump_straight(const NodeGrid& grid, Node from, Node to) {
  const Node bend = bend_of_jump(from, to);
  if (bend.y == to.y ? !is_free_between(grid.rows(), to.y, bend.x, to.x)
                     : !is_free_between(grid.columns(), to.x, bend.y, to.y))
    return false;
  const Node step{to.x < from.x ? -1 : 1, to.y < from.y ? -1 : 1};
  for (Node at = from; at != bend; at = at + step) {
    const Node next = at + step;
    if (!grid.is_free({at.x, next.y}) || !grid.is_free({next.x, at.y}) || !grid.is_free(next))
      return false;
  }
  return true;
}

}  // namespace hullwalk::detail
