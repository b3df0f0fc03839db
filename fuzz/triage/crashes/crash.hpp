#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "invariants/failure.hpp"

namespace hullwalk::farm {

/// What tells one crash from another, whether a sanitizer, a runtime or gdb has described it.
struct Crash {
  /// Such as "heap-use-after-free", or "segv" if only the signal is known.
  std::string kind{};
  /// The program's own functions, the innermost first.
  std::vector<std::string> frames{};
  /// The innermost one's file and line, such as "grid.c:42"; empty if they are not known.
  std::string site{};

  /// As in a case file: `kind@function<caller`.
  std::string cause() const;
  static Crash from_cause(std::string_view cause);

  /// `log` is kept with it.
  Failure as_failure(const std::string& log) const;
  /// Its stack shows nothing but `main` or a fuzzer's entry point, as that of any program might.
  bool is_anonymous() const;
  bool is_timeout() const { return kind == "timeout"; }
};

/// Whether the two may be one fault, as two builds, two tools or two commits would show it.
bool may_be_one_fault(const Crash& a, const Crash& b);

}  // namespace hullwalk::farm
