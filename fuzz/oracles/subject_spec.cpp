#include "oracles/subject_spec.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "scene/text_file.hpp"
#include "scene/words.hpp"
#include "subjects/planners.hpp"

namespace hullwalk::farm {
namespace {

std::filesystem::path server(bool sanitized) {
  return sibling_program(sanitized ? "hullwalk-subject-sanitized" : "hullwalk-subject");
}

/// It has the name of one of the engine's planners, and is not that planner served by hand.
bool is_namesake(const Subject& subject) {
  const PlannerInfo* planner = find_planner(subject.name());
  if (planner == nullptr) return false;
  Traits traits = subject.traits();
  if (!traits.floats.empty()) traits.floats = planner->traits.floats;
  return format_greeting("", traits) != format_greeting("", planner->traits);
}

std::unique_ptr<ProcessSubject> start_command(const SubjectSpec& spec) {
  auto subject =
      std::make_unique<ProcessSubject>(std::vector<std::string>{"/bin/sh", "-c", spec.command},
                                       spec.label.empty() ? spec.command : spec.label, spec.limits);
  // The matrix builds older commits too, whose planners had other traits.
  const bool is_of_the_matrix = !spec.label.empty() && spec.fuzzer.empty();
  if (!is_of_the_matrix && is_namesake(*subject))
    subject->rename(kNamesakePrefix + subject->name());
  return subject;
}

std::unique_ptr<ProcessSubject> start(const SubjectSpec& spec) {
  if (spec.planner.empty()) return start_command(spec);
  if (find_planner(spec.planner) == nullptr) {
    throw InputError(fmt::format("there is no planner {}; choose from {}, or use --command",
                                 in_quotes(spec.planner), planner_names()));
  }
  const std::string program = server(spec.sanitized).string();
  return std::make_unique<ProcessSubject>(std::vector<std::string>{program, spec.planner, "--work"},
                                          program + " " + spec.planner, spec.limits);
}

}  // namespace

Referee SubjectSpec::open() const {
  std::unique_ptr<Subject> subject = start(*this);
  const SubjectSpec twin{planner.empty() ? "" : find_planner(planner)->twin, twin_command,
                         sanitized, limits};
  const bool has_twin = !twin.planner.empty() || !twin.command.empty();
  return Referee(std::move(subject), has_twin ? start(twin) : nullptr);
}

Referee SubjectSpec::open_strictly() const {
  SubjectSpec strict = *this;
  strict.limits.one_scene_each = planner.empty();
  return strict.open();
}

std::string SubjectSpec::arguments() const {
  if (!chosen_by.empty()) return chosen_by;
  if (planner.empty()) return "--command " + shell_quoted(command);
  return "--subject " + planner + (sanitized ? " --sanitized" : "");
}

bool has_sanitized_subject() { return std::filesystem::exists(server(true)); }

std::vector<Greeting> introduce(const std::vector<SubjectSpec>& subjects) {
  std::vector<Greeting> greetings;
  for (const SubjectSpec& spec : subjects) {
    const std::unique_ptr<ProcessSubject> subject = start(spec);
    if (std::any_of(greetings.begin(), greetings.end(),
                    [&](const Greeting& other) { return other.name == subject->name(); })) {
      throw InputError(fmt::format("two subjects are called {}, so their findings would be mixed",
                                   in_quotes(subject->name())));
    }
    greetings.push_back({subject->name(), subject->traits()});
    for (const std::string& trait : subject->unknown_traits()) {
      fmt::print(stderr, "warning: {} names the unknown trait {}, which is ignored\n",
                 subject->name(), in_quotes(trait));
    }
  }
  return greetings;
}

}  // namespace hullwalk::farm
