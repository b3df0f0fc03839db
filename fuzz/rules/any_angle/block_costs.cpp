#include "rules/any_angle/block_costs.hpp"

#include <algorithm>

namespace hullwalk::farm {
namespace {

/// Appends the shares of the way from `from` to `to` at which it crosses a whole number of cells.
void add_crossings(Coord from, Coord to, std::vector<double>& shares) {
  for (Coord line = round_up(std::min(from, to) + 1, kCell); line < std::max(from, to);
       line += kCell)
    shares.push_back(static_cast<double>(line - from) / static_cast<double>(to - from));
}

}  // namespace

bool BlockCosts::is_open(Vec block) const {
  for (Coord y = 0; y < side_; ++y) {
    for (Coord x = 0; x < side_; ++x) {
      if (cells_.of(block + Vec{x, y}) == 0) return false;
    }
  }
  return true;
}

int BlockCosts::cost_of(Vec block) const {
  int dearest = 0;
  for (Coord y = 0; y < side_; ++y) {
    for (Coord x = 0; x < side_; ++x) dearest = std::max(dearest, cells_.of(block + Vec{x, y}));
  }
  return dearest;
}

int BlockCosts::least_cost_near(double x, double y, double reach) const {
  const auto first = [&](double at) { return static_cast<Coord>(std::ceil(at - reach)) - 1; };
  int least = 0;
  for (Coord row = first(y); static_cast<double>(row) <= y + reach; ++row) {
    for (Coord column = first(x); static_cast<double>(column) <= x + reach; ++column) {
      const int cost = cost_of({column, row});
      if (cost != 0 && (least == 0 || cost < least)) least = cost;
    }
  }
  return least != 0 ? least : cheapest();
}

PathPrice BlockCosts::price_of(const Polyline& path, Coord tolerance) const {
  PathPrice price{0, cheapest()};
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Vec from = path[i - 1] - offset();
    const Vec to = path[i] - offset();
    const double length = distance_in_cells(from, to);
    if (cells_.are_all_equal() || from == to) {
      price.cost += length * cheapest();
      continue;
    }
    std::vector<double> shares{0, 1};
    add_crossings(from.x, to.x, shares);
    add_crossings(from.y, to.y, shares);
    std::sort(shares.begin(), shares.end());
    shares.erase(std::unique(shares.begin(), shares.end()), shares.end());
    for (std::size_t part = 1; part < shares.size(); ++part) {
      const double middle = (shares[part - 1] + shares[part]) / 2;
      const int cost =
          least_cost_near(in_cells(from.x) + middle * in_cells(to.x - from.x),
                          in_cells(from.y) + middle * in_cells(to.y - from.y), in_cells(tolerance));
      price.cost += cost * length * (shares[part] - shares[part - 1]);
      price.scale = std::max(price.scale, cost);
    }
  }
  return price;
}

}  // namespace hullwalk::farm
