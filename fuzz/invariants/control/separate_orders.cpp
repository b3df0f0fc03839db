// Separate orders to one point do nearly as well as one order for all.

#include <fmt/format.h>
#include <algorithm>
#include "invariants/control/control_context.hpp"

namespace hullwalk::farm {
namespace {

bool is_unformed(const MoveUnits& order) {
  return order.is_plain() && (order.units.size() == 1 || order.shape == MoveUnits::Shape::loose);
}

Scene with_orders_joined(const Scene& scene) {
  Scene control{scene.size};
  for (const Statement& statement : scene.statements) {
    auto* last = control.statements.empty() ? nullptr : as<MoveUnits>(control.statements.back());
    const auto* next = as<MoveUnits>(statement);
    if (last == nullptr || next == nullptr || !is_unformed(*last) || !is_unformed(*next) ||
        last->goal != next->goal) {
      control.statements.push_back(statement);
      continue;
    }
    UnitList all;
    std::set_union(last->units.begin(), last->units.end(), next->units.begin(), next->units.end(),
                   std::back_inserter(all));
    *last = {all, next->goal, MoveUnits::Shape::loose};
  }
  return control;
}

CheckResult check_separate_orders(const ControlContext& run) {
  const Scene control = with_orders_joined(run.scene);
  if (control.statements.size() == run.scene.statements.size())
    return CheckResult::skip("no orders in a row name one point");
  const std::optional<CrowdOutcome> joined = run.play(control);
  if (!joined) return CheckResult::skip(kControlBrokeDown);
  const ControlContext::Delay delay = run.delay_against(*joined);
  if (delay.worst == nullptr) return CheckResult::skip("the units are gone");
  const double to_find_a_place =
      room_for_a_unit(run.crowd.census.widest_radius) / in_cells(run.crowd.census.slowest_speed);
  if (delay.ticks <= 1.55 * delay.in_control + to_find_a_place + 10) return CheckResult::pass();
  return CheckResult::fail(
      "slower",
      fmt::format("the mean unit takes {:.0f} ticks, and {:.0f} with one order for all",
                  delay.ticks, delay.in_control),
      delay.worst->at);
}

}  // namespace

Invariant crowd_separate_orders_invariant() {
  return control_invariant("crowd.separate-orders", check_separate_orders, &Traits::shares_goals);
}

}  // namespace hullwalk::farm
