#pragma once

#include <cstdint>
#include <string_view>

#include <optional>
#include "scene/geometry.hpp"

namespace hullwalk::farm {

/// A place where a line goes and a unit cannot.
struct Collision {
  /// From the gravest to the slightest.
  enum class Kind : std::uint8_t {
    outside,
    off_centre,
    no_step,
    through,
    seam,
    clip,
    pinch,
    corner
  };

  Kind kind;
  Vec spot;

  /// Such as "through-obstacle", and "passes through an obstacle".
  std::string_view witness() const;
  std::string_view phrase() const;
};

/// A shallower cut, in cells, is the mark of rounding, and a deeper one of a wrong decision.
inline constexpr double kDeepCut = 1.0 / 64;

void keep_gravest(std::optional<Collision>& gravest, const std::optional<Collision>& found);

}  // namespace hullwalk::farm
