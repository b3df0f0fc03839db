#include "campaign/cases.hpp"

#include <fmt/format.h>

#include "campaign/right_answer.hpp"
#include "report/picture.hpp"
#include "scene/scene_text.hpp"
#include "scene/trait_words.hpp"
#include "subjects/builtin.hpp"
#include "subjects/process/subject_spec.hpp"
#include "triage/crashes/severity.hpp"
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

/// None unless one of our subjects fails here as the case says. Another build's answer may be
/// right.
std::optional<Answer> fresh_failing_answer(const Origin& origin, const Scene& scene) {
  if (find_builtin(origin.subject) == nullptr || origin.failure.is_breakdown()) return std::nullopt;
  try {
    const Checker checker(builtin_spec(origin.subject, false, briefly("").limits).start());
    std::vector<Answer> answers;
    const auto keep = [&](const Answer& answer) { answers.push_back(answer); };
    if (checker.applies(scene) &&
        checker.check(scene, depth_for(origin.failure), keep).find_same_kind(origin.failure) !=
            nullptr &&
        origin.failure.query < answers.size())
      return answers[origin.failure.query];
  } catch (const InputError&) {
    // This build lacks that peer.
  }
  return std::nullopt;
}

Traits traits_of(const Origin& origin) {
  const BuiltinSubject* planner = find_planner(origin.subject);
  if (origin.traits.empty() && planner != nullptr) return planner->traits;
  // A case of an earlier release names them only if the subject has other movement rules.
  return read_traits(origin.traits.empty() ? "anywhere nearest" : origin.traits).traits;
}

std::string answer_text(const Reproducer& reproducer) {
  const bool has_answer = reproducer.answer && !reproducer.answer->is_breakdown();
  const std::string text = has_answer ? format_answer(*reproducer.answer) : "";
  return reproducer.base_answer ? text + format_answer(*reproducer.base_answer) : text;
}

/// The words that choose the subject of a case; empty if nothing tells how to start it.
std::string subject_words(const Store& store, const Finding& finding, const Origin& origin) {
  if (std::string stored = store.details(finding.signature).arguments; !stored.empty())
    return stored;
  if (find_builtin(origin.subject) != nullptr)
    return SubjectSpec{.planner = origin.subject, .sanitized = origin.sanitized}.arguments();
  if (!std::filesystem::exists(store.home().project_file())) return {};
  return "--subject " + shell_quoted(origin.subject) +
         (origin.added_traits.empty() ? "" : " --traits " + shell_quoted(origin.added_traits));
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
  // The trails of a large crowd stay in the database.
  constexpr std::size_t kLongestAnswerInGit = 8000;
  if (std::string answer = answer_text(reproducer); answer.size() <= kLongestAnswerInGit)
    file.origin->answer = std::move(answer);
  file.origin->severity = severity_of(failing.failure);
  file.origin->trace = reproducer.trace;
  // What a float planner of ours gets wrong is expected, and asks for nobody's time.
  file.follow_up.is_unacknowledged =
      !is_expected_failure(reproducer.subject, failing.failure.invariant);
  if (find_planner(reproducer.subject) == nullptr && failing.scene.query_count() > 0)
    file.origin->traits = to_text(reproducer.traits);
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
  return {reproducer.arguments, answer_text(reproducer), reproducer.failing.failure.log,
          reproducer.original};
}

Panel finding_panel(const Store& store, const std::string& signature, const CaseFile& file) {
  const Scene& scene = file.content.scenes.front();
  if (!file.origin) {
    const std::string& planner = planner_for({})->name;
    return scene_panels(planner, scene, answers_of(planner, scene), {}).back();
  }
  const Origin& origin = *file.origin;
  const std::vector<Answer> on_record =
      answers_in(origin.answer.empty() ? store.details(signature).answer : origin.answer);
  Panel panel =
      failure_panel(origin.subject, scene, origin.failure,
                    on_record.empty() ? fresh_failing_answer(origin, scene) : on_record.front());
  panel.traits = traits_of(origin);
  panel.right = right_answer_to(file, panel.traits);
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

std::string command_in(const Home& home, const std::string& words) {
  return fmt::format("{} {} --home {}", shell_quoted(sibling_program("hullwalk").string()), words,
                     shell_quoted(home.root.string()));
}

std::string reproduction_command(const Store& store, const Finding& finding, const CaseFile& file) {
  const auto hullwalk = [&](const std::string& words) { return command_in(store.home(), words); };
  const std::string name = shell_quoted(finding.signature);
  const std::string scene = shell_quoted(store.case_path(finding.signature).string());
  if (finding.lacks_input) return hullwalk("show " + name);
  if (file.raw_input || (file.origin && file.origin->limit)) {
    const std::string target = store.details(finding.signature).arguments;
    return hullwalk("replay " + name + (target.empty() ? "" : " " + target));
  }
  if (!finding.replay.arguments.empty())
    return hullwalk("run " + scene + " --thorough " + finding.replay.arguments);
  if (!file.origin) return hullwalk("run " + scene);
  const Origin& origin = *file.origin;
  if (!origin.cells.bad.empty())
    return hullwalk(fmt::format("matrix --only {} --cell {} --cell {}", scene,
                                shell_quoted(origin.cells.good), shell_quoted(origin.cells.bad)));
  std::string subject = subject_words(store, finding, origin);
  if (subject.empty()) {
    subject = "--command " + shell_quoted("COMMAND THAT STARTS " + origin.subject);
    if (!origin.added_traits.empty()) subject += " --traits " + shell_quoted(origin.added_traits);
  }
  return hullwalk("run " + scene + " " + subject +
                  (origin.failure.needs_variants ? " --thorough" : ""));
}

}  // namespace hullwalk::farm
