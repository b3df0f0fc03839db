#pragma once

#include <vector>

#include "world/tiles.hpp"

namespace hullwalk::detail {

/// Tells in constant time whether an area has a tile that has changed. It is a summed-area table
/// over the box round those tiles.
class ChangedTiles {
 public:
  /// `is_changed` has one entry for each tile.
  ChangedTiles(const Tiling& tiling, const std::vector<bool>& is_changed) {
    const auto has_changed = [&](std::int32_t column, std::int32_t row) {
      return is_changed[tiling.index(column, row)];
    };
    for (std::int32_t row = 0; row < tiling.rows; ++row) {
      for (std::int32_t column = 0; column < tiling.columns; ++column) {
        if (has_changed(column, row))
          box_ = bounding_union(box_, {column, row, column + 1, row + 1});
      }
    }
    if (is_empty(box_)) return;
    sums_.resize(place_of(box_.x1, box_.y1) + 1);
    for (std::int32_t row = box_.y0; row < box_.y1; ++row) {
      std::int32_t in_row = 0;
      for (std::int32_t column = box_.x0; column < box_.x1; ++column) {
        in_row += has_changed(column, row) ? 1 : 0;
        sums_[place_of(column + 1, row + 1)] = sum_at(column + 1, row) + in_row;
      }
    }
  }

  bool has_any_over(const CellRect& cells) const {
    const CellRect tiles = intersection_of(
        box_, {cells.x0 >> kTileShift, cells.y0 >> kTileShift, ((cells.x1 - 1) >> kTileShift) + 1,
               ((cells.y1 - 1) >> kTileShift) + 1});
    return !is_empty(tiles) && sum_at(tiles.x1, tiles.y1) + sum_at(tiles.x0, tiles.y0) >
                                   sum_at(tiles.x0, tiles.y1) + sum_at(tiles.x1, tiles.y0);
  }

 private:
  std::size_t place_of(std::int32_t column, std::int32_t row) const {
    return as_index((row - box_.y0) * (box_.x1 - box_.x0 + 1) + column - box_.x0);
  }
  std::int32_t sum_at(std::int32_t column, std::int32_t row) const {
    return sums_[place_of(column, row)];
  }

  /// In tiles.
  CellRect box_{kMaxWorldSide, kMaxWorldSide, 0, 0};
  std::vector<std::int32_t> sums_;
};

}  // namespace hullwalk::detail
