#pragma once

#include <array>
#include <bit>

#include "world/tiles.hpp"

namespace hullwalk::detail {

/// A box in four bytes. It counts blocks of cells, of which a world has at most 256 along a side.
/// The default box is empty.
class CoarseBox {
 public:
  static constexpr CoarseBox everywhere() { return {0, 0, kLast, kLast}; }

  constexpr CoarseBox() = default;
  /// The last column and row are included.
  constexpr CoarseBox(int x0, int y0, int x1, int y1)
      : margins_{byte(x0), byte(y0), byte(kLast - x1), byte(kLast - y1)} {}

  constexpr int x0() const { return margins_[0]; }
  constexpr int y0() const { return margins_[1]; }
  constexpr int x1() const { return kLast - margins_[2]; }
  constexpr int y1() const { return kLast - margins_[3]; }
  constexpr int longer_side() const { return std::max(x1() - x0(), y1() - y0()) + 1; }

  constexpr void include(CoarseBox other) {
    for (std::size_t side = 0; side < margins_.size(); ++side)
      margins_[side] = std::min(margins_[side], other.margins_[side]);
  }
  /// Neither box may be empty, unless the other is smaller than everywhere().
  constexpr bool touches(CoarseBox other) const {
    return ((other.x1() - x0()) | (other.y1() - y0()) | (x1() - other.x0()) |
            (y1() - other.y0())) >= 0;
  }

  friend constexpr bool operator==(CoarseBox a, CoarseBox b) {
    return std::bit_cast<std::uint32_t>(a) == std::bit_cast<std::uint32_t>(b);
  }

 private:
  static constexpr int kLast = 255;
  static constexpr std::uint8_t byte(int value) {
    return static_cast<std::uint8_t>(std::clamp(value, 0, kLast));
  }

  /// The distance of each side from that side of everywhere(), so that a union is four minima.
  std::array<std::uint8_t, 4> margins_{kLast, kLast, kLast, kLast};
};

/// Converts between a world's coordinates and coarse boxes.
class CoarseScale {
 public:
  CoarseScale(std::int32_t width, std::int32_t height)
      : shift_(static_cast<int>(
            std::bit_width(static_cast<std::uint32_t>(std::max(width, height) - 1) >> 8U))) {}

  CoarseBox box_round(const Rect& rect) const {
    const int bits = shift_ + Fixed::kFractionBits;
    return {rect.x0.raw() >> bits, rect.y0.raw() >> bits, rect.x1.raw() >> bits,
            rect.y1.raw() >> bits};
  }
  CellRect cells_of(CoarseBox box) const {
    return {box.x0() << shift_, box.y0() << shift_, (box.x1() + 1) << shift_,
            (box.y1() + 1) << shift_};
  }
  std::int32_t cells_in_a_block() const { return 1 << shift_; }

 private:
  int shift_;
};

}  // namespace hullwalk::detail
