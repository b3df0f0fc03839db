// Random uses of the features that add to a crowd's statements, such as teams and chases.

#pragma once

#include "scene/random.hpp"
#include "scene/traits.hpp"

namespace hullwalk::farm {

/// Whether the subject has any of those features.
bool takes_game_orders(const Traits& traits);

Coord any_range(Random& random);
Vec any_facing(Random& random);
/// It changes one thing. `place` is where the units go if that is their position.
ChangeUnits any_change(Random& random, UnitList units, Vec place);

/// Gives one command of the scene another option, or follows it with a chase or a change. The scene
/// must then be fitted to its subject.
void add_game_order(Random& random, Scene& scene);

}  // namespace hullwalk::farm
