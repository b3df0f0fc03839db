// Scenes that can be made in any size, to see how a subject's cost grows with it.

#pragma once

#include <span>
#include <string_view>

#include "scene/traits.hpp"

namespace hullwalk::farm {

struct GrowingShape {
  std::string_view name;
  /// What its amount counts, in the plural.
  std::string_view counted;
  /// The amount of an example that is small enough to draw, and the most that makes sense.
  std::uint64_t least;
  std::uint64_t most;
  /// What a subject needs for it, or null.
  TraitFlag needs;
  /// The seed chooses among its variations, and zero gives the plainest. No side of the world is
  /// longer than `size`.
  Scene (*make)(std::uint64_t amount, std::uint64_t seed, Coord size);

  /// The most for a subject whose worlds have sides of at most `size`.
  std::uint64_t most_within(Coord size) const;
};

std::span<const GrowingShape> shapes();
/// Null if there is none of that name.
const GrowingShape* find_shape(std::string_view name);
/// Such as "spiral, snake, rings".
std::string shape_names();

}  // namespace hullwalk::farm
