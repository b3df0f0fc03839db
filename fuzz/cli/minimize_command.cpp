#include <fmt/format.h>

#include "campaign/cases.hpp"
#include "campaign/reporting.hpp"
#include "cli/command_line.hpp"
#include "cli/json.hpp"
#include "cli/terminal.hpp"
#include "scene/scene_text.hpp"
#include "triage/investigation.hpp"

namespace hullwalk::farm {
namespace {

struct MinimizeOptions {
  std::string file;
  std::string invariant;
  std::string out;
};

// Only a very slow subject needs it; Ctrl-C keeps the simplest scene so far.
constexpr Seconds kPatience{3600};

std::string size_of(const Scene& scene) {
  const std::string statements = counted(scene.statements.size(), "statement");
  return scene.has_crowd() ? statements + " and " + counted(every<AddUnit>(scene).size(), "unit")
                           : statements;
}

Reproducer investigate_with_progress(const SubjectSpec& spec, const Subject& subject,
                                     const FailingScene& failing) {
  ProgressLine line;
  std::size_t tries = 0;
  std::string size = size_of(failing.scene);
  return investigate(
      spec, subject, failing, from_now(kPatience), [&](const Scene& scene, bool has_failed) {
        if (has_failed) size = size_of(scene);
        line.show(fmt::format("{} left after {}", size, counted(++tries, "attempt")));
      });
}

/// Of the first failure, by subject and then by query.
std::optional<Reproducer> minimize_first_failure(const CommonOptions& common,
                                                 const MinimizeOptions& options) {
  const SceneFile file = load_scenes(options.file);
  const std::vector<SubjectSpec> specs = common.subjects();
  greet_subjects(specs);
  bool has_played = false;
  for (const SubjectSpec& spec : specs) {
    const Checker checker(spec.start());
    for (const Scene& scene : file.scenes) {
      if (const std::string missing = missing_trait(checker.subject().traits(), scene);
          !missing.empty()) {
        warn(fmt::format("{}: skipped for {}, which lacks the trait {}", options.file,
                         checker.subject().name(), missing));
        continue;
      }
      has_played = has_played || scene.query_count() > 0;
      for (const Failure& failure : checker.check(scene, CheckDepth::thorough).failures) {
        if (!options.invariant.empty() && failure.invariant != options.invariant) continue;
        warn(fmt::format("{} fails {}; minimizing {}", checker.subject().name(), failure.invariant,
                         counted(scene.statements.size(), "statement")));
        return investigate_with_progress(spec, checker.subject(), {scene, failure});
      }
    }
  }
  if (!has_played)
    throw InputError(options.file + ": nothing was checked, since no subject got a query of it");
  return std::nullopt;
}

int minimize_command(const CommonOptions& common, const MinimizeOptions& options) {
  const std::optional<Reproducer> reproducer = minimize_first_failure(common, options);
  if (!reproducer) {
    warn(fmt::format("{}: nothing fails{}, so there is nothing to minimize", options.file,
                     options.invariant.empty() ? "" : " " + options.invariant));
    if (common.json) print_json({{"findings", Json::array()}});
    return kExitNothingNew;
  }
  const std::string text = make_case(*reproducer).text();
  if (!options.out.empty()) write_atomically(options.out, text);

  Store store(common.home());
  Run run = Run::begin("minimize", store.home().root);
  run.is_lenient = common.lenient;
  FindingCollector collector(store, run);
  const std::string signature = collector.file(*reproducer);
  collector.save({});
  const std::vector<RunFinding> faults = collector.faults();
  write_report(store);
  if (common.json) {
    print_json({{"findings", json_of(faults)},
                {"minimized", to_text(reproducer->failing.scene)},
                {"minimal", reproducer->is_minimal},
                {"flaky", reproducer->is_flaky}});
  } else if (options.out.empty()) {
    fmt::print("{}", text);
  }
  warn(fmt::format("{} {}",
                   faults.front().is_new ? "Filed as" : "The suite has this fault already, as",
                   shown(store.case_path(signature))));
  return exit_code(is_red(faults), false);
}

}  // namespace

void add_minimize_command(CommandLine& line) {
  const auto [sub, options] =
      line.add("minimize", "Shrink a file's first failure, print it and add it to the suite",
               "Example:\n  hullwalk minimize dump.scene --subject walk --out small.scene",
               minimize_command);
  sub->add_option("FILE", options.file, "A .scene, or a Moving AI .scen")
      ->type_name("")
      ->required();
  sub->add_option("--invariant", options.invariant,
                  "Take the first failure of this one, such as path.valid")
      ->type_name("ID");
  sub->add_option("-o,--out", options.out, "Write the result here in place of printing it")
      ->type_name("FILE");
  line.add_lenient(sub);
  line.add_subject_options(sub, "all");
}

}  // namespace hullwalk::farm
