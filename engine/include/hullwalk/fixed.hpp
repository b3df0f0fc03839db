#pragma once

#include <cassert>
#include <compare>
#include <cstdint>
#include <limits>

namespace hullwalk {

/// Every operation that can lose precision names one of these.
enum class Rounding : std::uint8_t { floor, ceil, toward_zero, nearest_even };

/// numerator / denominator. The denominator must not be zero.
constexpr std::int64_t divide(std::int64_t numerator, std::int64_t denominator, Rounding rounding) {
  assert(denominator != 0 && "division by zero");
  const std::int64_t truncated = numerator / denominator;
  const std::int64_t remainder = numerator % denominator;
  if (remainder == 0) return truncated;
  const bool negative = (numerator < 0) != (denominator < 0);
  const std::int64_t away = negative ? truncated - 1 : truncated + 1;
  switch (rounding) {
    case Rounding::floor: return negative ? away : truncated;
    case Rounding::ceil: return negative ? truncated : away;
    case Rounding::toward_zero: return truncated;
    case Rounding::nearest_even: break;
  }
  const std::int64_t below = remainder < 0 ? -remainder : remainder;
  const std::int64_t above = (denominator < 0 ? -denominator : denominator) - below;
  return below > above || (below == above && truncated % 2 != 0) ? away : truncated;
}

/// A 32-bit count of 1/65536 cell. Sums and differences are exact. Overflow asserts in builds
/// without NDEBUG and wraps otherwise.
class Fixed {
 public:
  static constexpr int kFractionBits = 16;
  static constexpr std::int32_t kOne = 1 << kFractionBits;

  constexpr Fixed() = default;

  static constexpr Fixed from_raw(std::int64_t raw) {
    assert(raw >= std::numeric_limits<std::int32_t>::min() &&
           raw <= std::numeric_limits<std::int32_t>::max() && "fixed-point overflow");
    Fixed value;
    value.raw_ = static_cast<std::int32_t>(raw);
    return value;
  }
  static constexpr Fixed from_int(std::int32_t cells) {
    return from_raw(std::int64_t{cells} * kOne);
  }
  static constexpr Fixed from_ratio(std::int32_t numerator, std::int32_t denominator,
                                    Rounding rounding) {
    return from_raw(divide(std::int64_t{numerator} * kOne, denominator, rounding));
  }

  constexpr std::int32_t raw() const { return raw_; }
  constexpr std::int32_t to_int(Rounding rounding) const {
    return static_cast<std::int32_t>(divide(raw_, kOne, rounding));
  }
  /// Exact, for drawing and printing.
  constexpr double to_double() const { return static_cast<double>(raw_) / kOne; }

  friend constexpr auto operator<=>(Fixed, Fixed) = default;
  friend constexpr Fixed operator+(Fixed a, Fixed b) {
    return from_raw(std::int64_t{a.raw_} + b.raw_);
  }
  friend constexpr Fixed operator-(Fixed a, Fixed b) {
    return from_raw(std::int64_t{a.raw_} - b.raw_);
  }
  friend constexpr Fixed operator-(Fixed a) { return from_raw(-std::int64_t{a.raw_}); }
  friend constexpr Fixed operator*(Fixed a, std::int32_t times) {
    return from_raw(std::int64_t{a.raw_} * times);
  }
  constexpr Fixed& operator+=(Fixed other) { return *this = *this + other; }
  constexpr Fixed& operator-=(Fixed other) { return *this = *this - other; }

 private:
  std::int32_t raw_ = 0;
};

constexpr Fixed multiply(Fixed a, Fixed b, Rounding rounding) {
  return Fixed::from_raw(divide(std::int64_t{a.raw()} * b.raw(), Fixed::kOne, rounding));
}

constexpr Fixed divide(Fixed a, Fixed b, Rounding rounding) {
  return Fixed::from_raw(divide(std::int64_t{a.raw()} * Fixed::kOne, b.raw(), rounding));
}

}  // namespace hullwalk
