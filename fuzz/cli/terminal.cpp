#include "cli/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <utility>

#include "platform/machine.hpp"
#include "report/plain_text.hpp"

namespace hullwalk::farm {
namespace {

constexpr Seconds kTerminalInterval{0.1};
constexpr Seconds kLogInterval{10};

std::FILE*& prose_stream() {
  static std::FILE* stream = stdout;
  return stream;
}

}  // namespace

ProgressLine::ProgressLine()
    : is_terminal_(is_error_stream_a_terminal()), next_(from_now(Seconds(0.5))) {}

void ProgressLine::clear() {
  if (width_ > 0)
    std::fputs(fmt::format("\r{:{}}\r", "", std::exchange(width_, 0)).c_str(), stderr);
}

void ProgressLine::show(const std::string& text) {
  if (Clock::now() < next_) return;
  next_ = from_now(is_terminal_ ? kTerminalInterval : kLogInterval);
  if (!is_terminal_) return warn(text);
  const std::string line = printable(text);
  width_ = std::max(width_, line.size());
  std::fputs(fmt::format("\r{:{}}", line, width_).c_str(), stderr);
}

void say(const std::string& line) {
  fmt::print(prose_stream(), "{}\n", printable(line));
  // So that a CI log has it in order with what goes to standard error.
  std::fflush(prose_stream());
}

void keep_output_for_json() { prose_stream() = stderr; }

void warn(const std::string& line) { std::fputs((printable(line) + "\n").c_str(), stderr); }

void print_table(const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  const auto is_unused = [&](std::size_t column) {
    return rows.size() > 1 && std::all_of(rows.begin() + 1, rows.end(), [&](const auto& row) {
             return column >= row.size() || row[column].empty();
           });
  };
  for (std::size_t i = 0; i < widths.size(); ++i) widths[i] = is_unused(i) ? 0 : widths[i];
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i)
      line += widths[i] == 0 ? "" : fmt::format("{:<{}}  ", row[i], widths[i]);
    say(line.erase(line.find_last_not_of(' ') + 1));
  }
}

void print_faults(const std::vector<RunFinding>& faults) {
  if (faults.empty()) return;
  std::vector<std::vector<std::string>> rows{
      {"STATE", "SEEN", "OBSTACLES", "SEVERITY", "SIGNATURE"}};
  for (const RunFinding& fault : faults) {
    rows.push_back({std::string(name_of(fault.finding.state)), with_commas(fault.count),
                    std::to_string(fault.finding.obstacles), fault.finding.severity,
                    fault.finding.signature});
  }
  print_table(rows);
}

void show_step(const Step& step) {
  const std::string& note = step.classification.note;
  warn(fmt::format("{:<14} {}{}", name_of(step.classification.kind), step.tried,
                   note.empty() ? "" : "  (" + note + ")"));
}

std::string replay_remark(const Finding& finding) {
  const ReplayRecord& replay = finding.replay;
  switch (replay.result) {
    case ReplayRecord::Result::failed:
      return fmt::format("{} fails {}: {}", replay.subject, replay.invariant, replay.message);
    case ReplayRecord::Result::not_checked: return "not checked: " + replay.message;
    case ReplayRecord::Result::as_listed: break;
  }
  return {};
}

void warn_of_unreadable_cases(const Store& store) {
  for (const std::string& problem : store.unreadable()) warn("warning: " + problem);
}

std::string home_option(const Home& home) { return " --home " + shell_quoted(home.root.string()); }

std::string shown(const std::filesystem::path& path) {
  const std::filesystem::path relative = path.lexically_relative(std::filesystem::current_path());
  return relative.empty() || *relative.begin() == ".." ? path.string() : relative.string();
}

}  // namespace hullwalk::farm
