#pragma once

#include <cassert>

#include "crowd/state.hpp"
#include "crowd/unit_columns.hpp"

namespace hullwalk::detail {

/// Finds units by their positions at the start of the tick. Its memory grows with the number of
/// units, not with the size of the world.
class NeighbourGrid {
 public:
  void rebuild(const std::vector<Unit>& units);

  /// Passes over the units of this one's team that walk in its stream to a point.
  static MarkFilter without_comrades_of(const Unit& unit);
  /// Passes over the units that do not wait for others.
  static constexpr MarkFilter kOnlyWaiting{1, 0};

  /// Visits at least every unit whose body can come within `reach` of a point during this tick. No
  /// result may depend on the order of the visits. A filter only saves time, and may let more by.
  template <class Visitor>
  void for_each_near(Point at, Fixed reach, const Visitor& visit, MarkFilter filter = {}) const {
    assert(reach <= longest_reach_);
    for (const SizeClass& size : sizes_) {
      if (size.bucket_starts.back() == 0) continue;
      const Rect box = grown(bounding_rect(at, at), reach + size.extent);
      const std::int32_t first_column = box.x0.raw() >> size.shift;
      const std::size_t buckets = size.bucket_starts.size() - 1;
      const std::size_t columns =
          std::min(as_index((box.x1.raw() >> size.shift) - first_column + 1), buckets);
      // The buckets of a row follow each other, and wrap round at the end.
      for (Rect row = box; row.y0 <= box.y1; row.y0 = row.y1 + Fixed::from_raw(1)) {
        row.y1 = std::min(box.y1, Fixed::from_raw(row.y0.raw() | ((1 << size.shift) - 1)));
        std::size_t first = size.bucket_of(first_column, row.y0.raw() >> size.shift);
        for (std::size_t left = columns; left > 0; first = 0) {
          const std::size_t count = std::min(left, buckets - first);
          size.columns.for_each_in(size.bucket_starts[first], size.bucket_starts[first + count],
                                   row, filter, visit);
          left -= count;
        }
      }
    }
  }

  /// Lets assertions check that no query looks beyond an island.
  void limit_reach(Fixed reach) { longest_reach_ = reach; }
  static constexpr Fixed kUnlimitedReach = Fixed::from_raw(INT32_MAX);
  Fixed widest_radius() const { return widest_radius_; }
  Fixed top_speed() const { return top_speed_; }

  /// Returns the units that must sit this tick out, because far more stand in their place than fit
  /// there. If all of a pile moved, each would have to look at all the others.
  std::span<const UnitIndex> find_buried(const std::vector<Unit>& units, std::uint64_t tick);

 private:
  /// Large or fast units have a grid of their own, since one ship would otherwise widen every
  /// query.
  struct SizeClass {
    int shift;
    /// The largest sum of radius and speed among these units.
    Fixed extent{};
    UnitColumns columns{};
    std::vector<std::uint32_t> bucket_starts{0};

    std::size_t bucket_of(std::int32_t x, std::int32_t y) const {
      constexpr std::uint32_t kRowStride = 0x9E3779B1;
      return (static_cast<std::uint32_t>(x) + static_cast<std::uint32_t>(y) * kRowStride) &
             (bucket_starts.size() - 2);
    }
  };

  void bury_piles(const std::vector<Unit>& units, int shift, std::uint64_t tick);

  std::array<SizeClass, 2> sizes_{{{Fixed::kFractionBits + 1}, {Fixed::kFractionBits + 3}}};
  /// No bucket holds more units than this.
  std::uint32_t fullest_ = 0;
  Fixed widest_radius_;
  Fixed top_speed_;
  Fixed longest_reach_ = kUnlimitedReach;
  std::vector<UnitIndex> pile_;
  std::vector<UnitIndex> buried_;
};

}  // namespace hullwalk::detail
