#pragma once

#include "campaign/campaign.hpp"
#include "campaign/lane.hpp"

namespace hullwalk::farm {

/// Pairs each subject with the drivers and libFuzzer targets that suit it. Throws InputError for a
/// subject, a map or a driver that is no good.
std::vector<Lane> plan_lanes(const Home& home, const CampaignPlan& plan);

}  // namespace hullwalk::farm
