#pragma once

#include <cstddef>

#include "drivers/random.hpp"
#include "subjects/traits.hpp"

namespace hullwalk::farm {

/// Seeded bots play on a map: they build, wall, fell trees, crowd together and ask for paths, until
/// the scene has this many queries. The map's statements come first. Of a map that is too large for
/// the subject, a random part is used.
Scene make_ai_spam(Random& random, const Scene& map, const Traits& traits, std::size_t queries);

}  // namespace hullwalk::farm
