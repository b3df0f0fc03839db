#pragma once

#include "oracles/failure.hpp"
#include "oracles/ground.hpp"

namespace hullwalk::farm {

/// Both paths of a `ferry=` query are valid and end on one landing cell; or there is no landing
/// cell that both can reach.
MaybeFailure check_ferry(const Trial& trial);

}  // namespace hullwalk::farm
