#pragma once

#include "oracles/failure.hpp"
#include "oracles/ground.hpp"

namespace hullwalk::farm {

/// A unit where it stands, on the ground as it sees it.
struct Berth {
  Ground& ground;
  PathQuery start;
};

/// A landing cell that both can reach.
std::optional<Vec> common_landing(const Terrain& terrain, const Berth& first, const Berth& second);

/// Both paths of a `ferry=` query are valid and end on one landing cell; or there is no landing
/// cell that both can reach.
MaybeFailure check_ferry(const Trial& trial);

}  // namespace hullwalk::farm
