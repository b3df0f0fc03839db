#pragma once

#include <optional>

#include "campaign/lane.hpp"
#include "store/home.hpp"
#include "triage/crashes/plain_target.hpp"

namespace hullwalk::farm {

/// Fuzzes a plain target on the home's corpus: by libFuzzer if it has that, and otherwise by AFL++.
/// None if that is not installed.
std::optional<Lane> plain_lane(const PlainTarget& target, const Home& home);

}  // namespace hullwalk::farm
