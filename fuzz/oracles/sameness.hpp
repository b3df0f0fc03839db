#pragma once

#include <vector>

#include "oracles/failure.hpp"
#include "subjects/answer.hpp"

namespace hullwalk::farm {

/// Two builds of one deterministic subject give the very same answers to a scene. A breakdown is a
/// failure of its own, and ends the comparison.
MaybeFailure check_same_answers(const std::vector<Answer>& ours, const std::vector<Answer>& theirs);

}  // namespace hullwalk::farm
