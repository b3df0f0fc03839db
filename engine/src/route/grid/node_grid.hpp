#pragma once

#include <cstdint>
#include <vector>

#include "geometry/quadrants.hpp"
#include "world/world_data.hpp"

namespace hullwalk::detail {

/// A node is a block of k x k cells, named by its top left cell, where k = floor(2 * radius) + 1.
/// The unit fits on the centre of a free node with room to spare, and free nodes connect exactly
/// where the edge walk finds a path. At radius 0 a node is a cell.
struct Node {
  std::int32_t x = 0;
  std::int32_t y = 0;

  friend constexpr bool operator==(Node, Node) = default;
  friend constexpr Node operator+(Node a, Node b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Node operator-(Node a, Node b) { return {a.x - b.x, a.y - b.y}; }
};

/// The step to the next node, indexed by Heading.
inline constexpr std::array<Node, 4> kSteps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// Returns k, the side of a node in cells.
constexpr std::int32_t block_side(Fixed radius) { return (radius * 2).to_int(Rounding::floor) + 1; }

/// Lines of bits with a margin of zeros all round, so that no scan needs a bounds check.
class PaddedLines {
 public:
  static constexpr std::int32_t kMargin = 64;

  PaddedLines(std::int32_t tiles_along, std::int32_t tiles_across)
      : stride_(as_index(tiles_along + 1) / 2 + 2),
        words_(stride_ * as_index(tiles_across * kTileSide + 2)) {}

  /// Returns the words of a line, in which a position is bit `position + kMargin`. Line -1 exists.
  const std::uint64_t* line(std::int32_t number) const {
    return &words_[as_index(number + 1) * stride_];
  }
  std::size_t stride() const { return stride_; }

  bool test(std::int32_t number, std::int32_t position) const {
    return ((line(number)[(position + kMargin) >> 6] >> (position & 63)) & 1U) != 0;
  }

  /// Returns the 32 bits that start at `position`, which must be the first of a tile.
  std::uint32_t tile_row(std::int32_t number, std::int32_t position) const {
    return static_cast<std::uint32_t>(line(number)[(position + kMargin) >> 6] >> (position & 63));
  }

  void set_tile_row(std::int32_t number, std::int32_t position, std::uint32_t bits) {
    std::uint64_t& word =
        words_[as_index(number + 1) * stride_ + as_index((position + kMargin) >> 6)];
    word ^= std::uint64_t{tile_row(number, position) ^ bits} << (position & 63);
  }

  std::size_t bytes() const { return words_.size() * sizeof(std::uint64_t); }
  friend bool operator==(const PaddedLines&, const PaddedLines&) = default;

 private:
  std::size_t stride_;
  std::vector<std::uint64_t> words_;
};

/// Records which nodes are free, for one size of unit and one passability.
class NodeGrid {
 public:
  NodeGrid(const WorldData& world, const Passability& passability, std::int32_t side);

  /// Recomputes one tile from the world. Returns true if any of its nodes changed.
  bool refresh(TileIndex tile);

  const Tiling& tiling() const { return world_->tiling; }
  std::int32_t side() const { return side_; }
  const PaddedLines& rows() const { return rows_; }
  const PaddedLines& columns() const { return columns_; }

  /// The node must be in the world or one step outside it. is_free_checked() takes any node.
  bool is_free(Node node) const { return rows_.test(node.y, node.x); }
  bool is_free_checked(Node node) const {
    return world_->contains(node.x, node.y) && is_free(node);
  }

  Point centre(Node node) const {
    const auto middle = [&](std::int32_t at) {
      return Fixed::from_raw(std::int64_t{2 * at + side_} * (Fixed::kOne / 2));
    };
    return {middle(node.x), middle(node.y)};
  }

  Node node_centred_on(Point centre) const {
    const auto first = [&](Fixed at) {
      return (at.raw() - side_ * (Fixed::kOne / 2)) >> Fixed::kFractionBits;
    };
    return {first(centre.x), first(centre.y)};
  }

  /// Returns the positions that a unit's centre can take within a block of free nodes.
  Rect positions_in(const CellRect& nodes, Fixed radius) const {
    return {Fixed::from_int(nodes.x0) + radius, Fixed::from_int(nodes.y0) + radius,
            Fixed::from_int(nodes.x1 - 1 + side_) - radius,
            Fixed::from_int(nodes.y1 - 1 + side_) - radius};
  }

  TileBits bits_of(const CellRect& tile) const;

  /// Returns one bit for each node along a side of a tile from which a unit can step across.
  std::uint32_t crossings(const CellRect& tile, Heading side) const;

  /// Returns the closest node to which a unit can move straight from a point, leaving it in the
  /// given quadrant. Returns nothing if that quadrant is blocked.
  std::optional<Node> nearest_node(Point at, Fixed radius, Quadrant quadrant) const;

 private:
  std::uint32_t free_along_row(std::int32_t y, std::int32_t x0) const;

  const WorldData* world_;
  const Passability* passability_;
  std::int32_t side_;
  PaddedLines rows_;
  PaddedLines columns_;
};

/// Returns the node inside a tile that lies `offset` nodes along one of its sides.
constexpr Node border_node(const CellRect& tile, Heading side, std::int32_t offset) {
  if (is_horizontal(side)) return {side == kEast ? tile.x1 - 1 : tile.x0, tile.y0 + offset};
  return {tile.x0 + offset, side == kSouth ? tile.y1 - 1 : tile.y0};
}

}  // namespace hullwalk::detail
