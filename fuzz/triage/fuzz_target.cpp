#include "triage/fuzz_target.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "invariants/subject/reply_context.hpp"
#include "platform/files.hpp"
#include "platform/scratch_folder.hpp"
#include "scene/words.hpp"
#include "triage/byte_minimizer.hpp"

namespace hullwalk::farm {

std::filesystem::path FuzzTarget::dictionary() const {
  const std::filesystem::path file =
      sibling_program("fuzz-" + (planner.empty() ? name : "scene") + ".dict");
  return std::filesystem::exists(file) ? file : std::filesystem::path();
}

MaybeFailure FuzzTarget::run(std::string_view input, const ProcessLimits& limits) const {
  const ScratchFolder scratch;
  const std::filesystem::path file = scratch.path() / "input";
  write_atomically(file, input);
  for (int starts = 1;; ++starts) {
    ChildProcess child({.arguments = {program().string(), "--traits=" + more_traits, file.string()},
                        .memory_limit_mb = limits.memory_mb,
                        .folder = folder});
    ChildProcess::Event event = ChildProcess::Event::line;
    Timeout timeout = child.own_time(limits.timeout);
    for (std::string line; event == ChildProcess::Event::line; timeout.restart())
      event = child.next_line(line, timeout);
    const Breakdown ending = break_down(child, event, limits);
    if (event == ChildProcess::Event::ended && child.status() == 0) return std::nullopt;
    if (starts == kMostStarts || !child.may_have_failed_to_map_memory()) return failure_of(ending);
  }
}

std::optional<Reproducer> FuzzTarget::investigate(const std::string& input,
                                                  const ProcessLimits& limits,
                                                  Clock::time_point deadline) const {
  const MaybeFailure found = run(input, limits);
  if (!found) return std::nullopt;
  Reproducer reproducer{.subject = program_name(),
                        .arguments = arguments,
                        .failing = {{}, *found},
                        .original = input};
  std::string& bytes = reproducer.raw_input.emplace(input);
  const auto still_fails = [&](const std::string& shorter) {
    MaybeFailure failure = run(shorter, limits);
    if (!failure || !failure->is_same_kind(*found)) return false;
    reproducer.failing.failure = std::move(*failure);
    return true;
  };
  reproducer.is_minimal = minimize_bytes(bytes, still_fails, deadline);
  return reproducer;
}

Reproducer FuzzTarget::unrepeated(const std::string& input, const Failure& failure) const {
  return {.subject = program_name(),
          .arguments = arguments,
          .failing = {{}, failure},
          .original = input,
          .raw_input = input,
          .is_flaky = true};
}

const std::vector<FuzzTarget>& fuzz_targets() {
  static const std::vector<FuzzTarget> all = [] {
    std::vector<FuzzTarget> targets;
    for (const BuiltinSubject& entry : builtin_subjects()) {
      if (!entry.is_planner()) continue;
      targets.push_back({entry.target_name.empty() ? entry.name : entry.target_name, entry.name});
    }
#define BYTE_TARGET(program, id) targets.push_back({.name = #id, .planner = "", .area = #program});

#include "triage/byte_targets.def"
#undef BYTE_TARGET
    for (FuzzTarget& target : targets)
      std::replace(target.name.begin(), target.name.end(), '_', '-');
    for (const BuiltinSubject& entry : builtin_subjects()) {
      if (entry.has_slow_target) {
        targets.push_back(
            {.name = "slow-" + entry.name, .planner = entry.name, .reward = Reward::work});
        targets.push_back({.name = "dense-" + entry.name,
                           .planner = entry.name,
                           .reward = Reward::code_per_step});
      }
      if (entry.is_planner() && entry.traits.optimal)
        targets.push_back(
            {.name = "costly-" + entry.name, .planner = entry.name, .reward = Reward::cost_ratio});
    }
    return targets;
  }();
  return all;
}

const FuzzTarget* find_fuzz_target(std::string_view program_name) {
  const auto found =
      std::find_if(fuzz_targets().begin(), fuzz_targets().end(),
                   [&](const FuzzTarget& target) { return target.program_name() == program_name; });
  return found == fuzz_targets().end() ? nullptr : &*found;
}

FuzzTarget own_target(const SubjectSpec& spec, const std::string& subject) {
  // A subject's name may be anything printable.
  std::string name = subject;
  std::replace_if(
      name.begin(), name.end(), [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; },
      '-');
  if (find_fuzz_target("fuzz-" + name) != nullptr) name.insert(0, kNamesakePrefix);
  return {.name = name,
          .planner = subject,
          .own_program = spec.fuzzer,
          .arguments = spec.portable_arguments(),
          .more_traits = spec.added_traits(),
          .folder = spec.folder};
}

std::vector<FuzzTarget> targets_for(const std::vector<SubjectSpec>& subjects,
                                    const std::vector<Greeting>& greetings, bool with_ours) {
  std::vector<FuzzTarget> targets = with_ours ? fuzz_targets() : std::vector<FuzzTarget>();
  for (std::size_t i = 0; i < subjects.size(); ++i) {
    if (!subjects[i].fuzzer.empty()) targets.push_back(own_target(subjects[i], greetings[i].name));
  }
  return targets;
}

std::uint64_t last_number_after(std::string_view log, std::string_view label) {
  const std::size_t at = log.rfind(label);
  if (at == std::string_view::npos) return 0;
  const std::string_view rest = log.substr(at + label.size());
  return Words(rest.substr(0, rest.find('\n'))).count(label);
}

}  // namespace hullwalk::farm
