#pragma once

#include <bit>

#include "route/grid/node_grid.hpp"

namespace hullwalk::detail {

struct Jump {
  /// The distance to the jump point, or to the last free node if there is none.
  std::int32_t distance;
  /// Whether a wall ends there in the line before the one that was scanned, and in the line after.
  bool ends_wall_before;
  bool ends_wall_after;

  bool is_jump_point() const { return ends_wall_before || ends_wall_after; }
};

/// Scans a line for the next jump point, which is where a wall on either side ends.
///
///     ####....
///     >-->J...
template <bool kForward>
Jump jump_along(const PaddedLines& lines, std::int32_t line, std::int32_t position) {
  const std::int32_t start = position + PaddedLines::kMargin;
  const std::uint64_t* const words = lines.line(line);
  const std::uint64_t* const left = words - lines.stride();
  const std::uint64_t* const right = words + lines.stride();
  std::uint64_t ahead =
      kForward ? ~std::uint64_t{1} << (start & 63) : (std::uint64_t{1} << (start & 63)) - 1;
  std::uint64_t left_carry = 0;
  std::uint64_t right_carry = 0;
  const auto forced_neighbours = [](std::uint64_t side, std::uint64_t& carry) {
    const std::uint64_t behind = (kForward ? side << 1U : side >> 1U) | carry;
    carry = kForward ? side >> 63U : side << 63U;
    return side & ~behind;
  };
  for (std::int32_t word = start >> 6;; word += kForward ? 1 : -1, ahead = ~std::uint64_t{0}) {
    const std::uint64_t before = forced_neighbours(left[word], left_carry);
    const std::uint64_t after = forced_neighbours(right[word], right_carry);
    const std::uint64_t stops = (before | after | ~words[word]) & ahead;
    if (stops == 0) continue;
    const std::int32_t bit = kForward ? std::countr_zero(stops) : 63 - std::countl_zero(stops);
    const std::uint64_t free = (words[word] >> bit) & 1U;
    return {magnitude(word * 64 + bit - start) - (free != 0 ? 0 : 1), ((before >> bit) & free) != 0,
            ((after >> bit) & free) != 0};
  }
}

template <Heading kHeading>
Jump jump_from(const NodeGrid& grid, Node from) {
  constexpr bool kForward = kHeading == kEast || kHeading == kSouth;
  return is_horizontal(kHeading) ? jump_along<kForward>(grid.rows(), from.y, from.x)
                                 : jump_along<kForward>(grid.columns(), from.x, from.y);
}

/// Where a jump turns from its diagonal, which it takes first, to its straight part.
constexpr Node bend_of_jump(Node from, Node to) {
  const std::int32_t slant = std::min(magnitude(to.x - from.x), magnitude(to.y - from.y));
  return from + Node{to.x < from.x ? -slant : slant, to.y < from.y ? -slant : slant};
}

}  // namespace hullwalk::detail
