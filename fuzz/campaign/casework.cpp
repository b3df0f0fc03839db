#include "campaign/casework.hpp"

#include <fmt/core.h>

#include "oracles/subject_spec.hpp"
#include "report/picture.hpp"
#include "scene/scene_text.hpp"
#include "store/policy.hpp"
#include "subjects/planners.hpp"
#include "triage/signature.hpp"

namespace hullwalk::farm {
namespace {

SubjectSpec briefly(const std::string& planner) {
  return {.planner = planner, .limits = {.timeout = Seconds(2), .outlives_stop = true}};
}

void list_float_failures(const Scene& scene, std::set<Known>& known) {
  for (const PlannerInfo& planner : planners()) {
    if (planner.traits.floats.empty() || !missing_trait(planner.traits, scene).empty()) continue;
    for (const Failure& failure :
         briefly(planner.name).open().check(scene, Scrutiny::thorough).failures) {
      if (!may_be_known(planner.name, failure.invariant)) continue;
      known.insert({planner.name, failure.invariant, planner.traits.floats});
    }
  }
}

std::vector<Answer> answers_of(const std::string& planner, const Scene& scene) {
  const Referee referee = briefly(planner).open();
  return referee.applies(scene) ? referee.subject().answers_to(scene) : std::vector<Answer>{};
}

}  // namespace

CaseFile make_case(const Evidence& evidence) {
  const Exhibit& exhibit = evidence.exhibit;
  CaseFile file{
      .origin = Origin{evidence.subject, exhibit.failure, cause_of(evidence), kSignatureVersion,
                       evidence.is_flaky ? Origin::State::flaky : Origin::State::open,
                       evidence.sanitized},
      .raw_input = evidence.raw_input,
      .body = to_text(exhibit.scene),
      .content = {{exhibit.scene}, {}}};
  file.origin->cells = evidence.cells;
  std::set<std::string> invariants = evidence.invariants;
  invariants.insert(exhibit.failure.invariant);
  for (const std::string& invariant : invariants) {
    if (may_be_known(evidence.subject, invariant)) {
      file.known.insert({evidence.subject, invariant, evidence.floats});
    }
  }
  list_float_failures(exhibit.scene, file.known);
  return file;
}

Details details_of(const Evidence& evidence) {
  const bool has_answer = evidence.answer && !evidence.answer->is_breakdown();
  return {evidence.arguments, has_answer ? format_answer(*evidence.answer) : "",
          evidence.exhibit.failure.log, evidence.original};
}

Panel finding_panel(const Store& store, const std::string& signature, const CaseFile& file) {
  const Scene& scene = file.content.scenes.front();
  if (!file.origin) {
    const std::string planner(kDefaultPlanner);
    return scene_panels(planner, scene, answers_of(planner, scene), {}).back();
  }
  const Origin& origin = *file.origin;
  std::optional<Answer> answer;
  if (TextLines lines("answer", store.details(signature).answer); lines.advance()) {
    answer.emplace();
    while (!read_answer_line(lines.line(), *answer) && lines.advance()) {
    }
  } else if (find_planner(origin.subject) != nullptr && !origin.failure.is_breakdown()) {
    std::vector<Answer> answers = answers_of(origin.subject, scene);
    if (origin.failure.query < answers.size()) answer = std::move(answers[origin.failure.query]);
  }
  return failure_panel(origin.subject, scene, origin.failure, answer);
}

std::filesystem::path save_picture(const Store& store, const std::string& signature) {
  const CaseFile file = CaseFile::load(store.case_path(signature));
  std::filesystem::path picture = store.home().pictures() / (signature + ".svg");
  write_atomically(picture, to_svg({finding_panel(store, signature, file)}));
  return picture;
}

std::string reproduction_command(const Store& store, const std::string& signature,
                                 const CaseFile& file) {
  const std::string program = shell_quoted(sibling_program("hullwalk").string());
  if (file.raw_input) {
    const std::string target = store.details(signature).arguments;
    return fmt::format("{} replay {} --home {}{}", program, shell_quoted(signature),
                       shell_quoted(store.home().root.string()),
                       target.empty() ? "" : " " + target);
  }
  std::string command = program + " run " + shell_quoted(store.case_path(signature).string());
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
  }
  return command + " " + subject + (origin.failure.needs_variants ? " --thorough" : "");
}

}  // namespace hullwalk::farm
