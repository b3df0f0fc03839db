#pragma once

#include "scene/scene.hpp"

namespace hullwalk::farm {

/// What lies round one unit of a replay after this tick, as a scene of its own: the ground within
/// `reach`, and the units on it with their orders. Where a route leaves that ground, its order
/// ends. Throws InputError if the replay has no such tick or unit.
Scene excerpt_of(const Scene& replay, std::uint64_t tick, std::uint32_t unit, Coord reach);

}  // namespace hullwalk::farm
