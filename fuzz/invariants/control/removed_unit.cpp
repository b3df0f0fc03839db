// A unit that has been removed slows nobody down.

#include <fmt/format.h>
#include "invariants/control/control_context.hpp"

namespace hullwalk::farm {
namespace {

CheckResult check_removed_unit(const ControlContext& run) {
  Scene control = run.scene;
  double ticks = 0;
  std::optional<double> ticks_to_last_removal;
  for (const Statement& statement : run.scene.statements) {
    if (const auto* tick = as<Tick>(statement)) ticks += tick->count.value_or(kMostTicks);
    const auto* removal = as<RemoveUnits>(statement);
    if (removal == nullptr) continue;
    ticks_to_last_removal = ticks;
    for (const std::uint32_t unit : removal->units)
      control = without_unit(std::move(control), unit);
  }
  if (!ticks_to_last_removal) return CheckResult::skip("no unit is removed");
  if (run.crowd.census.has_had_busy_units)
    return CheckResult::skip("busy units may have been in the way");
  if (*ticks_to_last_removal >= kMostTicks)
    return CheckResult::skip("a unit is removed only after a settle");
  const std::optional<CrowdOutcome> never_there = run.play(control);
  if (!never_there) return CheckResult::skip(kControlBrokeDown);
  const ControlContext::Delay delay = run.delay_against(*never_there);
  if (delay.worst == nullptr) return CheckResult::skip("no other unit has had an order");
  // While it was there, it may have led the others the wrong way.
  const double allowed =
      1.25 * delay.in_control + 2 * *ticks_to_last_removal +
      2 * room_for_a_unit(run.crowd.census.widest_radius) / in_cells(delay.worst->birth.speed) + 30;
  if (delay.ticks <= allowed) return CheckResult::pass();
  return CheckResult::fail(
      "still-slows",
      fmt::format(
          "the mean unit takes {:.0f} ticks, and {:.0f} if the removed units were never there",
          delay.ticks, delay.in_control),
      delay.worst->at);
}

}  // namespace

Invariant crowd_removed_unit_invariant() {
  return control_invariant("crowd.removed-unit", check_removed_unit, &Traits::forgets_removed);
}

}  // namespace hullwalk::farm
