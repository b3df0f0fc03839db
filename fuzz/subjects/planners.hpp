#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "subjects/scene_world.hpp"
#include "subjects/traits.hpp"

namespace hullwalk::farm {

/// A planner of the engine. Adding one to planners() puts it under every command and test.
struct PlannerInfo {
  using Planner = std::function<Answer(SceneWorld&, const PathQuery&)>;

  std::string name;
  Traits traits;
  /// A fresh planner with its own scratch memory.
  Planner (*create)();
  /// The fixed-point planner that it must agree with where floats are exact, if any.
  std::string twin{};
  /// It remembers its scene, so each needs a fresh one.
  bool lasts_one_scene = false;
};

const std::vector<PlannerInfo>& planners();
const PlannerInfo* find_planner(std::string_view name);
/// Such as "walk, walk-float, legacy".
std::string planner_names();

/// The planner that a game would call.
inline constexpr std::string_view kDefaultPlanner = "auto";
/// The same, with a crowd.
inline constexpr std::string_view kCrowdPlanner = "crowd";

/// A planner with a deliberate fault, which proves that the farm is alive. It is not in planners(),
/// so it runs only when it is asked for by name.
inline constexpr std::string_view kCanary = "canary";

}  // namespace hullwalk::farm
