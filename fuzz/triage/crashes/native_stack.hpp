#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hullwalk::farm {

/// The first stack in a sanitizer's report or in gdb's output.
struct NativeStack {
  /// The program's own functions, the innermost first.
  std::vector<std::string> frames;
  /// The file and the line of the first.
  std::string site;
  /// What the runtime's frames above it say has happened, if they say anything.
  std::string kind;
};

/// Whether a trimmed line begins as `#3 ` does.
bool is_native_frame(std::string_view line);

NativeStack read_native_stack(std::string_view report);

/// With functions and lines in place of `(program+0x4f1c)`, as far as those programs are there.
std::string symbolized(const std::string& report);

}  // namespace hullwalk::farm
