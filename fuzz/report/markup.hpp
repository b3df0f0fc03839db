#pragma once

#include <string>
#include <string_view>

namespace hullwalk::farm {

/// Any bytes as text that is safe in XML and HTML, in attributes too. Control characters and what
/// is not UTF-8 become U+FFFD.
std::string escaped(std::string_view text);

/// Any bytes as valid UTF-8 with no control characters but tabs and newlines.
std::string printable(std::string_view text);

}  // namespace hullwalk::farm
