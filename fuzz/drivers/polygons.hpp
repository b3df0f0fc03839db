#pragma once

#include "scene/random.hpp"
#include "scene/traits.hpp"

namespace hullwalk::farm {

/// A small world of convex polygons in delicate relations, for a subject with the trait `polygons`.
Scene make_polygons(Random& random, const Traits& traits);

/// One small change of that sort, within this area.
void change_polygons(Random& random, Scene& scene, const Box& area, const Traits& traits);

}  // namespace hullwalk::farm
