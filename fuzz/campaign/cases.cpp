#include "campaign/cases.hpp"

#include <fmt/format.h>

#include "report/picture.hpp"
#include "scene/scene_text.hpp"
#include "scene/trait_words.hpp"
#include "subjects/builtin.hpp"
#include "subjects/process/subject_spec.hpp"
#include "triage/grouping/signature.hpp"
#include "triage/policy.hpp"

namespace hullwalk::farm {
namespace {

SubjectSpec briefly(const std::string& planner) {
  return {.planner = planner, .limits = {.timeout = Seconds(2), .outlives_stop = true}};
}

/// Every planner replays the engine's cases, so each case lists what the float planners get wrong.
void list_expected_failures(const Scene& scene, std::set<Known>& known) {
  for (const BuiltinSubject* planner : default_planners()) {
    if (planner->wrong_answers != WrongAnswers::expected ||
        !missing_trait(planner->traits, scene).empty())
      continue;
    for (const Failure& failure :
         Checker(briefly(planner->name).start()).check(scene, CheckDepth::thorough).failures) {
      if (may_be_known(planner->name, failure.invariant))
        known.insert({planner->name, failure.invariant, planner->traits.floats});
    }
  }
}

std::vector<Answer> answers_of(const std::string& planner, const Scene& scene) {
  const Checker checker(briefly(planner).start());
  return checker.applies(scene) ? checker.subject().answers_to(scene) : std::vector<Answer>{};
}

std::vector<Answer> answers_in(const std::string& text) {
  std::vector<Answer> answers;
  AnswerReader reader;
  for (TextLines lines("answer", text); lines.advance();) {
    if (std::optional<Answer> answer = reader.read(lines.line()))
      answers.push_back(std::move(*answer));
  }
  return answers;
}

}  // namespace

CaseFile make_case(const Reproducer& reproducer) {
  const FailingScene& failing = reproducer.failing;
  CaseFile file{
      .origin = Origin{reproducer.subject, failing.failure, cause_of(reproducer), kSignatureVersion,
                       reproducer.is_flaky ? Origin::State::flaky : Origin::State::open,
                       reproducer.sanitized},
      .raw_input = reproducer.raw_input,
      .body = to_text(failing.scene),
      .content = {{failing.scene}, {}}};
  file.origin->cells = reproducer.cells;
  file.origin->limit = reproducer.limit;
  if (reproducer.traits.names_movement_rules()) file.origin->traits = to_text(reproducer.traits);
  file.origin->added_traits = reproducer.added_traits;
  std::set<std::string> invariants = reproducer.invariants;
  invariants.insert(failing.failure.invariant);
  for (const std::string& invariant : invariants) {
    if (may_be_known(reproducer.subject, invariant)) {
      file.known.insert({reproducer.subject, invariant, reproducer.floats});
    }
  }
  if (find_planner(reproducer.subject) != nullptr)
    list_expected_failures(failing.scene, file.known);
  return file;
}

Details details_of(const Reproducer& reproducer) {
  const bool has_answer = reproducer.answer && !reproducer.answer->is_breakdown();
  std::string answers = has_answer ? format_answer(*reproducer.answer) : "";
  if (reproducer.base_answer) answers += format_answer(*reproducer.base_answer);
  return {reproducer.arguments, answers, reproducer.failing.failure.log, reproducer.original};
}

Panel finding_panel(const Store& store, const std::string& signature, const CaseFile& file) {
  const Scene& scene = file.content.scenes.front();
  if (!file.origin) {
    const std::string& planner = planner_for({})->name;
    return scene_panels(planner, scene, answers_of(planner, scene), {}).back();
  }
  const Origin& origin = *file.origin;
  std::optional<Answer> answer;
  const std::vector<Answer> on_record = answers_in(store.details(signature).answer);
  if (!on_record.empty()) {
    answer = on_record.front();
  } else if (find_planner(origin.subject) != nullptr && !origin.failure.is_breakdown()) {
    std::vector<Answer> answers = answers_of(origin.subject, scene);
    if (origin.failure.query < answers.size()) answer = std::move(answers[origin.failure.query]);
  }
  Panel panel = failure_panel(origin.subject, scene, origin.failure, answer);
  panel.traits = read_traits(origin.traits).traits;
  // The base's path lies under the one that is worse.
  if (on_record.size() > 1 && !panel.queries.empty()) {
    panel.queries.insert(panel.queries.begin(), {panel.queries.front().query, on_record.back()});
    panel.title += " (red), and its base (blue)";
  }
  return panel;
}

std::filesystem::path save_picture(const Store& store, const std::string& signature) {
  const CaseFile file = CaseFile::load(store.case_path(signature));
  std::filesystem::path picture = store.home().pictures() / (signature + ".svg");
  write_atomically(picture, to_svg({finding_panel(store, signature, file)}));
  return picture;
}

std::string reproduction_command(const Store& store, const Finding& finding, const CaseFile& file) {
  const std::string& signature = finding.signature;
  const std::string program = shell_quoted(sibling_program("hullwalk").string());
  if (file.raw_input || (file.origin && file.origin->limit)) {
    const std::string target = store.details(signature).arguments;
    return fmt::format("{} replay {} --home {}{}", program, shell_quoted(signature),
                       shell_quoted(store.home().root.string()),
                       target.empty() ? "" : " " + target);
  }
  std::string command = program + " run " + shell_quoted(store.case_path(signature).string());
  if (!finding.replay.arguments.empty()) return command + " --thorough " + finding.replay.arguments;
  if (!file.origin) return command;
  const Origin& origin = *file.origin;
  if (!origin.cells.bad.empty()) {
    return fmt::format("{} matrix --only {} --cell {} --cell {} --home {}", program,
                       shell_quoted(store.case_path(signature).string()),
                       shell_quoted(origin.cells.good), shell_quoted(origin.cells.bad),
                       shell_quoted(store.home().root.string()));
  }
  std::string subject = store.details(signature).arguments;
  if (subject.empty() && find_planner(origin.subject) != nullptr) {
    subject = SubjectSpec{.planner = origin.subject, .sanitized = origin.sanitized}.arguments();
  } else if (subject.empty()) {
    subject = "--command " + shell_quoted("COMMAND THAT STARTS " + origin.subject);
    if (!origin.added_traits.empty()) subject += " --traits " + shell_quoted(origin.added_traits);
  }
  return command + " " + subject + (origin.failure.needs_variants ? " --thorough" : "");
}

}  // namespace hullwalk::farm
