#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "campaign/campaign.hpp"

namespace hullwalk::farm {

struct FleetPlan {
  std::filesystem::path hosts_file;
  /// Where `hullwalk` is on every host.
  std::string program;
  /// The longest shard, and so the most work that a host can take with it when it dies.
  Seconds shard_time{300};
  /// What each host is to do. No jobs means one for each of its cores.
  CampaignPlan campaign;
};

struct FleetResult {
  CampaignResult campaign;
  std::size_t shards = 0;
  std::vector<std::size_t> missing_shards{};
  /// What ssh and GNU parallel complained of.
  std::string log{};
};

/// Runs shards over ssh through GNU parallel, and merges each into the store as it comes back.
FleetResult run_fleet(
    Store& store, const FleetPlan& plan,
    const std::function<void(std::size_t merged, std::size_t shards)>& show_progress = {});

}  // namespace hullwalk::farm
