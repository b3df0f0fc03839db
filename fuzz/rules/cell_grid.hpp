#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <vector>
#include "scene/terrain.hpp"

namespace hullwalk::farm {

/// A terrain's cells in an array, for searches that look at very many.
class CellGrid {
 public:
  explicit CellGrid(const Terrain& terrain);
  void apply(const Edit& edit);

  /// In cells.
  Vec size() const { return size_; }
  /// Land, and every kind that has been painted.
  const std::set<std::uint8_t>& kinds() const { return kinds_; }

  /// A cell is its column and row here.
  bool holds(Vec cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.x < size_.x && cell.y < size_.y;
  }
  std::size_t index_of(Vec cell) const {
    return static_cast<std::size_t>(cell.y * size_.x + cell.x);
  }
  bool is_blocked(Vec cell) const { return !holds(cell) || cells_[index_of(cell)].is_blocked; }
  std::uint8_t kind_of(Vec cell) const { return cells_[index_of(cell)].kind; }

 private:
  struct Cell {
    std::uint8_t kind = kLandKind;
    bool is_blocked = false;
  };

  Vec size_;
  std::vector<Cell> cells_;
  std::set<std::uint8_t> kinds_{kLandKind};
};

/// What each cell costs one unit. Valid until the grid's next edit.
class CellCosts {
 public:
  CellCosts(const CellGrid& grid, const Costs& costs);

  const CellGrid& grid() const { return grid_; }
  /// Zero if the cell is blocked, outside the world or shut to the unit.
  int of(Vec cell) const { return grid_.is_blocked(cell) ? 0 : by_kind_[grid_.kind_of(cell)]; }
  /// Of the kinds that the unit may enter.
  int cheapest() const { return cheapest_; }
  bool are_all_equal() const { return cheapest_ >= dearest_; }

 private:
  const CellGrid& grid_;
  std::array<std::uint8_t, 256> by_kind_{};
  int cheapest_ = 1;
  int dearest_ = 0;
};

/// The column and row of the cell that holds a point, and the centre of such a cell.
constexpr Vec cell_at(Vec point) {
  return {round_down(point.x, kCell) / kCell, round_down(point.y, kCell) / kCell};
}
constexpr Vec centre_of(Vec cell) {
  return {cell.x * kCell + kCell / 2, cell.y * kCell + kCell / 2};
}

}  // namespace hullwalk::farm
