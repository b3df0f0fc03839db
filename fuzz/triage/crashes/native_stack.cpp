#include "triage/crashes/native_stack.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <regex>
#include <utility>

#include "invariants/subject/stack_frame.hpp"
#include "platform/process/tool.hpp"
#include "scene/words.hpp"

namespace hullwalk::farm {
namespace {

/// Tools differ in whether they name the C library's functions, and how.
bool is_of_the_c_library(const std::string& function, std::string_view line) {
  static const std::regex name(
      R"(\?+|(str|wcs)n?(len|cpy|cat|cmp|casecmp|dup|r?chr|str|tok|to[a-z]+)|mem(cmp|chr)|bcmp|v?[fs]?n?printf(_common)?|)"
      R"(ato[ifl]|qsort|f(read|write|puts)|puts|exit|start_thread|clone3?|MemcmpInterceptorCommon)");
  constexpr std::array<std::string_view, 7> kLibraryPaths{
      "/sysdeps/",   "/compiler-rt/", "/libsanitizer/", "/libc.so",
      "/libasan.so", "/libstdc++.so", "/include/c++/"};
  return std::regex_match(function, name) ||
         std::any_of(kLibraryPaths.begin(), kLibraryPaths.end(), [&](std::string_view place) {
           return line.find(place) != std::string_view::npos;
         });
}

/// gdb leaves out the address of an inlined frame, and ThreadSanitizer that of every frame.
std::string function_of(std::string_view line) {
  Words words(line);
  words.next();
  std::string_view rest = words.take_rest();
  if (rest.starts_with("0x")) rest = after(rest, " in ");
  // What follows the name is the arguments' values, or a relative path.
  for (const std::string_view end : {" (", " /", " ./", " ../"}) {
    const std::size_t at = rest.find(end, 1);
    if (at != std::string_view::npos && rest.substr(at, 11) != " (anonymous")
      rest = rest.substr(0, at);
  }
  const std::string function = function_of_native_frame(" in " + std::string(rest));
  return is_of_the_c_library(function, line) ? "" : function;
}

std::string site_of(std::string_view line) {
  static const std::regex place(R"(([^/\\ ]+\.\w+:\d+)(:\d+)?( \(.*\))?$)");
  constexpr std::size_t kTail = 300;
  const std::string tail(line.substr(line.size() - std::min(line.size(), kTail)));
  std::smatch found;
  return std::regex_search(tail, found, place) ? found.str(1) : "";
}

/// All that a core dump may have left of a sanitizer's report or an assertion.
std::string_view kind_in_frame(std::string_view line) {
  constexpr std::array<std::array<std::string_view, 2>, 5> kMarks{
      {{"ReportDoubleFree", "double-free"},
       {"ReportFreeNotMalloced", "bad-free"},
       {"ReportGenericError", "memory-error"},
       {"__asan_report_", "memory-error"},
       {"__assert_fail", "assertion"}}};
  for (const auto& [mark, kind] : kMarks) {
    if (line.find(mark) != std::string_view::npos) return kind;
  }
  return {};
}

}  // namespace

bool is_native_frame(std::string_view line) {
  const std::size_t end = line.find_first_not_of("0123456789", 1);
  // libFuzzer's lines of progress have a tab there.
  return line.starts_with('#') && end > 1 && end != std::string_view::npos && line[end] == ' ';
}

NativeStack read_native_stack(std::string_view report) {
  NativeStack stack;
  bool is_past_the_top = false;
  for (const std::string_view whole : parts_of(report, '\n')) {
    const std::string_view line = Words(whole).take_rest();
    if (!is_native_frame(line)) continue;
    const bool is_top = line.starts_with("#0 ");
    // Later stacks are of other threads, or of where the memory was allocated. But gdb prints the
    // top frame once more when it opens a core.
    if (is_top && is_past_the_top) break;
    is_past_the_top = !is_top;
    if (line.ends_with("<signal handler called>")) stack = {};
    if (const std::string_view kind = kind_in_frame(line); !kind.empty()) stack.kind = kind;
    const std::string function = function_of(line);
    if (function.empty()) continue;
    if (stack.frames.empty()) stack.site = site_of(line);
    stack.frames.push_back(function);
  }
  return stack;
}

std::string symbolized(const std::string& report) {
  static const std::regex bare(R"rx((#\d+ 0x\w+) +\(([^"]+?)\+(0x\w+)\).*)rx");
  std::vector<std::string> lines;
  std::vector<std::size_t> asked;
  std::string questions;
  for (const std::string_view whole : parts_of(report, '\n')) {
    const std::string line(Words(lines.emplace_back(whole)).take_rest());
    std::smatch frame;
    std::error_code unreadable;
    if (!is_native_frame(line) || !std::regex_match(line, frame, bare) ||
        !std::filesystem::is_regular_file(frame.str(2), unreadable))
      continue;
    asked.push_back(lines.size() - 1);
    questions += fmt::format("\"{}\" {}\n", frame.str(2), frame.str(3));
  }
  if (asked.empty()) return report;

  // An answer has each function, the inlined ones first, with its place; and then an empty line.
  const std::string output =
      run_tool({.arguments = {"llvm-symbolizer"}}, Clock::time_point::max(), questions).output;
  const std::vector<std::string_view> answers = parts_of(output, '\n');
  std::size_t next = 0;
  for (std::size_t i = 0; i < asked.size() && next + 1 < answers.size(); ++i, ++next) {
    const std::string frame = std::exchange(lines[asked[i]], "");
    const std::size_t module = frame.find(" (");
    for (; next + 1 < answers.size() && !answers[next].empty(); next += 2) {
      const std::string_view place = answers[next + 1].starts_with('?')
                                         ? std::string_view(frame).substr(module + 1)
                                         : answers[next + 1];
      lines[asked[i]] += fmt::format("{}    {} in {} {}", lines[asked[i]].empty() ? "" : "\n",
                                     Words(std::string_view(frame).substr(0, module)).take_rest(),
                                     answers[next], place);
    }
  }
  return fmt::format("{}", fmt::join(lines, "\n"));
}

}  // namespace hullwalk::farm
