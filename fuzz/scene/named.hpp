#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace hullwalk::farm {

/// The enumerator whose place among `names` this word has.
template <class Enum>
std::optional<Enum> named(std::span<const std::string_view> names, std::string_view word) {
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == word) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

}  // namespace hullwalk::farm
