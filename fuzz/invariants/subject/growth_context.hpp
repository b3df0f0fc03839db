#pragma once

#include "base/clock.hpp"
#include "subjects/protocol/subject.hpp"

namespace hullwalk::farm {

/// A scene with `grow`, and the subject that has answered it rightly.
struct GrowthContext {
  const Growth& growth;
  Subject& subject;
  Clock::time_point deadline;
};

}  // namespace hullwalk::farm
