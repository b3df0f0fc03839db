// A spatial hash of the units, rebuilt on each tick with a counting sort.
//
// Teschner et al., "Optimized Spatial Hashing for Collision Detection of Deformable Objects", VMV,
//   2003.

#include "crowd/neighbour_grid.hpp"

#include <numeric>

namespace hullwalk::detail {
namespace {

/// A number that only comrades share, or zero if the unit has none or the number would not fit.
std::int32_t company_of(const Unit& unit) {
  constexpr unsigned kTeamBits = 6;
  const bool has_one = unit.is_walking() && !unit.is_busy() && unit.orders.destination.is_point() &&
                       unit.body.team < 1U << kTeamBits &&
                       unit.orders.stream < 1U << (30 - kTeamBits);
  return has_one ? static_cast<std::int32_t>(unit.orders.stream << kTeamBits | unit.body.team) : 0;
}

}  // namespace

MarkFilter NeighbourGrid::without_comrades_of(const Unit& unit) {
  const std::int32_t company = company_of(unit);
  return company == 0 ? MarkFilter{} : MarkFilter{~1, 2 * company};
}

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
  fullest_ = 0;
  widest_radius_ = top_speed_ = {};
  for (const Unit& unit : units) {
    if (!unit.exists()) continue;
    fullest_ = std::max(fullest_, ++bucket_of(unit));
    widest_radius_ = std::max(widest_radius_, unit.radius());
    top_speed_ = std::max(top_speed_, unit.body.speed);
    size_of(unit).extent = std::max(size_of(unit).extent, unit.radius() + unit.body.speed);
  }
  for (SizeClass& size : sizes_) {
    std::partial_sum(size.bucket_starts.begin(), size.bucket_starts.end(),
                     size.bucket_starts.begin());
    size.columns.resize(size.bucket_starts.back());
  }
  for (auto index = static_cast<UnitIndex>(units.size()); index-- > 0;) {
    const Unit& unit = units[index];
    if (unit.exists())
      size_of(unit).columns.set(--bucket_of(unit), index, unit.at(),
                                2 * company_of(unit) + (unit.waits_for_others() ? 1 : 0));
  }
}

std::span<const UnitIndex> NeighbourGrid::find_buried(const std::vector<Unit>& units,
                                                      std::uint64_t tick) {
  buried_.clear();
  if (fullest_ <= kTuning.most_active_in_a_pile) return {};
  for (const SizeClass& size : sizes_) {
    for (std::size_t bucket = 0; bucket + 1 < size.bucket_starts.size(); ++bucket) {
      const std::uint32_t count = size.bucket_starts[bucket + 1] - size.bucket_starts[bucket];
      if (count <= kTuning.most_active_in_a_pile) continue;
      const auto members = size.columns.units().subspan(size.bucket_starts[bucket], count);
      pile_.assign(members.begin(), members.end());
      bury_piles(units, size.shift, tick);
    }
  }
  return buried_;
}

/// `pile_` holds one bucket, which several squares of the grid may share.
void NeighbourGrid::bury_piles(const std::vector<Unit>& units, int shift, std::uint64_t tick) {
  // Units that do not overlap cover their square less often than this.
  constexpr std::int64_t kMostLayers = 4;
  const auto square_of = [&](UnitIndex index) {
    return std::pair(units[index].at().x.raw() >> shift, units[index].at().y.raw() >> shift);
  };
  std::stable_sort(pile_.begin(), pile_.end(),
                   [&](UnitIndex a, UnitIndex b) { return square_of(a) < square_of(b); });
  for (std::size_t first = 0, past = 0; first < pile_.size(); first = past) {
    std::int64_t area = 0;
    for (; past < pile_.size() && square_of(pile_[past]) == square_of(pile_[first]); ++past) {
      const Fixed side = std::max(units[pile_[past]].radius() * 2, cell_fraction(1, 8));
      area += Number<Fixed>::times(side, side);
    }
    const std::size_t count = past - first;
    if (count <= kTuning.most_active_in_a_pile || area <= kMostLayers << (2 * shift)) continue;
    const auto turn = static_cast<std::size_t>(tick / kTuning.ticks_of_a_turn_in_a_pile % count) *
                      kTuning.most_active_in_a_pile;
    for (std::size_t place = kTuning.most_active_in_a_pile; place < count; ++place)
      buried_.push_back(pile_[first + (turn + place) % count]);
  }
}

}  // namespace hullwalk::detail
