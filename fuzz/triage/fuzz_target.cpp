#include "triage/fuzz_target.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "invariants/subject/reply_context.hpp"
#include "platform/files.hpp"
#include "platform/scratch_folder.hpp"
#include "scene/words.hpp"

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
    ChildProcess child(
        {{program().string(), "--traits=" + more_traits, file.string()}, limits.memory_mb});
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
  try {
    for (std::size_t chunk = (bytes.size() + 1) / 2; chunk > 0; chunk /= 2) {
      for (std::size_t begin = 0; begin < bytes.size() && Clock::now() < deadline;) {
        std::string shorter = std::string(bytes).erase(begin, chunk);
        MaybeFailure failure = run(shorter, limits);
        if (failure && failure->is_same_kind(*found)) {
          bytes = std::move(shorter);
          reproducer.failing.failure = std::move(*failure);
        } else {
          begin += chunk;
        }
      }
    }
    reproducer.is_minimal = Clock::now() < deadline;
  } catch (const Interrupted&) {
    reproducer.is_minimal = false;
  }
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
      if (entry.has_slow_target)
        targets.push_back(
            {.name = "slow-" + entry.name, .planner = entry.name, .reward = Reward::work});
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
  return {name, subject, spec.fuzzer, spec.arguments(), spec.more_traits};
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
