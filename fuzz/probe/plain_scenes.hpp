// The scenes that a probe tries. They are the same on every run.

#pragma once

#include <vector>
#include "scene/traits.hpp"

namespace hullwalk::farm {

/// Blocked cells and paths between centres, which every subject takes.
std::vector<Scene> scenes_of_walls(Coord largest_side);
/// Forks on either side of each usual length of a diagonal.
std::vector<Scene> scenes_of_forks();
/// Cells of different costs, for a subject that takes `terrain`.
std::vector<Scene> scenes_of_costs(Coord largest_side);
/// A few that only a subject that takes this feature can answer rightly.
std::vector<Scene> scenes_needing(TraitFlag feature);

}  // namespace hullwalk::farm
