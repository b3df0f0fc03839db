#pragma once

#include <string>
#include <string_view>

namespace hullwalk::farm {

/// What follows `marker` on the line, or nothing.
inline std::string_view after(std::string_view line, std::string_view marker) {
  const std::size_t at = line.find(marker);
  return at == std::string_view::npos ? std::string_view{} : line.substr(at + marker.size());
}

inline std::string_view until(std::string_view text, std::string_view stops) {
  return text.substr(0, text.find_first_of(stops));
}

// Each gives the function that one trimmed line of a stack trace names, in a form that holds across
// builds. It is empty for the frames of a runtime, a standard library or one of our helper modules.

/// `#1 0x52 in void a::f(int) a.cpp:1:2`
std::string function_of_native_frame(std::string_view line);
/// `at a.B.f(B.java:3)`, `at A.B.F (System.Int32 i) [0x0] in …` or `at B.f (/b.js:1:2)`
std::string function_of_managed_frame(std::string_view line);
/// `5: a::B::f`
std::string function_of_rust_frame(std::string_view line);
/// `File "a.py", line 2, in f`
std::string function_of_python_frame(std::string_view line);

}  // namespace hullwalk::farm
