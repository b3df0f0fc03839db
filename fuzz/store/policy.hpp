#pragma once

#include <string_view>

namespace hullwalk::farm {

/// A wrong answer from one of the engine's float planners. Those are expected, so CI stays green.
/// Their crashes, and disagreement with fixed point where floats are exact, are not.
bool is_float_wrong_answer(std::string_view subject, std::string_view invariant);

/// Whether a case may list this failure as known. A fault of the engine is never excused: it fails
/// every run until it is fixed.
bool may_be_known(std::string_view subject, std::string_view invariant);

}  // namespace hullwalk::farm
