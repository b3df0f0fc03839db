#include "store/shards.hpp"

#include <algorithm>

namespace hullwalk::farm {
namespace {

// Shards that were given no seed each draw their own, and are told by when they ran.
constexpr std::int64_t kHalfADayMs = std::int64_t{12} * 3600 * 1000;

/// Of a seed such as "7 shard 2/8". All are empty for any other run.
struct ShardName {
  explicit ShardName(const Run& run) {
    const std::size_t shard = run.seed.find(" shard ");
    if (shard == std::string::npos) return;
    seed = run.seed.substr(0, shard);
    index = run.seed.substr(shard);
    count = run.seed.substr(run.seed.rfind('/'));
  }

  std::string seed;
  std::string index;
  std::string count;
};

bool has_room_for(const std::vector<Run>& campaign, const ShardName& name) {
  return !name.count.empty() && ShardName(campaign.front()).count == name.count &&
         std::none_of(campaign.begin(), campaign.end(),
                      [&](const Run& run) { return ShardName(run).index == name.index; });
}

}  // namespace

std::vector<std::vector<Run>> group_shards(const std::vector<Run>& runs) {
  std::vector<std::vector<Run>> campaigns;
  for (const Run& run : runs) {
    const ShardName name(run);
    auto own = std::find_if(campaigns.rbegin(), campaigns.rend(), [&](const auto& campaign) {
      return has_room_for(campaign, name) && ShardName(campaign.front()).seed == name.seed;
    });
    if (own == campaigns.rend()) {
      own = std::find_if(campaigns.rbegin(), campaigns.rend(), [&](const auto& campaign) {
        const Run& first = campaign.front();
        const bool has_one_seed =
            campaign.size() > 1 && ShardName(first).seed == ShardName(campaign.back()).seed;
        return has_room_for(campaign, name) && !has_one_seed && first.commit == run.commit &&
               run.started - first.started < kHalfADayMs;
      });
    }
    (own == campaigns.rend() ? campaigns.emplace_back() : *own).push_back(run);
  }
  return campaigns;
}

}  // namespace hullwalk::farm
