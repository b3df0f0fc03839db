// Units with a mass or with limits on how they speed up and turn, and units that hold a position.

#include "scene/feature.hpp"
#include "scene/features/crowd_words.hpp"

namespace hullwalk::farm {
namespace {

Statement read_hold(Words& words) {
  return without_options(words, StopUnits{read_units(words), StopUnits::Task::hold});
}

bool uses_handling(const Statement& statement, const Position& /*position*/) {
  const auto* unit = as<AddUnit>(statement);
  const auto* stop = as<StopUnits>(statement);
  return (unit != nullptr && (unit->mass != AddUnit().mass || unit->has_inertia())) ||
         (stop != nullptr && stop->task == StopUnits::Task::hold);
}

void strip_handling(Scene& scene) {
  for (AddUnit* unit : every<AddUnit>(scene)) {
    unit->mass = AddUnit().mass;
    unit->acceleration = unit->turn_rate = 0;
  }
  for (StopUnits* stop : every<StopUnits>(scene)) {
    if (stop->task == StopUnits::Task::hold) stop->task = StopUnits::Task::work;
  }
}

}  // namespace

Feature handling_feature() {
  return {.keywords = {{"hold", read_hold}},
          .is_otherwise_used_by = uses_handling,
          .strip_other_uses = strip_handling};
}

}  // namespace hullwalk::farm
