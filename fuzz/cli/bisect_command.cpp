#include <fmt/format.h>

#include "bisect/bisect.hpp"
#include "bisect/case_bisection.hpp"
#include "cli/command_line.hpp"
#include "cli/json.hpp"
#include "cli/terminal.hpp"
#include "scene/words.hpp"

namespace hullwalk::farm {
namespace {

struct BisectOptions {
  std::string kind;
  std::vector<std::string> cases;
  std::string good;
  std::string bad;
  std::string cell;
  std::string subject;
  std::string max_length;
  std::string max_work;
  bool answers = false;
};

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
std::string add_scenes(const Store& store, const Matrix& matrix, const std::string& name,
                       Criterion& criterion) {
  std::vector<std::filesystem::path> files{name};
  if (std::filesystem::is_directory(name)) {
    files = files_under(name, ".scene");
    if (files.empty()) throw InputError(name + ": there are no .scene files in it");
  } else if (!std::filesystem::exists(name)) {
    files = {store.find(name).file};
  }
  for (const std::filesystem::path& file : files) {
    const CaseFile parsed = lower_case(file.extension().string()) == ".scen"
                                ? CaseFile{.content = load_scenes(file)}
                                : CaseFile::load(file);
    const bool has_scenes = !parsed.raw_input && parsed.origin.value_or(Origin{}).trace.empty();
    if (has_scenes || files.size() == 1) add_case(criterion, parsed, file, matrix);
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

Bisection bisect_as_asked(const BisectContext& context, const BisectOptions& options,
                          const std::optional<CommitRange>& on_record, BisectionRecord& record) {
  const Matrix& matrix = context.builder.matrix();
  const Origin origin = context.criterion.origin.value_or(Origin{});
  if (options.kind != "commits") {
    if (!options.cell.empty()) throw InputError("--cell is for `bisect commits` alone");
    const Cell& good = matrix.cell(required_end(options.good, origin.cells.good, "--good CELL"));
    const Cell& bad = matrix.cell(required_end(options.bad, origin.cells.bad, "--bad CELL"));
    record.good = good.name;
    record.bad = bad.name;
    return (options.kind == "flags" ? bisect_flags : bisect_files)(context, good, bad);
  }
  const CommitRange usual = on_record.value_or(CommitRange{});
  record.good = required_end(options.good, usual.good, "--good REV");
  record.bad = required_end(options.bad, usual.bad, "--bad REV");
  return bisect_case_commits(
      context, {record.good, record.bad, usual.may_grow && options.good.empty()}, options.cell);
}

int bisect_command(const CommonOptions& common, const BisectOptions& options) {
  const Matrix matrix = common.matrix();
  Store store(common.home());
  Criterion criterion{.subject = options.subject,
                      .max_length = threshold_of(options.max_length, "--max-length"),
                      .max_work = threshold_of(options.max_work, "--max-work"),
                      .wants_same_answers = options.answers};
  std::string signature;
  for (const std::string& name : options.cases)
    signature = add_scenes(store, matrix, name, criterion);
  if (options.cases.size() > 1) signature.clear();

  const Builder builder(matrix, store.home(), common.limits());
  BisectionRecord record{milliseconds_now(), options.kind};
  warn("Checking both ends");
  const std::optional<CommitRange> on_record =
      signature.empty() ? std::nullopt : range_of_last_change(store, store.find(signature));
  const Bisection bisection = bisect_as_asked({builder, criterion, common.job_count(), show_step},
                                              options, on_record, record);
  record.conclusion = bisection.conclusion;
  if (!signature.empty() && !bisection.culprits.empty()) store.save_bisection(signature, record);

  if (common.json) {
    Json json{
        {"kind", options.kind}, {"case", signature}, {"good", record.good}, {"bad", record.bad}};
    json.update(json_of(bisection));
    print_json(json);
  } else {
    if (!bisection.symptom.empty())
      say(fmt::format("{} at {}, and not at {}.", bisection.symptom, record.bad, record.good));
    say(bisection.conclusion);
  }
  return bisection.culprits.empty() ? kExitBadInput : kExitNothingNew;
}

}  // namespace

void add_bisect_command(CommandLine& line) {
  const auto [sub, options] =
      line.add("bisect", "Name the flag, the file or the commit behind a failure",
               "Examples:\n  hullwalk bisect flags CASE --good gcc-O0-x87 --bad gcc-O2\n"
               "  hullwalk bisect files CASE --good gcc-O0-x87 --bad gcc-O2\n"
               "  hullwalk bisect commits CASE --good v1.0 --bad HEAD\n"
               "  hullwalk bisect commits CASE --bad v1.0 --good HEAD    finds the fix\n"
               "  hullwalk bisect commits scenes/ --good v1.0 --bad HEAD --max-length +2%",
               bisect_command);
  sub->add_option("WHAT", options.kind, "flags, files or commits")
      ->type_name("")
      ->required()
      ->check(CLI::IsMember({"flags", "files", "commits"}).description(""));
  sub->add_option("CASE", options.cases, "Cases of the suite, scene files or folders of them")
      ->type_name("")
      ->required();
  sub->add_option("--good", options.good,
                  "A cell or a revision that passes (default: from the case's history)")
      ->type_name("END");
  sub->add_option("--bad", options.bad, "One that fails")->type_name("END");
  sub->add_option("--cell", options.cell,
                  "Where commits are built (default: the case's, or the first)")
      ->type_name("NAME");
  sub->add_option("--subject", options.subject,
                  "The planner (default: the case's, or any that turns)")
      ->type_name("PLANNER");
  sub->add_option("--max-length", options.max_length,
                  "Bad is a longer mean path: cells, or +N% over good")
      ->type_name("LIMIT");
  sub->add_option("--max-work", options.max_work,
                  "Bad is more mean work: a count, or +N% over good")
      ->type_name("LIMIT");
  sub->add_flag("--answers", options.answers, "Bad is any answer that differs from the good end's");
  line.add_build_options(sub);
}

}  // namespace hullwalk::farm
