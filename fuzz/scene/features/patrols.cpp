// Queued orders that come round again.

#include "scene/feature.hpp"

namespace hullwalk::farm {
namespace {

bool is_patrol_order(const Statement& statement, const Position& /*position*/) {
  const auto* order = as<MoveUnits>(statement);
  return order != nullptr && order->queue == MoveUnits::Queue::patrol;
}

void walk_patrols_once(Scene& scene) {
  for (MoveUnits* order : every<MoveUnits>(scene)) {
    if (order->queue == MoveUnits::Queue::patrol) order->queue = MoveUnits::Queue::on;
  }
}

}  // namespace

Feature patrols_feature() {
  return {.is_otherwise_used_by = is_patrol_order, .strip_other_uses = walk_patrols_once};
}

}  // namespace hullwalk::farm
