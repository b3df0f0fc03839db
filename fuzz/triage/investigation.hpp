#pragma once

#include "invariants/checker.hpp"
#include "subjects/process/subject_spec.hpp"
#include "triage/reproducer.hpp"

namespace hullwalk::farm {

/// Is told of each scene that the minimizer has tried, and whether it still failed.
using ShrinkingObserver = std::function<void(const Scene&, bool has_failed)>;

/// Repeats a failure in a fresh process, minimizes it, and repeats the result to tell flaky from
/// certain. Interrupted, it returns what it has. `subject` is the subject that showed the failure.
Reproducer investigate(const SubjectSpec& spec, const Subject& subject, const FailingScene& seen,
                       Clock::time_point deadline, const ShrinkingObserver& observe = {});

/// For an input that the subject passed before, and whose failure minimizes to a known case: a case
/// of its own, which stays as close to that input as it can.
Reproducer isolate_regression(const SubjectSpec& spec, const Subject& subject,
                              const FailingScene& seen, Clock::time_point deadline);

}  // namespace hullwalk::farm
