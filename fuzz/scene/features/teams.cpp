// Units of different teams, which never give way to each other.

#include "scene/feature.hpp"
#include "scene/transform.hpp"

namespace hullwalk::farm {
namespace {

bool names_a_team(const Statement& statement, const Position& /*position*/) {
  const auto* unit = as<AddUnit>(statement);
  const auto* change = as<ChangeUnits>(statement);
  return (unit != nullptr && unit->team != 0) || (change != nullptr && change->team);
}

void make_all_friends(Scene& scene) {
  for (AddUnit* unit : every<AddUnit>(scene)) unit->team = 0;
  for (ChangeUnits* change : every<ChangeUnits>(scene)) change->team.reset();
  repair(scene);
}

}  // namespace

Feature teams_feature() {
  return {.is_otherwise_used_by = names_a_team, .strip_other_uses = make_all_friends};
}

}  // namespace hullwalk::farm
