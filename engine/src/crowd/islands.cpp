// Finds the islands by a flood fill over the occupied squares of a coarse grid.
//
// Catto, "Simulation Islands", box2d.org, 2023.

#include "crowd/islands.hpp"

#include <algorithm>
#include <numeric>

namespace hullwalk::detail {

void Islands::keep_together(std::size_t count) {
  members_.resize(count);
  std::iota(members_.begin(), members_.end(), 0);
  starts_.assign({0, count});
}

void Islands::count_units_in_squares(const std::vector<Unit>& units, CellRect world, Fixed gap) {
  const std::int32_t side = std::max(gap.to_int(Rounding::ceil) + 1, 8);
  columns_ = static_cast<std::uint32_t>(world.x1 / side + 3);
  squares_.resize(std::max(squares_.size(), as_index(world.y1 / side + 3) * columns_));
  const auto place_of = [side](Fixed value, std::int32_t end) {
    return static_cast<std::uint32_t>(std::clamp(value.to_int(Rounding::floor), 0, end) / side + 1);
  };
  square_of_unit_.clear();
  for (const Unit& unit : units) {
    square_of_unit_.push_back(place_of(unit.at().y, world.y1) * columns_ +
                              place_of(unit.at().x, world.x1));
    ++squares_[square_of_unit_.back()].units;
  }
}

std::size_t Islands::flood(std::uint32_t from, std::uint32_t island) {
  std::size_t units = 0;
  front_.clear();
  const auto reach = [&](std::uint32_t square) {
    if (squares_[square].units == 0 || squares_[square].island != 0) return;
    squares_[square].island = island;
    units += squares_[square].units;
    front_.push_back(square);
  };
  for (reach(from); !front_.empty();) {
    const std::uint32_t square = front_.back();
    front_.pop_back();
    for (const std::uint32_t middle : {square - columns_, square, square + columns_}) {
      for (const std::uint32_t next : {middle - 1, middle, middle + 1}) reach(next);
    }
  }
  return units;
}

void Islands::split(const std::vector<Unit>& units, CellRect world, Fixed gap,
                    std::size_t least_size) {
  count_units_in_squares(units, world, gap);
  // So that a tick does not allocate when the units spread out.
  starts_.reserve(units.size() / least_size + 2);
  front_.reserve(units.size());
  // Each entry is first the end of its island, and falls to the start as the members are placed.
  starts_.assign(1, 0);
  std::size_t size = 0;
  for (const std::uint32_t square : square_of_unit_) {
    if (squares_[square].island != 0) continue;
    if (size >= least_size) {
      starts_.push_back(starts_.back());
      size = 0;
    }
    const std::size_t added = flood(square, static_cast<std::uint32_t>(starts_.size()));
    size += added;
    starts_.back() += added;
  }
  members_.resize(units.size());
  for (auto index = static_cast<UnitIndex>(units.size()); index-- > 0;)
    members_[--starts_[squares_[square_of_unit_[index]].island - 1]] = index;
  starts_.push_back(units.size());
  for (const std::uint32_t square : square_of_unit_) squares_[square] = {};
}

}  // namespace hullwalk::detail
