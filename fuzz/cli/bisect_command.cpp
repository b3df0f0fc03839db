#include <fmt/core.h>

#include "bisect/bisect.hpp"
#include "cli/json.hpp"
#include "cli/options.hpp"
#include "cli/terminal.hpp"
#include "scene/words.hpp"

namespace hullwalk::farm {
namespace {

std::optional<Threshold> threshold_of(std::string text, const std::string& option) {
  if (text.empty()) return std::nullopt;
  const bool is_relative = text.ends_with('%');
  if (is_relative) text.pop_back();
  Words words(text);
  const double value = words.figure(option).value;
  words.expect_end();
  if (words.failed()) throw InputError(words.problem() + "; give a mean, such as 41.5, or +2%");
  return Threshold{value, is_relative};
}

/// Adds the scenes that a name stands for. Returns its signature if it is a case of the suite.
std::string add_scenes(const Store& store, const std::string& name, Question& question) {
  std::vector<std::filesystem::path> files{name};
  if (std::filesystem::is_directory(name)) {
    files = files_under(name, ".scene");
    if (files.empty()) throw InputError(name + ": there are no .scene files in it");
  } else if (!std::filesystem::exists(name)) {
    files = {store.find(name).file};
  }
  for (const std::filesystem::path& file : files) {
    CaseFile parsed = lower_case(file.extension().string()) == ".scen"
                          ? CaseFile{.content = load_scenes(file)}
                          : CaseFile::load(file);
    if (parsed.raw_input && files.size() == 1)
      throw InputError(file.string() + ": this case is a libFuzzer input, and no scene");
    question.origin = question.scenes.empty() ? parsed.origin : std::nullopt;
    for (Scene& scene : parsed.content.scenes) question.scenes.push_back(std::move(scene));
  }
  for (const Finding& finding : store.cases()) {
    std::error_code gone;
    if (files.size() == 1 && std::filesystem::equivalent(finding.file, files.front(), gone))
      return finding.signature;
  }
  return "";
}

std::string required_end(const std::string& given, const std::string& of_case,
                         const std::string& option) {
  if (given.empty() && of_case.empty()) throw InputError("bisect needs " + option + "; see --help");
  return given.empty() ? of_case : given;
}

Bisection bisect_as_asked(const Inquiry& inquiry, const BisectOptions& options,
                          BisectionRecord& record) {
  const Matrix& matrix = inquiry.builder.matrix();
  const Origin origin = inquiry.question.origin.value_or(Origin{});
  if (options.kind != "commits") {
    if (!options.cell.empty()) throw InputError("--cell is for `bisect commits` alone");
    const Cell& good = matrix.cell(required_end(options.good, origin.cells.good, "--good CELL"));
    const Cell& bad = matrix.cell(required_end(options.bad, origin.cells.bad, "--bad CELL"));
    record.good = good.name;
    record.bad = bad.name;
    return (options.kind == "flags" ? bisect_flags : bisect_files)(inquiry, good, bad);
  }
  record.good = required_end(options.good, "", "--good REV");
  record.bad = required_end(options.bad, "", "--bad REV");
  const std::string& cell = options.cell.empty() ? origin.cells.bad : options.cell;
  std::optional<Cell> peer;
  if (origin.failure.invariant == invariant::kSameAnswer) peer = matrix.cell(origin.cells.good);
  return bisect_commits(inquiry, record.good, record.bad,
                        cell.empty() ? matrix.cells.front() : matrix.cell(cell), peer);
}

Json json_of_bisection(const Bisection& bisection) {
  Json culprits = Json::array();
  for (const std::vector<Culprit>& set : bisection.culprits) {
    culprits.push_back(Json::array());
    for (const Culprit& one : set)
      culprits.back().push_back({{"name", one.name}, {"text", one.text}});
  }
  Json steps = Json::array();
  for (const Step& step : bisection.steps) {
    steps.push_back({{"tried", step.tried},
                     {"verdict", name_of(step.ruling.standing)},
                     {"note", step.ruling.note}});
  }
  return {{"subject", bisection.subject},
          {"symptom", bisection.symptom},
          {"suspects", bisection.suspects},
          {"culprits", culprits},
          {"exact", bisection.is_exact && !bisection.culprits.empty()},
          {"conclusion", bisection.conclusion},
          {"steps", steps}};
}

void show_step(const Step& step) {
  warn(fmt::format("{:<14} {}{}", name_of(step.ruling.standing), step.tried,
                   step.ruling.note.empty() ? "" : "  (" + step.ruling.note + ")"));
}

}  // namespace

int bisect_command(const CommonOptions& common, const BisectOptions& options) {
  const Matrix matrix = common.matrix();
  Store store(common.home());
  Question question{.subject = options.subject,
                    .max_length = threshold_of(options.max_length, "--max-length"),
                    .max_work = threshold_of(options.max_work, "--max-work"),
                    .wants_same_answers = options.answers};
  std::string signature;
  for (const std::string& name : options.cases) signature = add_scenes(store, name, question);
  if (options.cases.size() > 1) signature.clear();

  const Builder builder(matrix, store.home(), common.limits());
  BisectionRecord record{milliseconds_now(), options.kind};
  warn("Checking both ends");
  const Bisection bisection =
      bisect_as_asked({builder, question, common.job_count(), show_step}, options, record);
  record.conclusion = bisection.conclusion;
  if (!signature.empty() && !bisection.culprits.empty()) store.save_bisection(signature, record);

  if (common.json) {
    Json json{
        {"kind", options.kind}, {"case", signature}, {"good", record.good}, {"bad", record.bad}};
    json.update(json_of_bisection(bisection));
    print_json(json);
  } else {
    if (!bisection.symptom.empty())
      say(fmt::format("{} at {}, and not at {}.", bisection.symptom, record.bad, record.good));
    say(bisection.conclusion);
  }
  return bisection.culprits.empty() ? kExitBadInput : kExitNothingNew;
}

}  // namespace hullwalk::farm
