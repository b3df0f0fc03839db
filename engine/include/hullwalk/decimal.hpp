#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "hullwalk/fixed.hpp"

namespace hullwalk {

/// Reads `-1.5`, `+3` or `1e-05` under any locale, rounding to the nearest 1/65536, ties to even.
/// Empty if the text is anything else or does not fit.
std::optional<Fixed> parse_fixed(std::string_view text);

/// A short decimal that parse_fixed reads back as the same value.
std::string to_string(Fixed value);

/// Appends every digit of the value, so that a reader who uses doubles gets it exactly too.
void append_exact(std::string& text, Fixed value);

}  // namespace hullwalk
