#pragma once

#include <vector>

#include "store/records.hpp"

namespace hullwalk::farm {

/// The runs in their order, with the shards of each campaign together.
std::vector<std::vector<Run>> group_shards(const std::vector<Run>& runs);

}  // namespace hullwalk::farm
