#include "scene/command.hpp"

#include <algorithm>

#include "base/overloaded.hpp"

namespace hullwalk::farm {

void ChangeUnits::apply_to(AddUnit& unit) const {
  unit.speed = speed.value_or(unit.speed);
  unit.radius = radius.value_or(unit.radius);
  unit.costs = costs.value_or(unit.costs);
  unit.team = team.value_or(unit.team);
  unit.at = at.value_or(unit.at);
}

UnitList* unit_list_of(Command& command) {
  constexpr UnitList* kNoList = nullptr;
  return match(
      command, [](SetUpCrowd&) { return kNoList; }, [](AddUnit&) { return kNoList; },
      [](MoveUnits& order) { return &order.units; },
      [](MeetTransport& meeting) { return &meeting.units; },
      [](ChaseUnit& chase) { return &chase.units; },
      [](ChangeUnits& change) { return &change.units; },
      [](StopUnits& stop) { return &stop.units; },
      [](RemoveUnits& removal) { return &removal.units; });
}

std::span<const std::uint32_t> units_told(const Command& command) {
  const UnitList* list = unit_list_of(const_cast<Command&>(command));
  return list != nullptr ? std::span(*list) : std::span<const std::uint32_t>();
}

Vec* place_of(Command& command) {
  constexpr Vec* kNowhere = nullptr;
  return match(
      command, [](AddUnit& unit) { return &unit.at; }, [](MoveUnits& order) { return &order.goal; },
      [](ChangeUnits& change) { return change.at ? &*change.at : kNowhere; },
      [](ChaseUnit&) { return kNowhere; }, [](SetUpCrowd&) { return kNowhere; },
      [](MeetTransport&) { return kNowhere; }, [](StopUnits&) { return kNowhere; },
      [](RemoveUnits&) { return kNowhere; });
}

std::uint32_t ticks_to_settle(Vec size, Coord slowest_speed) {
  return static_cast<std::uint32_t>(
      std::min<Coord>(10'000 + 20 * (size.x + size.y) / slowest_speed, kMostTicks));
}

}  // namespace hullwalk::farm
