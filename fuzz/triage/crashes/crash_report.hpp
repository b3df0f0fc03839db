#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "triage/crashes/crash.hpp"

namespace hullwalk::farm {

/// What a log says of one crash.
struct CrashReport {
  Crash crash;
  /// That part of the log, without colours or the prefixes that a CI job puts on its lines.
  std::string text;
};

/// Reads the reports of sanitizers, libFuzzer and gdb, and the traces of uncaught exceptions and
/// panics. A log with no stack has none. Bare addresses are looked up if their program is there.
std::vector<CrashReport> read_crash_reports(std::string_view log);

/// Of a program that has just ended so, such as by "signal SIGSEGV". It may have no frames.
Crash crash_of(std::string_view ending, std::string_view log);

}  // namespace hullwalk::farm
