#pragma once

#include <span>
#include <vector>

#include "crowd/unit.hpp"

namespace hullwalk::detail {

/// Splits a crowd into islands: sets of units that are too far from all others to meet them on this
/// tick. Islands can move in any order, or at once, with the same result.
class Islands {
 public:
  void keep_together(std::size_t count);
  /// Units that are `gap` apart on an axis cannot meet. Small islands are joined until they have
  /// the least size.
  void split(const std::vector<Unit>& units, CellRect world, Fixed gap, std::size_t least_size);

  std::size_t count() const { return starts_.size() - 1; }
  /// The members of all islands form one list, and this is where those of one begin.
  std::size_t start_of(std::size_t island) const { return starts_[island]; }
  /// In the order of their indices.
  std::span<const UnitIndex> members_of(std::size_t island) const {
    return std::span(members_).subspan(starts_[island], starts_[island + 1] - starts_[island]);
  }

 private:
  struct Square {
    std::uint32_t units = 0;
    /// Counted from 1; zero until the flood fill gets here.
    std::uint32_t island = 0;
  };

  void count_units_in_squares(const std::vector<Unit>& units, CellRect world, Fixed gap);
  /// Returns the number of units that it has added to the island.
  std::size_t flood(std::uint32_t from, std::uint32_t island);

  std::vector<UnitIndex> members_;
  std::vector<std::size_t> starts_{0};

  /// A grid over the world with an empty border. All of it is empty between calls.
  std::vector<Square> squares_;
  std::uint32_t columns_ = 0;
  std::vector<std::uint32_t> square_of_unit_;
  std::vector<std::uint32_t> front_;
};

}  // namespace hullwalk::detail
