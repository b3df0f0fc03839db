#include "invariants/control/control_context.hpp"

#include "invariants/answer_judge.hpp"
#include "scene/transform.hpp"

namespace hullwalk::farm {

CrowdOutcome outcome_of(const CrowdState& crowd) {
  CrowdOutcome outcome = crowd.units;
  for (auto& [number, unit] : outcome) unit.totals = unit.totals_on(crowd.tick);
  return outcome;
}

std::optional<CrowdOutcome> ControlContext::play(Scene control) const {
  repair(control);
  // The control's own moves are only followed, and not judged.
  Traits traits = subject.traits();
  traits.crowd = false;
  CheckCounts unused;
  AnswerJudge judge(control, traits, subject.name(), unused);
  subject.play(
      control,
      [&](Answer&& answer) {
        if (as<Tick>(judge.query()) != nullptr) {
          judge.judge(answer);
        } else {
          judge.skip_query();
        }
        return !judge.has_lost_the_crowd();
      },
      [&](auto reports) { judge.take_reports(reports); });
  if (judge.has_lost_the_crowd()) return std::nullopt;
  return outcome_of(judge.crowd().state());
}

ControlContext::Delay ControlContext::delay_against(const CrowdOutcome& control) const {
  Delay delay;
  double count = 0;
  double greatest_loss = 0;
  for (const auto& [number, unit] : outcome) {
    const auto other = control.find(number);
    if (other == control.end() || unit.totals.orders == 0) continue;
    const auto ticks = static_cast<double>(unit.totals.ticks_under_way);
    const auto in_control = static_cast<double>(other->second.totals.ticks_under_way);
    ++count;
    delay.ticks += (ticks - delay.ticks) / count;
    delay.in_control += (in_control - delay.in_control) / count;
    if (delay.worst != nullptr && ticks - in_control <= greatest_loss) continue;
    delay.worst = &unit;
    greatest_loss = ticks - in_control;
  }
  return delay;
}

Invariant control_invariant(std::string_view id, Check<ControlContext> check, TraitFlag promise) {
  return {.id = id,
          .check = check,
          .needs = {&Traits::crowd, promise},
          .grouping = grouped_by<Grouping::Basis::witness>};
}

Scene without_unit(Scene scene, std::uint32_t number) {
  std::erase_if(scene.statements, [&](const Statement& statement) {
    return as<AddUnit>(statement) != nullptr && as<AddUnit>(statement)->number == number;
  });
  repair(scene);
  return scene;
}

std::vector<Failure> check_controls(const ControlContext& context, CheckCounts& counts) {
  std::vector<Failure> failures;
  if (const std::string_view reason = context.crowd.census.why_no_ideal(); !reason.empty()) {
    skip_all<Check<ControlContext>>(reason, counts);
    return failures;
  }
  for (const Invariant* invariant : invariants_with<Check<ControlContext>>()) {
    if (MaybeFailure failure =
            record(*invariant, run_check(*invariant, context, context.subject.traits()), counts)) {
      failure->query = context.scene.query_count() - 1;
      failures.push_back(std::move(*failure));
    }
  }
  return failures;
}

}  // namespace hullwalk::farm
