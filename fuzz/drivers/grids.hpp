#pragma once

#include "scene/random.hpp"
#include "scene/traits.hpp"

namespace hullwalk::farm {

/// A small world of single cells, in noise, diagonals and chequers, often each with a cost of its
/// own. Searches from cell to cell go wrong on such worlds.
Scene make_grid(Random& random, const Traits& traits);

/// Two ways between the same ends: one of 2 * `diagonals` diagonal steps, and one of straight steps
/// that is 2 * `detour` longer than the ends are apart. Which is cheaper tells a diagonal's length.
Scene make_fork(Coord diagonals, Coord detour);

/// Many pathfinders go wrong if the start is the goal, which tells nothing of their other faults or
/// their rules.
void drop_paths_to_the_start(Scene& scene);

/// One small change of that sort, within this area.
void change_grid(Random& random, Scene& scene, const Box& area);

}  // namespace hullwalk::farm
