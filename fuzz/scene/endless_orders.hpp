#pragma once

#include <map>
#include <set>

#include "scene/command.hpp"

namespace hullwalk::farm {

/// Tells from a scene's commands alone which units may never come to rest.
class EndlessOrders {
 public:
  void note(const Command& command);

  bool patrols(std::uint32_t unit) const { return patrols_.contains(unit); }
  /// It patrols, or its chase leads to a unit that does. `settle` does not wait for it.
  bool follows_a_patrol(std::uint32_t unit) const { return patrols(leader_of(unit)); }
  /// Its chase leads to units that chase each other.
  bool follows_a_ring(std::uint32_t unit) const { return targets_.contains(leader_of(unit)); }
  bool has_patrols() const { return !patrols_.empty(); }

 private:
  /// The end of the chain of chases from this unit; in a ring, any of the ring.
  std::uint32_t leader_of(std::uint32_t unit) const;

  std::set<std::uint32_t> patrols_;
  /// By chaser.
  std::map<std::uint32_t, std::uint32_t> targets_;
};

}  // namespace hullwalk::farm
