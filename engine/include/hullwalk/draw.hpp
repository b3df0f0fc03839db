#pragma once

#include <functional>

#include "hullwalk/world.hpp"

namespace hullwalk {

// For a game's debug view. Each shows the world as one size and class of unit sees it.

/// Each portal, as the step across its border.
Error draw_portals(const World& world, Fixed radius, ClassId movement,
                   const std::function<void(Point from, Point to)>& draw);

/// Runs of the grid's free places, as rectangles one cell high. Zones are numbered from 0 as they
/// are first drawn.
Error draw_zones(const World& world, Fixed radius, ClassId movement,
                 const std::function<void(const Rect& run, std::uint32_t zone)>& draw);

}  // namespace hullwalk
