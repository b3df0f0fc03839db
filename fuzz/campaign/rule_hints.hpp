#pragma once

#include <map>
#include "campaign/campaign.hpp"
#include "probe/rule_hint.hpp"

namespace hullwalk::farm {

/// By subject, for those of the user's whose findings in this campaign would all go away under
/// other movement rules.
std::map<std::string, RuleHint> rule_hints_of(const CampaignPlan& plan,
                                              const CampaignResult& result);

}  // namespace hullwalk::farm
