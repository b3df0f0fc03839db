#pragma once

#include "store/records.hpp"
#include "subjects/process/subject_spec.hpp"

namespace hullwalk::farm {

/// Puts the same few scenes to a subject as every run does, so that runs can be compared. A subject
/// that needs longer than `patience` gets only the first of them, and as many again in later runs.
/// None if it breaks down before that.
std::optional<Measure> measure_on_reference_batch(SubjectSpec spec, Seconds patience,
                                                  const std::vector<Run>& history);

}  // namespace hullwalk::farm
