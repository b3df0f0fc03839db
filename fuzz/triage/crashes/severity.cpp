#include "triage/crashes/severity.hpp"

#include <algorithm>

#include "invariants/subject/stack_frame.hpp"

namespace hullwalk::farm {

std::string severity_of(const Failure& failure) {
  if (failure.invariant == invariant::kSubjectHang) return "low";
  if (failure.invariant != invariant::kSubjectCrash) return "";
  const std::string_view kind = until(failure.witness, "@");
  const auto holds = [](std::string_view text, std::initializer_list<std::string_view> parts) {
    return std::any_of(parts.begin(), parts.end(), [&](std::string_view part) {
      return text.find(part) != std::string_view::npos;
    });
  };
  if (kind.starts_with("assertion")) return "low";
  if (holds(kind, {"use-after", "-free", "attempting", "param", "mismatch"}) ||
      holds(failure.log, {"stack smashing", "corrupted", "invalid pointer"}))
    return "high";
  const bool is_wild =
      holds(kind, {"segv", "bus"}) &&
      !holds(failure.log, {"address points to the zero page", "In the zero page: 1"});
  if (is_wild || holds(kind, {"buffer-", "container-overflow", "unknown-crash", "memory-error",
                              "out-of-bounds"}))
    return holds(failure.log,
                 {"WRITE of size", "by a WRITE", "__asan_report_store", "non-executable"})
               ? "high"
               : "medium";
  return holds(kind, {"uninitialized", "data-race"}) ? "medium" : "low";
}

}  // namespace hullwalk::farm
