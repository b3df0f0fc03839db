#include "invariants/subject/crash_cause.hpp"

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <vector>

#include <utility>
#include "invariants/subject/stack_frame.hpp"
#include "scene/words.hpp"

namespace hullwalk::farm {
namespace {

// One frame merges faults that end in a shared helper; many split a fault by its callers.
constexpr std::size_t kFramesKept = 2;

bool has_digit(std::string_view word) {
  return word.find_first_of("0123456789") != std::string_view::npos;
}

class LogReader {
 public:
  explicit LogReader(std::string_view log) {
    for (const std::string_view line : parts_of(log, '\n')) read(Words(line).take_rest());
  }

  std::string kind;
  std::vector<std::string> frames;

 private:
  void read(std::string_view line) {
    // Java prints the first cause last.
    if (line.starts_with("Caused by: ")) {
      kind = name_of_exception(after(line, ": "));
      frames.clear();
    }
    if (kind.empty())
      kind = std::exchange(awaits_panic_, false) ? message_slug(until(line, ":")) : kind_of(line);
    if (line.starts_with("thread '") && line.ends_with(':')) awaits_panic_ = true;
    if (line.starts_with("#0 ") || line == "stack backtrace:") ++stacks_;
    // Later stacks tell where the memory was allocated and freed, or of a second panic.
    if (line.starts_with('#') && stacks_ == 1) add_frame(function_of_native_frame(line));
    if (has_digit(line.substr(0, 1)) && stacks_ == 1) add_frame(function_of_rust_frame(line));
    if (line.starts_with("at ") && stacks_ == 0) add_frame(function_of_managed_frame(line));
    // Python prints the innermost call last.
    if (line.starts_with("File \"") && !function_of_python_frame(line).empty())
      frames.insert(frames.begin(), function_of_python_frame(line));
  }

  void add_frame(const std::string& function) {
    if (!function.empty() && (frames.empty() || frames.back() != function))
      frames.push_back(function);
  }

  /// Of `java.lang.Error: text`, without its package.
  static std::string name_of_exception(std::string_view text) {
    const std::string_view name = until(text, " :");
    return message_slug(name.substr(name.rfind('.') + 1));
  }

  static std::string kind_of(std::string_view line) {
    if (const auto text = after(line, "panicked at '"); !text.empty())
      return message_slug(until(text, ":'"));
    if (line.starts_with("Exception in thread \"")) return name_of_exception(after(line, "\" "));
    if (line.starts_with("Unhandled exception. ")) line = after(line, ". ");
    if (const auto text = after(line, "runtime error: "); !text.empty())
      return message_slug(until(text, ":'"));
    if (const auto text = after(line, "Assertion "); !text.empty())
      return "assertion-" + message_slug(text);
    if (const auto text = after(line, "an instance of '"); !text.empty()) return message_slug(text);
    if (const auto text = after(line, "ERROR: libFuzzer: "); !text.empty())
      return message_slug(until(text, "("));
    if (line.find("ERROR: LeakSanitizer") != std::string_view::npos) return "memory-leak";
    if (const auto text = after(line, "ERROR: AddressSanitizer: "); !text.empty()) {
      return message_slug(until(text, " :"));
    }
    const std::string_view word = until(line, " :");
    return word.ends_with("Error") || word.ends_with("Exception") ? message_slug(word) : "";
  }

  int stacks_ = 0;
  /// Rust gives the message on the line after the place.
  bool awaits_panic_ = false;
};

}  // namespace

std::string message_slug(std::string_view message) {
  constexpr std::size_t kLongest = 48;
  std::string text = lower_case(message.substr(0, 4 * kLongest));
  std::replace_if(
      text.begin(), text.end(), [](unsigned char c) { return std::isalnum(c) == 0; }, ' ');
  std::string joined;
  for (Words words(text); !words.at_end();) {
    const std::string_view word = words.next();
    if (joined.size() + word.size() > kLongest) break;
    if (!has_digit(word)) joined += (joined.empty() ? "" : "-") + std::string(word);
  }
  return joined.empty() ? "unnamed" : joined;
}

StackTrace read_stack_trace(std::string_view log) {
  const LogReader reader(log);
  return {reader.kind, reader.frames};
}

std::string crash_cause(std::string_view ending, std::string_view log) {
  constexpr std::size_t kLongestFrame = 100;
  const LogReader reader(log);
  std::string cause = reader.kind.empty() ? lower_case(ending) : reader.kind;
  for (std::size_t i = 0; i < std::min(kFramesKept, reader.frames.size()); ++i) {
    cause += (i == 0 ? "@" : "<") + reader.frames[i].substr(0, kLongestFrame);
  }
  std::replace_if(
      cause.begin(), cause.end(), [](unsigned char c) { return std::isgraph(c) == 0; }, '-');
  return cause;
}

}  // namespace hullwalk::farm
