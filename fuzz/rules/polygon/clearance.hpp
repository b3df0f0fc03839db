// Collisions that are a matter of distance, and so are left to GEOS.

#pragma once

#include "rules/polygon/polygon_space.hpp"

namespace hullwalk::farm {

/// Where a disc of this radius, moved along the leg, overlaps an obstacle. `bare` has radius 0.
std::optional<Collision> find_overlap_of_disc(const PolygonSpace& bare, Vec from, Vec to,
                                              Coord radius);

/// Where the leg is more than `depth` from any free point. `bare` has radius 0.
std::optional<Collision> find_cut_deeper_than(const PolygonSpace& bare, Vec from, Vec to,
                                              Coord depth);

}  // namespace hullwalk::farm
