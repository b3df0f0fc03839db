// To give units the order that they already have changes nothing.

#include <fmt/format.h>
#include <algorithm>
#include "invariants/control/control_context.hpp"

namespace hullwalk::farm {
namespace {

/// After an edit the same order may well lead elsewhere, so it is no repeat.
Scene without_repeated_orders(const Scene& scene) {
  Scene control{scene.size};
  std::map<std::uint32_t, const MoveUnits*> latest;
  for (const Statement& statement : scene.statements) {
    const auto* order = as<MoveUnits>(statement);
    if (order != nullptr && order->queue == MoveUnits::Queue::off &&
        std::all_of(order->units.begin(), order->units.end(), [&](std::uint32_t unit) {
          return latest[unit] != nullptr && *latest[unit] == *order;
        }))
      continue;
    if (as<Edit>(statement) != nullptr || as<MeetTransport>(statement) != nullptr) latest.clear();
    if (const auto* command = as<Command>(statement)) {
      for (const std::uint32_t unit : units_told(*command)) latest[unit] = order;
    }
    control.statements.push_back(statement);
  }
  return control;
}

CheckResult check_repeated_order(const ControlContext& run) {
  constexpr double kShareOfTheWalk = 0.03;
  constexpr double kCellsOfLeeway = 0.25;
  const Scene control = without_repeated_orders(run.scene);
  if (control.statements.size() == run.scene.statements.size() || run.outcome.empty())
    return CheckResult::skip("no order is repeated");
  if (run.crowd.totals().times_given_up > 0)
    return CheckResult::skip("a unit that has given up may try again");
  const std::optional<CrowdOutcome> once = run.play(control);
  if (!once) return CheckResult::skip(kControlBrokeDown);
  double apart = 0;
  double allowed = 0;
  for (const auto& [number, unit] : run.outcome) {
    apart += distance_in_cells(unit.at, once->at(number).at);
    allowed += kCellsOfLeeway + kShareOfTheWalk * once->at(number).totals.walked;
  }
  const auto count = static_cast<double>(run.outcome.size());
  const Vec spot = run.outcome.begin()->second.at;
  if (apart > allowed) {
    const bool is_at_rest =
        std::none_of(run.outcome.begin(), run.outcome.end(),
                     [](const auto& entry) { return entry.second.is_under_way(); });
    return CheckResult::fail(
        is_at_rest ? "ends-elsewhere" : "gets-elsewhere",
        fmt::format("the mean unit is {:.1f} cells from where it is if no order is repeated",
                    apart / count),
        spot);
  }
  const ControlContext::Delay delay = run.delay_against(*once);
  // A unit that is at its goal takes a tick to say so again.
  const auto repeats = static_cast<double>(run.scene.statements.size() - control.statements.size());
  if (delay.ticks <= 1.1 * delay.in_control + 2 * repeats + 10) return CheckResult::pass();
  return CheckResult::fail(
      "slows",
      fmt::format("the mean unit takes {:.0f} ticks, and {:.0f} if no order is repeated",
                  delay.ticks, delay.in_control),
      spot);
}

}  // namespace

Invariant crowd_repeated_order_invariant() {
  return control_invariant("crowd.repeated-order", check_repeated_order, &Traits::ignores_repeats);
}

}  // namespace hullwalk::farm
