#pragma once

#include <bit>
#include <vector>

#include "crowd/unit.hpp"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace hullwalk::detail {

/// Passes over the units whose marks, under the mask, are `unwanted`. The default passes over none.
struct MarkFilter {
  std::int32_t mask = 0;
  std::int32_t unwanted = 1;
};

/// The positions of units as a structure of arrays, so that SIMD tests four of them at once.
class UnitColumns {
 public:
  void resize(std::size_t count) {
    // A read of four may begin on the last unit.
    for (auto* column : {&x_, &y_, &marks_}) column->resize(count + kLanes - 1);
    units_.resize(count);
  }
  void set(std::size_t place, UnitIndex unit, Point at, std::int32_t marks) {
    x_[place] = at.x.raw();
    y_[place] = at.y.raw();
    marks_[place] = marks;
    units_[place] = unit;
  }
  std::span<const UnitIndex> units() const { return units_; }

  /// Visits the units in a range of places whose centres lie in the closed box.
  template <class Visitor>
  void for_each_in(std::uint32_t first, std::uint32_t past, const Rect& box, MarkFilter filter,
                   const Visitor& visit) const {
    constexpr std::uint32_t kBatch = 28;
    for (; first < past; first += kBatch) {
      const std::uint32_t count = std::min(past - first, kBatch);
      std::uint32_t found = 0;
      for (std::uint32_t lane = 0; lane < count; lane += kLanes)
        found |= inside(first + lane, box, filter) << lane;
      for (found &= (1U << count) - 1; found != 0; found &= found - 1)
        visit(units_[first + as_index(std::countr_zero(found))]);
    }
  }

 private:
  static constexpr std::uint32_t kLanes = 4;

  /// Returns one bit for each of the four units from `first` on.
  std::uint32_t inside(std::size_t first, const Rect& box, MarkFilter filter) const {
#ifdef __SSE2__
    const auto load = [&](const std::vector<std::int32_t>& column) {
      return _mm_loadu_si128(reinterpret_cast<const __m128i*>(&column[first]));
    };
    const auto outside = [](__m128i at, Fixed low, Fixed high) {
      return _mm_or_si128(_mm_cmplt_epi32(at, _mm_set1_epi32(low.raw())),
                          _mm_cmpgt_epi32(at, _mm_set1_epi32(high.raw())));
    };
    const __m128i unwanted = _mm_cmpeq_epi32(
        _mm_and_si128(load(marks_), _mm_set1_epi32(filter.mask)), _mm_set1_epi32(filter.unwanted));
    const __m128i missed = _mm_or_si128(
        _mm_or_si128(outside(load(x_), box.x0, box.x1), outside(load(y_), box.y0, box.y1)),
        unwanted);
    return static_cast<std::uint32_t>(_mm_movemask_ps(_mm_castsi128_ps(missed))) ^ 0b1111U;
#else
    std::uint32_t bits = 0;
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      const Point at{Fixed::from_raw(x_[first + lane]), Fixed::from_raw(y_[first + lane])};
      if (touch(box, bounding_rect(at, at)) &&
          (marks_[first + lane] & filter.mask) != filter.unwanted)
        bits |= 1U << lane;
    }
    return bits;
#endif
  }

  std::vector<std::int32_t> x_;
  std::vector<std::int32_t> y_;
  std::vector<std::int32_t> marks_;
  std::vector<UnitIndex> units_;
};

}  // namespace hullwalk::detail
