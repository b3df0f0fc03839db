#pragma once

#include <span>
#include "scene/random.hpp"
#include "subjects/crowd_inspector.hpp"

namespace hullwalk::farm {

/// One player's soldiers.
struct Army {
  Vec base;
  /// In rising order.
  UnitList soldiers{};
  /// The latest order of its reactions, and the enemy that it is after, if any.
  std::optional<MoveUnits> order{};
  std::optional<std::uint32_t> quarry{};
  /// It may use the statement `chase`.
  bool can_chase = false;
};

/// What a player does on looking at the crowd: it clicks again, chases, retreats, walls enemies in,
/// loses soldiers in a fight, and sends a recruit for each to its rally point. A recruit gets the
/// number `next_number`.
std::vector<Statement> react(Random& random, const CrowdInspector& crowd, Army& army,
                             std::span<const std::uint32_t> enemies, std::uint32_t next_number);

}  // namespace hullwalk::farm
