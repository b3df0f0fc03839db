// A spatial hash of the units, rebuilt on each tick with a counting sort.
//
// Teschner et al., "Optimized Spatial Hashing for Collision Detection of Deformable Objects", VMV,
//   2003.

#include "crowd/neighbour_grid.hpp"

#include <numeric>

namespace hullwalk::detail {

void NeighbourGrid::rebuild(const std::vector<Unit>& units) {
  constexpr Fixed kLargestSmall = Fixed::from_int(1);
  const auto size_of = [&](const Unit& unit) -> SizeClass& {
    return sizes_[unit.radius() + unit.body.speed > kLargestSmall ? 1 : 0];
  };
  const auto bucket_of = [&](const Unit& unit) -> std::uint32_t& {
    SizeClass& size = size_of(unit);
    return size.bucket_starts[size.bucket_of(unit.at().x.raw() >> size.shift,
                                             unit.at().y.raw() >> size.shift)];
  };
  for (SizeClass& size : sizes_) {
    size.extent = {};
    size.bucket_starts.assign(std::bit_ceil(2 * units.size()) + 1, 0);
  }
  for (const Unit& unit : units) {
    if (!unit.exists()) continue;
    ++bucket_of(unit);
    size_of(unit).extent = std::max(size_of(unit).extent, unit.radius() + unit.body.speed);
  }
  for (SizeClass& size : sizes_) {
    std::partial_sum(size.bucket_starts.begin(), size.bucket_starts.end(),
                     size.bucket_starts.begin());
    size.entries.resize(size.bucket_starts.back());
  }
  for (auto index = static_cast<UnitIndex>(units.size()); index-- > 0;) {
    const Unit& unit = units[index];
    if (unit.exists()) size_of(unit).entries[--bucket_of(unit)] = {unit.at(), index};
  }
}

}  // namespace hullwalk::detail
