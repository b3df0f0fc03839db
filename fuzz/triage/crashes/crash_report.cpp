#include "triage/crashes/crash_report.hpp"

#include <algorithm>
#include <map>
#include <regex>

#include "invariants/subject/crash_cause.hpp"
#include "invariants/subject/stack_frame.hpp"
#include "scene/files/text_lines.hpp"
#include "scene/words.hpp"
#include "triage/crashes/native_stack.hpp"

namespace hullwalk::farm {
namespace {

// std::regex takes stack for each character.
constexpr std::size_t kLongestLogLine = 2000;
constexpr std::size_t kLinesBeforeAStack = 12;
constexpr std::size_t kMostReportLines = 600;

std::string clean_line(std::string_view line) {
  static const std::regex colour("\x1b\\[[0-9;]*[A-Za-z]");
  static const std::regex time_stamp(R"(^(\[[^\]]*\d[^\]]*\] ?|\d{4}-\d\d-\d\d[T ][\d:.,]+Z? )+)");
  std::string text(line.substr(0, kLongestLogLine));
  if (text.find('\x1b') != std::string::npos) text = std::regex_replace(text, colour, "");
  std::erase(text, '\0');
  const bool may_be_stamped = text.starts_with('[') || text.starts_with("20");
  return may_be_stamped ? std::regex_replace(text, time_stamp, "") : text;
}

/// A sanitizer ends each report with a summary, and gdb and Python begin each with a heading.
std::vector<std::vector<std::string>> split_reports(std::string_view log) {
  std::vector<std::vector<std::string>> reports(1);
  bool has_heading = false;
  for (TextLines lines("log", log); lines.advance();) {
    std::string line = clean_line(lines.line());
    // A chained exception's traceback belongs to the report before it.
    if (line.ends_with("exception occurred:") || line.ends_with("following exception:"))
      has_heading = false;
    const bool is_heading = line.starts_with("Traceback (") ||
                            line.starts_with("Exception in thread") ||
                            !after(line, " signal SIG").empty();
    if (is_heading && std::exchange(has_heading, true)) reports.emplace_back();
    const bool is_summary = !after(line, "SUMMARY: ").empty();
    reports.back().push_back(std::move(line));
    if (is_summary) reports.emplace_back();
    if (is_summary) has_heading = false;
  }
  return reports;
}

std::string text_of_report(const std::vector<std::string>& lines) {
  const auto frame = std::find_if(lines.begin(), lines.end(), [](const std::string& line) {
    const std::string_view text = Words(line).take_rest();
    return is_native_frame(text) || text.starts_with("at ") || text.starts_with("File \"") ||
           text == "stack backtrace:";
  });
  const auto place = static_cast<std::size_t>(frame - lines.begin());
  const std::size_t first = place - std::min(place, kLinesBeforeAStack);
  std::string text;
  for (std::size_t i = first; i < lines.size(); ++i) {
    if (i - first < kMostReportLines || i + kLinesBeforeAStack >= lines.size())
      (text += lines[i]) += '\n';
  }
  return text;
}

/// The kind that a sanitizer's summary, another sanitizer than ASan, or gdb gives.
std::string kind_by_other_tools(std::string_view text) {
  for (const std::string_view summary :
       {"SUMMARY: AddressSanitizer: ", "ERROR: UndefinedBehaviorSanitizer: ",
        "ERROR: MemorySanitizer: ", "ERROR: ThreadSanitizer: "}) {
    if (const std::string_view rest = after(text, summary); !rest.empty())
      return message_slug(until(rest, " \n"));
  }
  for (const std::string_view warning :
       {"WARNING: MemorySanitizer: ", "WARNING: ThreadSanitizer: "}) {
    if (const std::string_view rest = after(text, warning); !rest.empty())
      return message_slug(until(rest, "(\n"));
  }
  if (!after(text, "double free").empty()) return "double-free";
  const std::string signal = lower_case(until(after(text, "signal SIG"), ",. \n"));
  return signal == "int" ? "timeout" : signal;
}

/// A stack overflow strikes anywhere in a recursion, or in what that calls.
void reduce_to_recursion(Crash& crash) {
  constexpr int kDeep = 20;
  std::map<std::string, int> calls;
  for (const std::string& function : crash.frames) ++calls[function];
  std::erase_if(calls, [](const auto& entry) { return entry.second < kDeep; });
  if (calls.empty() || (crash.kind != "stack-overflow" && crash.kind != "segv")) return;
  crash = {"stack-overflow"};
  for (const auto& [function, count] : calls) crash.frames.push_back(function);
}

Crash crash_in(const std::string& text) {
  const StackTrace trace = read_stack_trace(text);
  const NativeStack stack = read_native_stack(text);
  Crash crash{trace.kind, stack.frames.empty() ? trace.frames : stack.frames, stack.site};
  // Those two are only the first word of ASan's sentence.
  if (crash.kind.empty() || crash.kind == "attempting" || crash.kind == "requested") {
    if (std::string kind = kind_by_other_tools(text); !kind.empty()) crash.kind = std::move(kind);
  }
  if ((crash.kind.empty() || crash.kind == "abrt") && !stack.kind.empty()) crash.kind = stack.kind;
  if (crash.kind.starts_with("timeout")) crash.kind = "timeout";
  reduce_to_recursion(crash);
  crash.frames.erase(std::unique(crash.frames.begin(), crash.frames.end()), crash.frames.end());
  return crash;
}

}  // namespace

std::vector<CrashReport> read_crash_reports(std::string_view log) {
  std::vector<CrashReport> reports;
  for (const std::vector<std::string>& lines : split_reports(log)) {
    std::string text = symbolized(text_of_report(lines));
    Crash crash = crash_in(text);
    if (crash.kind.empty()) crash.kind = "unknown";
    if (!crash.frames.empty()) reports.push_back({std::move(crash), std::move(text)});
  }
  return reports;
}

Crash crash_of(std::string_view ending, std::string_view log) {
  const std::vector<CrashReport> reports = read_crash_reports(log);
  // Earlier reports are those that a sanitizer has recovered from.
  Crash crash = reports.empty() ? crash_in(std::string(log)) : reports.back().crash;
  if (crash.kind.empty() || crash.kind == "unknown") {
    crash.kind = kind_by_other_tools(ending);
    if (crash.kind.empty()) crash.kind = message_slug(ending);
  }
  return crash;
}

}  // namespace hullwalk::farm
