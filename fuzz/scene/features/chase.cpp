// Units that go to another unit, and stay with it as it moves.

#include "scene/feature.hpp"
#include "scene/features/crowd_words.hpp"

namespace hullwalk::farm {
namespace {

Statement read_chase(Words& words) {
  ChaseUnit chase{read_units(words), read_unit(words)};
  read_command_options(words, "a chase takes range", [&](const std::string& name, Words& value) {
    if (name == "range") chase.range = value.number(name, 0, kLargestSide);
    return name == "range";
  });
  return chase;
}

void stop_chasers(Scene& scene) {
  for (Command* command : every<Command>(scene)) {
    if (const auto* chase = std::get_if<ChaseUnit>(command)) *command = StopUnits{chase->units};
  }
}

}  // namespace

Feature chase_feature() {
  return {
      .keywords = {{"chase", read_chase}},
      .is_otherwise_used_by = [](const Statement& statement,
                                 const Position&) { return as<ChaseUnit>(statement) != nullptr; },
      .strip_other_uses = stop_chasers};
}

}  // namespace hullwalk::farm
