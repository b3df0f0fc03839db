#pragma once

#include "triage/shrinker.hpp"

namespace hullwalk::farm {

/// What a number might be rounded to, the plainest first.
std::vector<Coord> rounder_values(Coord value, Coord toward = 0);

// Each of these offers the shrinker one family of simpler scenes.

/// Forgets history and what lies far from the failing query: the first cut from a big map.
void cut_out(Shrinker& shrinker);
/// In halves, then quarters, down to each statement by itself.
void drop_statements(Shrinker& shrinker);
/// Two rectangles as the one that covers both.
void merge_rectangles(Shrinker& shrinker);
/// Options, the radius and free rectangles, where the same geometry can do without.
void drop_features(Shrinker& shrinker);

/// Polygons become boxes, merge, lose corners and get rounder ones.
void simplify_polygons(Shrinker& shrinker);

/// Begins a long scene with a crowd shortly before its failure.
void skip_ahead(Shrinker& shrinker);
/// Whole units with all their orders: those far from the failure first, then in halves, quarters
/// and so on. Each makes every later try quicker.
void drop_units(Shrinker& shrinker);
/// Fewer ticks, fewer units in each order, and units and orders of the usual kind.
void simplify_crowd(Shrinker& shrinker);

/// Takes whole rows and columns out of the world, which shifts all beyond toward the origin.
void remove_bands(Shrinker& shrinker);
/// Two neighbours at a time, so that on hexes the shifted rows stay shifted.
void remove_pairs_of_bands(Shrinker& shrinker);
/// Each cost of terrain becomes as low as the fault allows.
void lower_costs(Shrinker& shrinker);
void round_numbers(Shrinker& shrinker);
/// Sides move inward, and the ends of a path toward each other.
void shrink_extents(Shrinker& shrinker);

}  // namespace hullwalk::farm
