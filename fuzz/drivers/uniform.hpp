#pragma once

#include "drivers/random.hpp"
#include "subjects/traits.hpp"

namespace hullwalk::farm {

/// A scene that knows no geometry: every statement, place and size is as likely as any other. It
/// is the baseline for the other drivers.
Scene make_uniform(Random& random, const Traits& traits);

}  // namespace hullwalk::farm
