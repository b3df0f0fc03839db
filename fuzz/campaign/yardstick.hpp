#pragma once

#include "oracles/subject_spec.hpp"
#include "store/records.hpp"

namespace hullwalk::farm {

/// Puts the same few scenes to a subject as every run does, so that runs can be compared. None if
/// it breaks down, or needs longer than this.
std::optional<Measure> measure_by_yardstick(SubjectSpec spec, Seconds patience);

}  // namespace hullwalk::farm
