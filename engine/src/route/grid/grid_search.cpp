// A* on the node grid, with the octile distance as its heuristic.
//
// Hart, Nilsson and Raphael, "A Formal Basis for the Heuristic Determination of Minimum Cost
//   Paths", IEEE Transactions on Systems Science and Cybernetics, 1968.

#include "route/grid/grid_search.hpp"

#include <limits>

#include <utility>
#include "route/grid/local_node.hpp"
#include "world/collision.hpp"

namespace hullwalk::detail {
namespace {

constexpr std::uint8_t kClosedMark = 8;
constexpr std::uint8_t kStartMark = 16;

/// Moves 0 to 3 are straight, by heading. Moves 4 to 7 are diagonal, by quadrant.
constexpr Node move_of(std::uint8_t last_move) {
  const auto heading = static_cast<Heading>(last_move & 3U);
  return (last_move & 4U) == 0 ? kSteps[heading] : kSteps[heading] + kSteps[turned_right(heading)];
}

/// A path may not pass through a pinch, so no step ends on one.
bool is_clear_of_rects(const GrownWorld<Fixed>& world, Point from, Point to, WorkMeter& work) {
  return can_move_straight(world, from, world.blocked_quadrants(to_vec<Fixed>(from)), to, work) &&
         !is_pinch(world.blocked_quadrants(to_vec<Fixed>(to)));
}

}  // namespace

void GridSearch::begin(const NodeGrid& grid, const NodeCosts& costs, Node from,
                       const SearchTarget& target) {
  begin_with_no_start(grid, costs, target, nullptr);
  touched_ = {from.x, from.y, from.x + 1, from.y + 1};
  add_start(from, 0);
}

void GridSearch::begin_with_no_start(const NodeGrid& grid, const NodeCosts& costs,
                                     const SearchTarget& target, const GrownWorld<Fixed>* rects) {
  for (std::size_t i = 0; i < pages_used_; ++i) page_table_[pages_[i]->tile] = nullptr;
  pages_used_ = pages_paid_for_ = 0;
  page_table_.resize(grid.tiling().count());
  grid_ = &grid;
  costs_ = costs;
  target_ = target;
  rects_ = rects;
  open_.clear();
}

void GridSearch::add_start(Node node, std::uint64_t cost) {
  enqueue(node, page_of(node), cost, kStartMark);
}

GridSearch::Page& GridSearch::page_of(Node node) {
  const TileIndex tile = grid_->tiling().tile_at(node.x, node.y);
  if (page_table_[tile] != nullptr) return *page_table_[tile];
  if (pages_used_ == pages_.size()) pages_.push_back(std::make_unique<Page>());
  Page& page = *pages_[pages_used_++];
  const CellRect cells = grid_->tiling().cells_of(tile);
  page.tile = tile;
  page.path_cost.fill(std::numeric_limits<std::uint64_t>::max());
  costs_->fill(cells, page.cost);
  touched_ = bounding_union(touched_, grown(cells, 1));
  return *(page_table_[tile] = &page);
}

std::uint64_t GridSearch::heuristic(Node node) const {
  // The goal's range is a circle, and octile distance overestimates its radius by up to 8.3%.
  const std::uint64_t reach =
      static_cast<std::uint64_t>(target_.reach()) * kStraightStep * 1083 / 1000;
  const std::uint64_t length = octile_length(target_.offset_from_box(node));
  return length - std::min(length, reach);
}

void GridSearch::enqueue(Node node, Page& page, std::uint64_t path_cost, std::uint8_t last_move) {
  const std::size_t place = LocalNode::of(node).index();
  page.path_cost[place] = path_cost;
  page.last_move[place] = last_move;
  const std::uint64_t left = heuristic(node);
  open_.push({path_cost + 2 * left * costs_->range().min_cost,
              left << 24U | static_cast<std::uint64_t>(node.y * kMaxWorldSide + node.x)});
}

void GridSearch::expand(Node node, const Page& page, WorkMeter& work) {
  work.charge((pages_used_ - std::exchange(pages_paid_for_, pages_used_)) *
              costs_->steps_to_fill());
  const std::size_t here = LocalNode::of(node).index();
  const auto relax = [&](std::uint8_t last_move, std::uint64_t length) {
    const Node next = node + move_of(last_move);
    Page& there = page_of(next);
    const std::size_t place = LocalNode::of(next).index();
    const std::uint64_t path_cost =
        page.path_cost[here] + length * (std::uint64_t{page.cost[here]} + there.cost[place]);
    if (path_cost < there.path_cost[place] &&
        (rects_ == nullptr ||
         is_clear_of_rects(*rects_, grid_->centre(node), grid_->centre(next), work)))
      enqueue(next, there, path_cost, last_move);
  };
  std::array<bool, 4> is_open{};
  for (Heading heading = kEast; heading <= kNorth; ++heading) {
    is_open[heading] = grid_->is_free(node + kSteps[heading]);
    if (is_open[heading]) relax(heading, kStraightStep);
  }
  for (Quadrant quadrant = 0; quadrant < 4; ++quadrant) {
    const auto last_move = static_cast<std::uint8_t>(quadrant + 4);
    if (is_open[quadrant] && is_open[turned_right(quadrant)] &&
        grid_->is_free(node + move_of(last_move))) {
      relax(last_move, kDiagonalStep);
    }
  }
}

bool GridSearch::close_next() {
  const auto packed = static_cast<std::int32_t>(open_.pop().tie & 0xFFFFFFU);
  last_ = {packed % kMaxWorldSide, packed / kMaxWorldSide};
  std::uint8_t& last_move = page_of(last_).last_move[LocalNode::of(last_).index()];
  return (std::exchange(last_move, last_move | kClosedMark) & kClosedMark) == 0;
}

SearchState GridSearch::advance(WorkMeter& work, std::uint64_t pause_at) {
  while (!open_.empty()) {
    if (work.spent() >= pause_at) return SearchState::paused;
    if (!close_next()) continue;
    if (!work.step()) break;
    if (target_.is_goal(last_)) return SearchState::found;
    expand(last_, page_of(last_), work);
  }
  return SearchState::failed;
}

std::optional<GridSearch::Settled> GridSearch::settle_next(std::uint64_t limit, WorkMeter& work) {
  while (!open_.empty() && open_.top().estimate < limit) {
    if (!close_next()) continue;
    if (!work.step()) break;
    const Page& page = page_of(last_);
    expand(last_, page, work);
    return Settled{last_, page.path_cost[LocalNode::of(last_).index()]};
  }
  return std::nullopt;
}

void GridSearch::append_path_to(Node last, std::vector<Node>& nodes) const {
  const auto first = static_cast<std::ptrdiff_t>(nodes.size());
  const auto last_move_to = [&](Node node) {
    return page_table_[grid_->tiling().tile_at(node.x, node.y)]
        ->last_move[LocalNode::of(node).index()];
  };
  Node node = last;
  for (Node heading; (last_move_to(node) & kStartMark) == 0; node = node - heading) {
    const Node move = move_of(last_move_to(node));
    if (move != heading) nodes.push_back(node);
    heading = move;
  }
  nodes.push_back(node);
  std::reverse(nodes.begin() + first, nodes.end());
}

}  // namespace hullwalk::detail
