#pragma once

#include "oracles/failure.hpp"
#include "subjects/answer.hpp"

namespace hullwalk::farm {

/// A crash, a hang, garbage or an `error` as a failure; none for a proper answer.
MaybeFailure check_breakdown(const Answer& answer);

}  // namespace hullwalk::farm
