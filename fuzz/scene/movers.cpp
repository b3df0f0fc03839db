#include "scene/movers.hpp"
#include <algorithm>
#include "scene/transform.hpp"

namespace hullwalk::farm {

TraitFlag missing_for_movers(const Traits& traits, const Command& command) {
  const auto lacking = [&](bool is_needed, TraitFlag trait) {
    return is_needed && !(traits.*trait) ? trait : nullptr;
  };
  return match(
      command,
      [&](const AddUnit& unit) {
        const TraitFlag radius = lacking(unit.radius != AddUnit().radius, &Traits::radius);
        return radius != nullptr ? radius
                                 : lacking(unit.costs != AddUnit().costs, &Traits::terrain);
      },
      [&](const ChangeUnits& change) {
        const TraitFlag radius = lacking(change.radius.has_value(), &Traits::radius);
        return radius != nullptr ? radius : lacking(change.costs.has_value(), &Traits::terrain);
      },
      [](const ChaseUnit&) { return TraitFlag{}; },
      [&](const MoveUnits& order) {
        return lacking(order.units.size() > 1 && order.shape != MoveUnits::Shape::loose,
                       &Traits::formations);
      },
      [&](const StopUnits& stop) {
        return lacking(stop.task != StopUnits::Task::idle, &Traits::gives_way);
      },
      [&](const MeetTransport&) { return lacking(true, &Traits::meetings); },
      [](const SetUpCrowd&) { return TraitFlag{}; },
      [](const RemoveUnits&) { return TraitFlag{}; });
}

void fit_to_movers(Scene& scene, const Traits& traits) {
  std::erase_if(scene.statements,
                [](const Statement& statement) { return as<PathQuery>(statement) != nullptr; });
  if (scene.query_count() == 0) scene.statements.emplace_back(kSettle);
  // Steering is not made for units that cross whole cells in a tick.
  for (AddUnit* unit : every<AddUnit>(scene)) unit->speed = std::min(unit->speed, kCell / 4);
  for (ChangeUnits* change : every<ChangeUnits>(scene)) {
    if (change->speed) change->speed = std::min(*change->speed, kCell / 4);
    if (!traits.radius) change->radius.reset();
    if (!traits.terrain) change->costs.reset();
  }
  repair(scene);
  for (Command* command : every<Command>(scene)) {
    if (missing_for_movers(traits, *command) == nullptr) continue;
    if (auto* unit = std::get_if<AddUnit>(command)) {
      if (!traits.radius) unit->radius = AddUnit().radius;
      if (!traits.terrain) unit->costs = AddUnit().costs;
    } else if (auto* order = std::get_if<MoveUnits>(command)) {
      order->shape = MoveUnits::Shape::loose;
    } else {
      *command = StopUnits{*unit_list_of(*command)};
    }
  }
}

}  // namespace hullwalk::farm
