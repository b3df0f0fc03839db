#pragma once

#include "scene/scene.hpp"

namespace hullwalk::farm {

/// A small scene that shows one moment of a replay.
struct Excerpt {
  Scene scene;
  /// The tick of this scene on which the moment comes.
  std::uint64_t tick = 0;
};

/// Cuts away from a replay what the unit and its neighbours can do without: earlier ticks, other
/// units, and the map beyond `reach`. A little after this tick they are still where the replay has
/// them, and the unit's order still ends as it would there. Throws InputError if the replay has no
/// such tick or unit.
Excerpt excerpt_of(const Scene& replay, std::uint64_t tick, std::uint32_t unit, Coord reach);

}  // namespace hullwalk::farm
