#pragma once

#include "oracles/failure.hpp"
#include "oracles/ground.hpp"

namespace hullwalk::farm {

// What a subject's traits or a scene's author promise of an answer already known to be right.

/// Two lengths, in cells, that differ by less count as equal.
inline constexpr double kLengthMargin = 1e-4;

MaybeFailure check_taut(const Trial& trial);
MaybeFailure check_shortest(const Trial& trial);
MaybeFailure check_octile(const Trial& trial);
MaybeFailure check_work(const Trial& trial);
MaybeFailure check_expectations(const Trial& trial);

/// Whether the subject's length for this query must be the optimum in 8 directions.
bool promises_octile(const Traits& traits, const PathQuery& query);

}  // namespace hullwalk::farm
