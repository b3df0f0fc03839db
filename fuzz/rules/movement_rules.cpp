#include "rules/movement_rules.hpp"

#include <algorithm>
#include <array>

namespace hullwalk::farm {

std::unique_ptr<MovementRules> make_rules(Ground& ground, const Traits& traits) {
  static const std::array table{
#define RULES(name) name##_rules(),
#include "rules/rules.def"
#undef RULES
  };
  // The last takes whatever the others leave.
  const auto* chosen = std::find_if(table.begin(), table.end() - 1, [&](const RulesEntry& entry) {
    return entry.is_chosen_by(traits);
  });
  return chosen->create(ground, traits);
}

bool MovementRules::can_reach(const PathQuery& query) {
  const auto closest = closest_reachable(query, 0, {});
  return closest && query.squared_gap(closest->point) == 0;
}

PathStatus MovementRules::true_status(const PathQuery& query) {
  if (!fits(query, 0)) return PathStatus::blocked;
  return can_reach(query) ? PathStatus::reached : PathStatus::nearest;
}

Coord MovementRules::squared_gap(const PathQuery& query, Vec point) const {
  return squared_distance(point, query.goal_box().closest_to(point));
}

}  // namespace hullwalk::farm
