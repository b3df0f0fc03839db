#pragma once

#include "oracles/subject_spec.hpp"
#include "triage/evidence.hpp"

namespace hullwalk::farm {

/// Repeats a failure in a fresh process, minimizes it, and repeats the result to tell flaky from
/// certain. Interrupted, it returns what it has. `subject` is the subject that showed the failure.
Evidence investigate(const SubjectSpec& spec, const Subject& subject, const Exhibit& seen,
                     Clock::time_point deadline);

}  // namespace hullwalk::farm
