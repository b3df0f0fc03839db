#pragma once

#include <cstddef>
#include <vector>

#include "oracles/failure.hpp"
#include "subjects/answer.hpp"

namespace hullwalk::farm {

/// For each query, whether it and everything before it lies on multiples of 1/8 within 128 of the
/// origin. There every float sum and cross product of the walk is exact.
std::vector<bool> queries_exact_in_float(const Scene& scene);

/// Where floats are exact, the same walk in both must give the very same answer.
MaybeFailure check_agreement(const Answer& in_float, const Answer& in_fixed);

}  // namespace hullwalk::farm
