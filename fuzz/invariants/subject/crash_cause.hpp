#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hullwalk::farm {

/// The first few words of a message that hold no digit, joined by hyphens.
std::string message_slug(std::string_view message);

/// What a sanitizer, an assertion or an uncaught exception has printed.
struct StackTrace {
  /// Empty if the log names none.
  std::string kind;
  /// The program's own functions, the innermost first.
  std::vector<std::string> frames;
};

StackTrace read_stack_trace(std::string_view log);

/// Names a crash in a way that holds across inputs, builds and machines: the kind from a sanitizer,
/// an assertion or an uncaught exception if the log has one, else how the process ended, and then
/// the top frames of the program's own code.
std::string crash_cause(std::string_view ending, std::string_view log);

}  // namespace hullwalk::farm
