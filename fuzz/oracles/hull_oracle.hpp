#pragma once

#include "oracles/failure.hpp"
#include "oracles/ground.hpp"

namespace hullwalk::farm {

/// The first fault in the answer's hulls.
MaybeFailure check_hulls(const Trial& trial);

}  // namespace hullwalk::farm
