// Changes to units in place.

#include "scene/feature.hpp"
#include "scene/features/crowd_words.hpp"

namespace hullwalk::farm {
namespace {

bool read_change_option(const std::string& name, Words& value, ChangeUnits& change) {
  if (name == "speed") {
    change.speed = read_speed(value);
  } else if (name == "radius") {
    change.radius = read_unit_radius(value);
  } else if (name == "costs") {
    read_costs(value, change.costs.emplace(Costs::on_foot()));
  } else if (name == "team") {
    change.team = read_team(value);
  } else if (name == "at") {
    change.at = read_place(value);
  } else {
    return false;
  }
  return true;
}

Statement read_change(Words& words) {
  ChangeUnits change{read_units(words)};
  read_command_options(words, "set takes speed, radius, costs, team and at",
                       [&](const std::string& name, Words& value) {
                         return read_change_option(name, value, change);
                       });
  if (change.is_empty()) words.complain("set needs one of speed, radius, costs, team and at");
  return change;
}

bool is_change_of_units(const Statement& statement) {
  return as<ChangeUnits>(statement) != nullptr;
}

}  // namespace

Feature set_feature() {
  return {.keywords = {{"set", read_change}},
          .is_otherwise_used_by = [](const Statement& statement,
                                     const Position&) { return is_change_of_units(statement); },
          .strip_other_uses =
              [](Scene& scene) { std::erase_if(scene.statements, is_change_of_units); }};
}

}  // namespace hullwalk::farm
