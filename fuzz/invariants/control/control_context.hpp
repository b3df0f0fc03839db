#pragma once

#include "invariants/check_counts.hpp"
#include "invariants/crowd/crowd_state.hpp"
#include "subjects/protocol/subject.hpp"

namespace hullwalk::farm {

/// How a scene has left its units, by their numbers.
using CrowdOutcome = std::map<std::uint32_t, TrackedUnit>;

CrowdOutcome outcome_of(const CrowdState& crowd);

/// A scene with a crowd that has been played to its end, and a way to play a control: the same
/// scene with one thing changed, to the same subject.
struct ControlContext {
  /// It ends on a `tick` or a `settle`.
  const Scene& scene;
  const CrowdState& crowd;
  CrowdOutcome outcome;
  Subject& subject;

  /// None if the subject broke down on it.
  std::optional<CrowdOutcome> play(Scene control) const;
  /// The mean, over the units that both runs have, of their ticks under way in this run and in the
  /// control; and the unit that has lost most.
  struct Delay {
    double ticks = 0;
    double in_control = 0;
    const TrackedUnit* worst = nullptr;
  };
  Delay delay_against(const CrowdOutcome& control) const;
};

inline constexpr std::string_view kControlBrokeDown = "the subject broke down on the control";

/// The entry of such an invariant.
Invariant control_invariant(std::string_view id, Check<ControlContext> check, TraitFlag promise);

/// As if the unit had never been there.
Scene without_unit(Scene scene, std::uint32_t number);

/// Runs all such checks. Their failures belong to the scene's last query.
std::vector<Failure> check_controls(const ControlContext& context, CheckCounts& counts);

}  // namespace hullwalk::farm
