#pragma once

#include "scene/random.hpp"
#include "scene/scene.hpp"

namespace hullwalk::farm {

struct MatchPlan {
  std::size_t units = 200;
  /// The players stop giving orders after three quarters of these. Then the crowd must settle.
  std::uint32_t ticks = 2000;
  bool is_bumping = false;
  std::uint32_t slip_after = SetUpCrowd().slip_after;
  /// The players watch the engine's crowd play the match, and react to what they see.
  bool reacts = false;
  /// Each player is a team. Its workers go to within reach of their trees, and if it reacts, its
  /// soldiers also get orders to chase.
  bool has_teams = false;
};

/// Eight seeded players gather, build, wall, fell forests and march armies of mixed sizes. The
/// map's statements come first.
Scene make_match(Random& random, const Scene& map, const MatchPlan& plan);

/// A short one on a small generated map. A battle has players that react, and mostly no slipping.
Scene make_small_match(Random& random, bool is_a_battle = false, bool has_teams = false);

}  // namespace hullwalk::farm
