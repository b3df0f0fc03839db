#include "platform/process/tool.hpp"

#include <fmt/format.h>

#include "base/errors.hpp"
#include "platform/process/child_process.hpp"

namespace hullwalk::farm {

ToolResult run_tool(const std::vector<std::string>& arguments) {
  return run_tool({.arguments = arguments}, Clock::time_point::max());
}

ToolResult run_tool(ChildProcess::Options options, Clock::time_point deadline,
                    const std::string& input) {
  constexpr Seconds kADay{86400};
  constexpr Seconds kBetweenLooks{0.05};
  const auto time_left = [&] { return std::min<Seconds>(kADay, deadline - Clock::now()); };
  const std::string program = options.arguments.front();
  ChildProcess child(std::move(options));
  if (!input.empty()) child.send(input);
  ToolResult result;
  std::string line;
  for (auto event = ChildProcess::Event::line;
       event == ChildProcess::Event::line || event == ChildProcess::Event::timed_out;) {
    if (time_left() <= Seconds::zero()) throw OutOfTime(program + " did not finish in time");
    const bool is_fed = child.has_taken_its_input();
    if (is_fed) child.close_input();
    event = child.next_line(line, is_fed ? time_left() : kBetweenLooks);
    if (event == ChildProcess::Event::line) (result.output += line) += '\n';
  }
  result.output += child.unfinished_line();
  child.finish(time_left());
  if (time_left() <= Seconds::zero()) throw OutOfTime(program + " did not finish in time");
  result.status = child.status();
  result.log = child.log();
  return result;
}

std::string require_tool(const std::vector<std::string>& arguments) {
  const ToolResult result = run_tool(arguments);
  if (result.status == 127 && result.log.empty())
    throw InputError(arguments.front() + " is not installed");
  if (result.status != 0) {
    throw InputError(
        fmt::format("{} failed with status {}:\n{}", arguments.front(), result.status, result.log));
  }
  return result.output;
}

}  // namespace hullwalk::farm
