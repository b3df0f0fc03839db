#pragma once

#include <limits>
#include <optional>

#include "oracles/space.hpp"

namespace hullwalk::farm {

/// The Euclidean length of the shortest valid path, from a visibility graph. Empty if there is none
/// within `at_most`, or if too many corners are near enough to matter.
std::optional<double> shortest_length(const Space& space, const PathQuery& query,
                                      double at_most = std::numeric_limits<double>::infinity());

/// The shortest way between two cell centres in 8 directions with no corner cut.
std::optional<double> octile_length(const Terrain& terrain, const Costs& costs, Vec start,
                                    Vec goal);

/// The length of a path, with each part times the cost of the cell that it lies in.
double priced_length(const Terrain& terrain, const Costs& costs, const std::vector<Vec>& path);

}  // namespace hullwalk::farm
