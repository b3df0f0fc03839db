#include "triage/fuzz_target.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "oracles/breakdown.hpp"
#include "scene/scratch_folder.hpp"
#include "scene/text_file.hpp"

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
  ChildProcess child({{program().string(), file.string()}, limits.memory_mb});
  ChildProcess::Event event = ChildProcess::Event::line;
  for (std::string line; event == ChildProcess::Event::line;)
    event = child.next_line(line, limits.timeout);
  const Answer ending = break_down(child, event, limits);
  if (event == ChildProcess::Event::ended && child.status() == 0) return std::nullopt;
  return check_breakdown(ending);
}

std::optional<Evidence> FuzzTarget::investigate(const std::string& input,
                                                const ProcessLimits& limits,
                                                Clock::time_point deadline) const {
  const MaybeFailure found = run(input, limits);
  if (!found) return std::nullopt;
  Evidence evidence{.subject = program_name(),
                    .arguments = arguments,
                    .exhibit = {{}, *found},
                    .original = input};
  std::string& bytes = evidence.raw_input.emplace(input);
  try {
    for (std::size_t chunk = (bytes.size() + 1) / 2; chunk > 0; chunk /= 2) {
      for (std::size_t begin = 0; begin < bytes.size() && Clock::now() < deadline;) {
        std::string shorter = std::string(bytes).erase(begin, chunk);
        MaybeFailure failure = run(shorter, limits);
        if (failure && failure->is_same_kind(*found)) {
          bytes = std::move(shorter);
          evidence.exhibit.failure = std::move(*failure);
        } else {
          begin += chunk;
        }
      }
    }
    evidence.is_minimal = Clock::now() < deadline;
  } catch (const Interrupted&) {
    evidence.is_minimal = false;
  }
  return evidence;
}

Evidence FuzzTarget::unrepeated(const std::string& input, const Failure& failure) const {
  return {.subject = program_name(),
          .arguments = arguments,
          .exhibit = {{}, failure},
          .original = input,
          .raw_input = input,
          .is_flaky = true};
}

const std::vector<FuzzTarget>& fuzz_targets() {
  static const std::vector<FuzzTarget> all{{"walk", "walk"},
                                           {"auto", "auto"},
                                           {"astar", "astar"},
                                           {"jps", "jps"},
                                           {"levels", "levels"},
                                           {"hpa", "hpa"},
                                           {"flow", "flow"},
                                           {"crowd", "crowd"},
                                           {"float", "walk-float"},
                                           {"legacy", "legacy"},
                                           {"scene", ""},
                                           {"map", ""},
                                           {"scen", ""},
                                           {"protocol", ""},
                                           {"case", ""},
                                           {"matrix", ""},
                                           {"hosts", ""},
                                           {"calls", ""},
                                           {"c-calls", ""},
                                           {"shortest", "shortest"},
                                           {"slow-walk", "walk"},
                                           {"slow-shortest", "shortest"},
                                           {"slow-auto", "auto"},
                                           {"canary", "canary"}};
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
  return {name, subject, spec.fuzzer, spec.arguments()};
}

std::vector<FuzzTarget> targets_for(const std::vector<SubjectSpec>& subjects, bool with_ours) {
  const std::vector<Greeting> greetings = introduce(subjects);
  std::vector<FuzzTarget> targets = with_ours ? fuzz_targets() : std::vector<FuzzTarget>();
  for (std::size_t i = 0; i < subjects.size(); ++i) {
    if (!subjects[i].fuzzer.empty()) targets.push_back(own_target(subjects[i], greetings[i].name));
  }
  return targets;
}

}  // namespace hullwalk::farm
