#pragma once

#include <string>
#include <vector>
#include "base/clock.hpp"
#include "platform/process/child_process.hpp"

namespace hullwalk::farm {

struct ToolResult {
  int status = 0;
  std::string output;
  std::string log;
};

/// Runs a program that the farm trusts, with no input, for as long as it takes. Throws Interrupted.
ToolResult run_tool(const std::vector<std::string>& arguments);
/// The same, but it is killed at the deadline, and then OutOfTime is thrown.
ToolResult run_tool(ChildProcess::Options options, Clock::time_point deadline,
                    const std::string& input = {});

/// Returns its output, or throws InputError with what it said.
std::string require_tool(const std::vector<std::string>& arguments);

}  // namespace hullwalk::farm
