#include "triage/crashes/crash.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "scene/words.hpp"

namespace hullwalk::farm {
namespace {

// One frame merges faults that end in a shared helper; many split a fault by its callers.
constexpr std::size_t kFramesThatCount = 2;

bool is_entry_point(const std::string& function) {
  return function == "main" || function == "<module>" || function.starts_with("LLVMFuzzer") ||
         function == "ExecuteFilesOnyByOne";
}

/// One fault has other entry points in a libFuzzer target, an AFL driver and a game.
std::vector<std::string> own_frames(const Crash& crash) {
  return {crash.frames.begin(),
          std::find_if(crash.frames.begin(), crash.frames.end(), is_entry_point)};
}

bool has_any(std::string_view kind, std::initializer_list<std::string_view> parts) {
  return std::any_of(parts.begin(), parts.end(), [&](std::string_view part) {
    return kind.find(part) != std::string_view::npos;
  });
}

/// Whether a crash of the second kind can show as the first, where less is known of it.
bool can_show_as(std::string_view vague, std::string_view kind) {
  if (vague.starts_with("signal-sig")) vague.remove_prefix(std::string_view("signal-sig").size());
  if (vague == "segv" || vague == "bus" || vague == "memory-error")
    return has_any(kind, {"segv", "bus", "memory-error", "overflow", "underflow", "use-after",
                          "null", "bounds", "unknown-crash", "overlap"});
  if (vague == "fpe") return has_any(kind, {"fpe", "division"});
  if (vague == "assertion") return kind.starts_with("assertion");
  if (vague == "attempting") return has_any(kind, {"free"});
  // Sanitizers, assertions and uncaught exceptions all end in one of these.
  return (vague == "abrt" || vague == "ill" || vague == "trap" || vague == "deadly-signal" ||
          vague == "unknown") &&
         !has_any(kind, {"timeout", "memory-leak"});
}

bool have_one_stack(const Crash& a, const Crash& b, bool is_one_site) {
  std::vector<std::string> ours = own_frames(a);
  std::vector<std::string> theirs = own_frames(b);
  if (ours.empty() || theirs.empty()) return ours == theirs;
  if (a.is_timeout()) {
    // An endless loop is caught now in its own function, now in one that it calls.
    const auto holds = [](const std::vector<std::string>& stack, const std::string& function) {
      return std::find(stack.begin(), stack.end(), function) != stack.end();
    };
    return holds(ours, theirs.front()) || holds(theirs, ours.front());
  }
  // A tail call leaves no frame.
  const std::size_t depth =
      is_one_site ? std::min({ours.size(), theirs.size(), kFramesThatCount}) : kFramesThatCount;
  ours.resize(depth);
  theirs.resize(depth);
  return ours == theirs;
}

}  // namespace

std::string Crash::cause() const {
  // The loop of a hang may be some way up its stack.
  constexpr std::size_t kFramesOfAHang = 6;
  std::vector<std::string> kept = is_anonymous() ? frames : own_frames(*this);
  kept.resize(std::min(kept.size(),
                       is_anonymous() ? 1 : (is_timeout() ? kFramesOfAHang : kFramesThatCount)));
  std::string text = fmt::format("{}{}{}", kind, kept.empty() ? "" : "@", fmt::join(kept, "<"));
  std::replace_if(
      text.begin(), text.end(), [](unsigned char c) { return std::isgraph(c) == 0; }, '-');
  return text;
}

Crash Crash::from_cause(std::string_view cause) {
  const std::vector<std::string_view> parts = parts_of(cause, '@');
  Crash crash{std::string(parts.front())};
  if (parts.size() == 1) return crash;
  for (const std::string_view frame : parts_of(parts[1], '<')) {
    if (!frame.empty()) crash.frames.emplace_back(frame == "module>" ? "<module>" : frame);
  }
  return crash;
}

Failure Crash::as_failure(const std::string& log) const {
  std::string message = is_timeout() ? "the program hangs" : "the program crashes: " + kind;
  if (!frames.empty()) message += " in " + frames.front();
  if (!site.empty()) message += ", at " + site;
  Failure failure(is_timeout() ? invariant::kSubjectHang : invariant::kSubjectCrash, cause(),
                  message);
  failure.log = log;
  return failure;
}

bool Crash::is_anonymous() const { return own_frames(*this).empty(); }

bool may_be_one_fault(const Crash& a, const Crash& b) {
  const bool is_one_site = !a.site.empty() && a.site == b.site;
  if (!have_one_stack(a, b, is_one_site)) return false;
  if (a.kind == b.kind) return true;
  if (!is_one_site && !a.site.empty() && !b.site.empty()) return false;
  // A stray pointer lands in a red zone, in freed memory or in none, as chance has it.
  const auto is_stray = [](const Crash& crash) { return can_show_as("segv", crash.kind); };
  if (is_one_site && is_stray(a) && is_stray(b)) return true;
  return can_show_as(a.kind, b.kind) || can_show_as(b.kind, a.kind);
}

}  // namespace hullwalk::farm
