#pragma once

#include <string>

#include "invariants/failure.hpp"

namespace hullwalk::farm {

/// "high" if a crash corrupts memory, "medium" if it reads memory that it should not, and "low" if
/// it only stops the program. Empty for a failure that is no crash or hang.
std::string severity_of(const Failure& failure);

}  // namespace hullwalk::farm
