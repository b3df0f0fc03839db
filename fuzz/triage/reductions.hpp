#pragma once

#include "triage/shrinker.hpp"

namespace hullwalk::farm {

// Each of these offers the shrinker one family of simpler scenes.

/// Forgets history and what lies far from the failing query: the first cut from a big map.
void cut_out(Shrinker& shrinker);
/// In halves, then quarters, down to each statement by itself.
void drop_statements(Shrinker& shrinker);
/// Two rectangles as the one that covers both.
void merge_rectangles(Shrinker& shrinker);
/// Options, the radius and free rectangles, where the same geometry can do without.
void drop_features(Shrinker& shrinker);

/// Fewer ticks, fewer units in each order, and units and orders of the usual kind.
void simplify_crowd(Shrinker& shrinker);

/// Takes whole rows and columns out of the world, which shifts all beyond toward the origin.
void remove_bands(Shrinker& shrinker);
void round_numbers(Shrinker& shrinker);
/// Sides move inward, and the ends of a path toward each other.
void shrink_extents(Shrinker& shrinker);

}  // namespace hullwalk::farm
