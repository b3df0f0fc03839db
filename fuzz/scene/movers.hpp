#pragma once

#include "scene/traits.hpp"

namespace hullwalk::farm {

/// The first trait that a crowd of `movers` lacks for this command; null if it has all.
TraitFlag missing_for_movers(const Traits& traits, const Command& command);

/// Makes the commands such that it lacks none, slows very fast units, and drops the paths, which it
/// does not answer.
void fit_to_movers(Scene& scene, const Traits& traits);

}  // namespace hullwalk::farm
