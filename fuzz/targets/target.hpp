#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace hullwalk::farm {

inline std::string_view as_text(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

/// Fails the input. The wording is that of a failed assertion, which triage knows how to name.
inline void require(bool holds, const char* claim) {
  if (holds) return;
  std::fprintf(stderr, "Assertion `%s' failed.\n", claim);
  std::abort();
}

}  // namespace hullwalk::farm
