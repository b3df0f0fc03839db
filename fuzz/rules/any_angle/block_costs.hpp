#pragma once

#include "rules/movement_rules.hpp"

namespace hullwalk::farm {

/// What ground costs a unit of some width. It takes up a square block of cells, the one whose
/// middle is nearest, and pays for the dearest of them. A block is named by its top left cell.
class BlockCosts {
 public:
  BlockCosts(const CellCosts& cells, Coord radius) : cells_(cells), side_(2 * radius / kCell + 1) {}

  Vec block_at(Vec point) const { return cell_at(point - offset()); }
  Vec middle_of(Vec block) const { return centre_of(block) + offset(); }
  bool is_open(Vec block) const;
  int cheapest() const { return cells_.cheapest(); }

  /// Between the middles of two open blocks that are neighbours.
  double cost_of_step(Vec from, Vec to) const {
    return distance_in_cells(centre_of(from), centre_of(to)) * (cost_of(from) + cost_of(to)) / 2;
  }
  /// Each part of a leg pays for its block. On a border, or within `tolerance` of one, it pays for
  /// the cheaper.
  PathPrice price_of(const Polyline& path, Coord tolerance = 0) const;

 private:
  Vec offset() const { return {(side_ - 1) * kCell / 2, (side_ - 1) * kCell / 2}; }
  /// Of its open cells; zero if it has none.
  int cost_of(Vec block) const;
  /// Of the blocks within `reach` of a point, which is given in cells.
  int least_cost_near(double x, double y, double reach) const;

  CellCosts cells_;
  Coord side_;
};

}  // namespace hullwalk::farm
