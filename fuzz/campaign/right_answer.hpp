#pragma once

#include "report/drawing.hpp"
#include "store/case_file.hpp"

namespace hullwalk::farm {

/// What the oracles would have answered to the query on which a case fails.
RightAnswer right_answer_to(const CaseFile& file, const Traits& traits);

}  // namespace hullwalk::farm
