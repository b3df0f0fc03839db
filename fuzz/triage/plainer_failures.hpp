// Experiments that tell whether a failure needs what is special about its scene.

#pragma once

#include "invariants/checker.hpp"
#include "triage/shrinker.hpp"

namespace hullwalk::farm {

/// Whether the failing query is a path to its own start.
bool has_start_for_goal(const FailingScene& failing);

/// The probe, but only for scenes whose failing query has its start for its goal just if this one
/// has. Many pathfinders go wrong in that special case, and the minimizer would slide into it.
Probe keeping_ends(const FailingScene& failing, Probe probe);

/// For a minimized failure whose start is its goal: a like one between two places of nearly the
/// same small world, if the subject has any.
std::optional<FailingScene> with_ends_apart(const Checker& checker, const FailingScene& small);

/// For a path that costs too much on terrain: a like failure on plain ground, if the subject has
/// any among some small grids.
std::optional<FailingScene> on_plain_ground(const Checker& checker, const FailingScene& small,
                                            Clock::time_point deadline);

}  // namespace hullwalk::farm
