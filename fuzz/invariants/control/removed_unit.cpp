// A unit that has been removed slows nobody down.

#include <fmt/format.h>
#include "invariants/control/control_context.hpp"

namespace hullwalk::farm {
namespace {

/// Each unit starts a hair away from where it did.
Scene nudged(Scene scene) {
  for (AddUnit* unit : every<AddUnit>(scene))
    unit->at = unit->at + Vec{unit->number % 2 == 0 ? kCell / 64 : -kCell / 64, kCell / 128};
  return scene;
}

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
  const auto is_too_long = [&](const ControlContext::Delay& one) {
    return one.worst != nullptr &&
           one.ticks > 1.25 * one.in_control + 2 * *ticks_to_last_removal +
                           2 * room_for_a_unit(run.crowd.census.widest_radius) /
                               in_cells(one.worst->birth.speed) +
                           30;
  };
  if (!is_too_long(delay)) return CheckResult::pass();
  if (never_there->at(delay.worst->number()).totals.times_given_up >
      delay.worst->totals.times_given_up)
    return CheckResult::skip("the unit is quicker only where it gives up");
  // Two runs of a jam can differ as much by chance, but a unit that lingers is in the way in any
  // run.
  const std::optional<CrowdOutcome> again = run.play(nudged(run.scene));
  const std::optional<CrowdOutcome> control_again = run.play(nudged(control));
  if (!again || !control_again) return CheckResult::skip(kControlBrokeDown);
  const ControlContext second{run.scene, run.crowd, *again, run.subject};
  if (!is_too_long(second.delay_against(*control_again)))
    return CheckResult::skip("the delay goes when the units start a hair away");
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
