#include "subjects/process/subject_spec.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "base/errors.hpp"
#include "scene/words.hpp"
#include "subjects/builtin.hpp"

namespace hullwalk::farm {
namespace {

std::filesystem::path server(bool sanitized) {
  return sibling_program(sanitized ? "hullwalk-subject-sanitized" : "hullwalk-subject");
}

/// It has the name of one of the engine's planners, and is not that planner served by hand.
bool is_namesake(const Subject& subject) {
  const BuiltinSubject* planner = find_planner(subject.name());
  if (planner == nullptr) return false;
  Traits traits = subject.traits();
  if (!traits.floats.empty()) traits.floats = planner->traits.floats;
  return format_greeting("", traits) != format_greeting("", planner->traits);
}

std::unique_ptr<ProcessSubject> start_command(const SubjectSpec& spec) {
  auto subject =
      std::make_unique<ProcessSubject>(std::vector<std::string>{"/bin/sh", "-c", spec.command},
                                       spec.label.empty() ? spec.command : spec.label, spec.limits,
                                       spec.added_traits(), spec.folder);
  if (!spec.name.empty()) subject->rename(spec.name);
  if (!spec.serves_our_planner && is_namesake(*subject))
    subject->rename(kNamesakePrefix + subject->name());
  return subject;
}

std::unique_ptr<ProcessSubject> start_process(const SubjectSpec& spec) {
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

StartedSubject SubjectSpec::start() const {
  std::unique_ptr<Subject> subject = start_process(*this);
  if (spoiler != nullptr) subject = spoiled(std::move(subject), *spoiler);
  const SubjectSpec twin{planner.empty() ? "" : find_planner(planner)->twin, twin_command,
                         sanitized, limits};
  const bool has_twin = !twin.planner.empty() || !twin.command.empty();
  return {std::move(subject), has_twin ? start_process(twin) : nullptr};
}

StartedSubject SubjectSpec::start_strictly() const {
  SubjectSpec strict = *this;
  strict.limits.one_scene_each = planner.empty();
  return strict.start();
}

SubjectSpec SubjectSpec::with_traits(const std::string& words) const {
  if (words.empty()) return *this;
  SubjectSpec spec = *this;
  if (!planner.empty()) {
    spec = {.command = fmt::format("{} {} --work --as {}", shell_quoted(server(sanitized).string()),
                                   shell_quoted(planner), shell_quoted(kNamesakePrefix + planner)),
            .limits = limits,
            .chosen_by = arguments()};
  }
  spec.more_traits = words;
  return spec;
}

std::string SubjectSpec::arguments() const {
  std::string words = chosen_by;
  if (words.empty()) {
    words = planner.empty() ? "--command " + shell_quoted(command)
                            : "--subject " + planner + (sanitized ? " --sanitized" : "");
  }
  return more_traits.empty() ? words : words + " --traits " + shell_quoted(more_traits);
}

std::string SubjectSpec::portable_arguments() const {
  return arguments() +
         (folder.empty() || !name.empty() ? "" : " --cwd " + shell_quoted(folder.string()));
}

std::string SubjectSpec::added_traits() const {
  return project_traits + (project_traits.empty() || more_traits.empty() ? "" : " ") + more_traits;
}

SubjectSpec builtin_spec(const std::string& name, bool sanitized, const ProcessLimits& limits) {
  const BuiltinSubject* entry = find_builtin(name);
  if (entry == nullptr || entry->is_planner()) return {name, {}, sanitized, limits};
  const std::filesystem::path program = sibling_program(entry->program);
  if (!std::filesystem::exists(program)) throw InputError(entry->how_to_build);
  return {.command = shell_quoted(program.string()),
          .limits = limits,
          .chosen_by = "--subject " + name};
}

bool has_sanitized_subject() { return std::filesystem::exists(server(true)); }

std::vector<Greeting> greet_subjects(const std::vector<SubjectSpec>& subjects) {
  std::vector<Greeting> greetings;
  for (const SubjectSpec& spec : subjects) {
    const std::unique_ptr<ProcessSubject> subject = start_process(spec);
    if (std::any_of(greetings.begin(), greetings.end(),
                    [&](const Greeting& other) { return other.name == subject->name(); })) {
      throw InputError(fmt::format("two subjects are called {}, so their findings would be mixed",
                                   in_quotes(subject->name())));
    }
    greetings.push_back({subject->name(), subject->traits()});
    for (const std::string& trait : subject->greeting().unknown_traits) {
      fmt::print(stderr, "warning: {} names the unknown trait {}, which is ignored\n",
                 subject->name(), in_quotes(trait));
    }
    for (const std::string& reason : subject->greeting().left_out)
      fmt::print(stderr, "note: for {}, {}, so it is left out\n", subject->name(), reason);
  }
  return greetings;
}

}  // namespace hullwalk::farm
