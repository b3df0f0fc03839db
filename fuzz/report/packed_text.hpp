// Numbers as the viewer's script reads them: six bits to a character, none of which ends a string
// or a script.

#pragma once

#include <algorithm>
#include <string>

#include "scene/scene.hpp"

namespace hullwalk::farm {

inline constexpr Coord kHighestPackedPlace = (1 << 18) - 1;

inline void pack_number(std::string& text, std::uint32_t value, int digits) {
  constexpr char kLowestDigit = '(';
  while (digits-- > 0) {
    const auto digit = static_cast<char>(kLowestDigit + ((value >> (6 * digits)) & 63U));
    text += digit == '\\' ? '~' : digit == '<' ? '}' : digit;
  }
}

/// The steps of a packed coordinate to a cell, in a world of this size.
inline Coord packing_scale(Vec size) {
  return kHighestPackedPlace / (std::max(size.x, size.y) / kCell);
}

/// Three digits for each axis.
inline void pack_point(std::string& text, Vec point, Vec size) {
  for (const Coord along : {point.x, point.y}) {
    const Coord place =
        std::clamp<Coord>(along * packing_scale(size) / kCell, 0, kHighestPackedPlace);
    pack_number(text, static_cast<std::uint32_t>(place), 3);
  }
}

}  // namespace hullwalk::farm
