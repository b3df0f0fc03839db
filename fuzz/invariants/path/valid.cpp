// A path obeys the movement rules: it enters no obstacle, and squeezes through no gap.

#include <fmt/format.h>

#include "invariants/path/ferry.hpp"
#include "scene/scene_text.hpp"

namespace hullwalk::farm {
namespace {

CheckResult verdict_on(std::string_view what, const std::optional<Collision>& collision) {
  if (!collision) return CheckResult::pass();
  return CheckResult::fail(
      collision->witness(),
      fmt::format("the {} {} at {}", what, collision->phrase(), to_text(collision->spot)),
      collision->spot);
}

CheckResult check_valid(const PathContext& path) {
  if (const std::string_view reason = path.why_points_are_moot(); !reason.empty())
    return CheckResult::skip(reason);
  if (path.query.ferry) {
    for (const FerryLeg& leg : ferry_legs(path)) {
      if (const auto collision = path.rules.find_collision(leg.query, leg.points, 0))
        return verdict_on(leg.role, collision);
    }
    return CheckResult::pass();
  }
  const auto find =
      path.start_fits() ? &MovementRules::find_collision : &MovementRules::find_collision_from_wall;
  std::optional<Collision> collision = (path.rules.*find)(path.query, path.reply.points, 0);
  if (collision && path.traits.tolerance > 0)
    collision = (path.rules.*find)(path.query, path.reply.points, -path.traits.tolerance);
  return verdict_on("path", collision);
}

}  // namespace

Invariant path_valid_invariant() {
  return {.id = invariant::kPathValid, .check = check_valid, .grouping = group_collisions};
}

}  // namespace hullwalk::farm
