#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace hullwalk::farm {

/// Any bytes as valid UTF-8 with no control characters but tabs and newlines.
std::string printable(std::string_view text);

/// The bytes themselves if they are printable, and otherwise a dump of them in hex.
std::string as_text_or_hex(std::string_view bytes);

/// 1,234,567
std::string with_commas(std::uint64_t number);
/// "1 path", "2 paths"
std::string counted(std::uint64_t number, const std::string& noun);

}  // namespace hullwalk::farm
