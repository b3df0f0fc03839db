#pragma once

#include <string>
#include <string_view>

#include "triage/reproducer.hpp"

namespace hullwalk::farm {

/// The rules below. A case records the version that named it.
inline constexpr int kSignatureVersion = 2;

/// The diagnosed cause, or else what the failure and its scene say without any experiment.
std::string cause_of(const Reproducer& reproducer);
std::string cause_on_sight(const Reproducer& reproducer);
/// The cause with the scene's shape, for a fault that was split from its group by hand.
std::string finer_cause(const Reproducer& reproducer);
/// Most faults strike whether or not the goal can be reached. But to miss a goal that is out of
/// reach is one fault, and to miss one within reach is another.
inline bool is_about_reaching(std::string_view witness) { return witness == "misses-goal"; }

/// The one of kTruths that a cause names, or nothing; and the cause as version 1 gave it, without.
std::string_view truth_in(std::string_view cause);
std::string without_truth(std::string cause);
/// Minimizing was cut short, so this cause stands in until a better one is known.
bool is_provisional(std::string_view cause);

/// Of a failure on an input that the subject passed before, if nothing else tells it from a known
/// one.
std::string regression_cause(const Reproducer& reproducer);
bool is_regression(std::string_view cause);

/// The cause without what may be a mere way to draw a shape: features such as `terrain` and
/// `limits`, and edits too unless the failure needs its history. Empty if it names no features at
/// all.
std::string cause_of_any_shape(std::string_view cause, bool needs_history = true);
/// The cause of any wrong answer that needs a query's start to be its goal.
inline constexpr std::string_view kStartIsGoal = "start-is-goal";
/// Ends the cause of a case that the farm took for a known fault in another shape.
inline constexpr std::string_view kVariation = "@variation";

/// Whether the cause follows from the failure alone, so that minimizing it again tells nothing new.
bool is_cause_evident(const Failure& failure, std::string_view floats);

/// A readable name for the fault, fit for a file: `legacy-path-valid-through-obstacle-1f3a9c`.
std::string signature_of(std::string_view subject, std::string_view invariant,
                         std::string_view cause);

std::string signature_of(const Reproducer& reproducer);

/// The same for scenes whose coordinates lie in the same order, mirrored or not.
std::string shape_of(const Scene& scene);

/// A stable hash, and the same in hex.
std::uint64_t hash_of(std::string_view bytes);
std::string digest(std::string_view bytes);

}  // namespace hullwalk::farm
