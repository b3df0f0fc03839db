#pragma once

#include <functional>
#include <string>

#include "base/clock.hpp"

namespace hullwalk::farm {

/// Removes ever shorter runs of bytes, until no single byte can go. False if the deadline or the
/// user has cut that short.
bool minimize_bytes(std::string& bytes, const std::function<bool(const std::string&)>& still_fails,
                    Clock::time_point deadline);

}  // namespace hullwalk::farm
