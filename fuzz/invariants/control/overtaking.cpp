// On open ground, a slow unit does not hold up others that are not in its formation.

#include <fmt/format.h>
#include <algorithm>
#include "invariants/control/control_context.hpp"

namespace hullwalk::farm {
namespace {

/// The one unit that is clearly slower than all the others, if there is one.
const TrackedUnit* lone_slow_unit(const CrowdOutcome& units) {
  std::vector<const TrackedUnit*> by_speed;
  for (const auto& [number, unit] : units) by_speed.push_back(&unit);
  std::sort(by_speed.begin(), by_speed.end(), [](const TrackedUnit* a, const TrackedUnit* b) {
    return a->birth.speed < b->birth.speed;
  });
  return by_speed.size() > 1 && 3 * by_speed[0]->birth.speed <= 2 * by_speed[1]->birth.speed
             ? by_speed[0]
             : nullptr;
}

CheckResult check_overtaking(const ControlContext& run) {
  constexpr Coord kBodiesAcrossOpenGround = 6;
  const TrackedUnit* slow = lone_slow_unit(run.outcome);
  if (slow == nullptr) return CheckResult::skip("no one unit is much slower than the rest");
  for (const MoveUnits* order : every<MoveUnits>(run.scene)) {
    if (order->units.size() > 1 && order->shape != MoveUnits::Shape::loose &&
        std::binary_search(order->units.begin(), order->units.end(), slow->number()))
      return CheckResult::skip("the slow unit has been in a formation");
  }
  const Coord body = 2 * run.crowd.census.widest_radius;
  if (run.scene.obstacle_count() > 0 || !every<MeetTransport>(run.scene).empty() ||
      std::min(run.scene.size.x, run.scene.size.y) <
          (kBodiesAcrossOpenGround + static_cast<Coord>(run.outcome.size())) * body)
    return CheckResult::skip("there may be no room to pass");
  const std::optional<CrowdOutcome> clear = run.play(without_unit(run.scene, slow->number()));
  if (!clear) return CheckResult::skip(kControlBrokeDown);
  const ControlContext::Delay delay = run.delay_against(*clear);
  if (delay.worst == nullptr) return CheckResult::skip("no other unit has had an order");
  const double to_go_round = 4 * in_cells(body) / in_cells(delay.worst->birth.speed);
  // It may have to make way on the other's very goal.
  const double to_make_way = in_cells(body) / in_cells(slow->birth.speed);
  if (delay.ticks <= 1.2 * delay.in_control + to_go_round + to_make_way + 10)
    return CheckResult::pass();
  return CheckResult::fail(
      "held-up",
      fmt::format("the mean unit takes {:.0f} ticks, and {:.0f} without the slow unit {}",
                  delay.ticks, delay.in_control, slow->number()),
      delay.worst->at);
}

}  // namespace

Invariant crowd_overtaking_invariant() {
  return control_invariant("crowd.overtaking", check_overtaking, &Traits::overtakes);
}

}  // namespace hullwalk::farm
