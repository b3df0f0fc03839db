#pragma once

#include "oracles/failure.hpp"
#include "oracles/ground.hpp"

namespace hullwalk::farm {

/// The first fault in the answer's status, points, length or work. Each check builds on those
/// before it: a valid path to the goal, for one, is all the proof that `reached` needs.
MaybeFailure check_path(const Trial& trial);

}  // namespace hullwalk::farm
