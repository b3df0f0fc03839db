#include "scene/endless_orders.hpp"

#include <algorithm>

namespace hullwalk::farm {

void EndlessOrders::note(const Command& command) {
  if (std::holds_alternative<ChangeUnits>(command)) return;
  const auto* order = std::get_if<MoveUnits>(&command);
  const auto* chase = std::get_if<ChaseUnit>(&command);
  const MoveUnits::Queue queue = order != nullptr ? order->queue : MoveUnits::Queue::off;
  for (const std::uint32_t unit : units_told(command)) {
    targets_.erase(unit);
    if (chase != nullptr) targets_[unit] = chase->target;
    if (queue == MoveUnits::Queue::off) patrols_.erase(unit);
    if (queue == MoveUnits::Queue::patrol) patrols_.insert(unit);
  }
  if (const auto* meeting = std::get_if<MeetTransport>(&command)) {
    targets_.erase(meeting->transport);
    patrols_.erase(meeting->transport);
  }
  if (const auto* removal = std::get_if<RemoveUnits>(&command)) {
    std::erase_if(targets_, [&](const auto& entry) {
      return std::binary_search(removal->units.begin(), removal->units.end(), entry.second);
    });
  }
}

std::uint32_t EndlessOrders::leader_of(std::uint32_t unit) const {
  for (std::size_t left = targets_.size(); left > 0 && targets_.contains(unit); --left)
    unit = targets_.at(unit);
  return unit;
}

}  // namespace hullwalk::farm
