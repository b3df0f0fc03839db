#pragma once

#include <string>

#include "oracles/referee.hpp"
#include "triage/evidence.hpp"

namespace hullwalk::farm {

/// Where two variants of a scene disagree, one answer is wrong by itself: the failure that the
/// oracles see in it. Any other exhibit, and one in which they see nothing, comes back as it is.
Exhibit as_direct_failure(const Referee& referee, const Exhibit& found);

/// If the subject overlooks something altogether, and that alone explains this answer: the cause,
/// such as `as-if-no-rects`. Otherwise empty. It is asked of the input as found, because a subject
/// with two such faults could let the minimizer slide from one to the other.
std::string_view blanket_oversight(const Referee& referee, const Exhibit& found);

/// As probe_for(), and the oversight, if there is one, must go on explaining the answer.
Probe probe_for(const Referee& referee, const Failure& failure, std::string_view oversight);

/// The cause of a minimized failure: its witness, and the features that its scene could not do
/// without, such as `through-pinch/plain`. A slight trespass takes the cause of a grave one if an
/// experiment shows that it is one in disguise.
std::string diagnose(const Referee& referee, const Evidence& evidence, Clock::time_point deadline);

}  // namespace hullwalk::farm
