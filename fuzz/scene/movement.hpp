// The values of the traits that choose a subject's movement rules.

#pragma once

#include <array>
#include <cstdint>
#include <numbers>
#include <string_view>

namespace hullwalk::farm {

enum class Moves : std::uint8_t {
  any_angle,
  four,
  eight,
  hex_odd_r,
  hex_even_r,
  hex_odd_q,
  hex_even_q,
  hex_axial
};
inline constexpr std::array<std::string_view, 8> kMovesNames{
    "any", "4", "8", "hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q", "hex-axial"};

constexpr bool is_hex(Moves moves) { return moves > Moves::eight; }

/// When a diagonal step may cut a corner: its value is the number of the two cells beside the step
/// that may be blocked.
enum class Corners : std::uint8_t { never, one_free, always };
inline constexpr std::array<std::string_view, 3> kCornersNames{"never", "one-free", "always"};

/// Which cell's cost a step pays.
enum class Price : std::uint8_t { mean, entered, left };
inline constexpr std::array<std::string_view, 3> kPriceNames{"mean", "entered", "left"};

enum class Body : std::uint8_t { square, disc };
inline constexpr std::array<std::string_view, 2> kBodyNames{"square", "disc"};

inline constexpr double kTrueDiagonal = std::numbers::sqrt2;

/// A reached goal costs at most `factor` times the optimum, plus `extra`.
struct CostBound {
  double factor = 1;
  double extra = 0;

  friend bool operator==(const CostBound&, const CostBound&) = default;
};

}  // namespace hullwalk::farm
