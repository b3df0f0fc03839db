#include "route/grid/node_costs.hpp"

#include <algorithm>
#include <utility>

namespace hullwalk::detail {
namespace {

/// A leg's progress along one axis through the nodes, as in Amanatides and Woo's voxel traversal.
struct AxisWalk {
  /// In raw units, with the borders between nodes on whole cells.
  AxisWalk(std::int64_t from, std::int64_t to)
      : span(magnitude(to - from)),
        step(to < from ? -1 : 1),
        node(Fixed::from_raw(to < from ? from - 1 : from).to_int(Rounding::floor)),
        to_border(to < from ? from - std::int64_t{node} * Fixed::kOne
                            : (std::int64_t{node} + 1) * Fixed::kOne - from),
        is_on_border(from == to && from % Fixed::kOne == 0) {}

  bool has_border_ahead() const { return to_border < span; }
  void cross() {
    node += step;
    to_border += Fixed::kOne;
  }

  std::int64_t span;
  std::int32_t step;
  std::int32_t node;
  std::int64_t to_border;
  /// The leg runs along the border between `node` and the one before.
  bool is_on_border;
};

}  // namespace

std::uint8_t NodeCosts::cost_of_open_cells(Node node) const {
  const CellRect cells =
      intersection_of({node.x, node.y, node.x + side_, node.y + side_}, world_->cells());
  std::uint8_t most = 0;
  for (std::int32_t y = cells.y0; y < cells.y1; ++y) {
    for (std::int32_t x = cells.x0; x < cells.x1; ++x) {
      if (!impassable_->test(y, x)) most = std::max(most, costs_->costs[world_->kind_at(x, y)]);
    }
  }
  return most;
}

std::int64_t NodeCosts::cost_of_leg(Point from, Point to, WorkMeter& work) const {
  constexpr std::int64_t kCellsPerStep = 16;
  const std::int64_t length = distance(from, to, Rounding::floor).raw();
  if (range_.is_uniform || length == 0) return length * range_.min_cost;
  const std::int64_t steps = (1 + length / Fixed::kOne / kCellsPerStep) *
                             std::max(side_ * side_ / (kWidestCheapNode * kWidestCheapNode), 1);
  if (!work.step(static_cast<std::uint64_t>(steps))) return 0;
  const std::int64_t shift = std::int64_t{side_ - 1} * (Fixed::kOne / 2);
  AxisWalk x(from.x.raw() - shift, to.x.raw() - shift);
  AxisWalk y(from.y.raw() - shift, to.y.raw() - shift);
  std::int64_t sum = 0;
  for (std::int64_t done = 0; done < length;) {
    std::uint8_t cost = cost_of_open_cells({x.node, y.node});
    if (x.is_on_border || y.is_on_border) {
      const std::uint8_t beside = cost_of_open_cells(
          {x.node - (x.is_on_border ? 1 : 0), y.node - (y.is_on_border ? 1 : 0)});
      if (cost == 0 || (beside != 0 && beside < cost)) cost = beside;
    }
    const bool x_comes_first =
        x.has_border_ahead() &&
        (!y.has_border_ahead() || x.to_border * y.span <= y.to_border * x.span);
    AxisWalk& next = x_comes_first ? x : y;
    const std::int64_t reached =
        next.has_border_ahead() ? length * next.to_border / next.span : length;
    sum += (reached - std::exchange(done, reached)) * std::max(cost, range_.min_cost);
    next.cross();
  }
  return sum;
}

std::int64_t NodeCosts::cost_of_path(std::span<const Point> path, WorkMeter& work) const {
  std::int64_t sum = 0;
  for (std::size_t i = 1; i < path.size(); ++i) sum += cost_of_leg(path[i - 1], path[i], work);
  return sum;
}

std::uint8_t NodeCosts::max_cost(const CellRect& cells) const {
  const CellRect inside = intersection_of(cells, world_->cells());
  std::uint8_t most = range_.min_cost;
  for (std::int32_t y = inside.y0; y < inside.y1; ++y) {
    for (std::int32_t x = inside.x0; x < inside.x1; ++x)
      most = std::max(most, costs_->costs[world_->kind_at(x, y)]);
  }
  return most;
}

void NodeCosts::fill(const CellRect& nodes, std::span<std::uint8_t> costs) const {
  std::fill(costs.begin(), costs.end(), range_.min_cost);
  if (range_.is_uniform) return;
  const std::int32_t wide = nodes.x1 - nodes.x0;
  for (std::int32_t y = nodes.y0; y < nodes.y1 + side_ - 1; ++y) {
    for (std::int32_t x = nodes.x0; x < nodes.x1; ++x) {
      const std::uint8_t in_row = max_cost({x, y, x + side_, y + 1});
      if (in_row == range_.min_cost) continue;
      for (std::int32_t top = std::max(y - side_ + 1, nodes.y0); top <= std::min(y, nodes.y1 - 1);
           ++top) {
        std::uint8_t& cost = costs[as_index((top - nodes.y0) * wide + x - nodes.x0)];
        cost = std::max(cost, in_row);
      }
    }
  }
}

}  // namespace hullwalk::detail
