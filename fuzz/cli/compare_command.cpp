#include <fmt/format.h>
#include <fmt/ranges.h>
#include <list>
#include <random>
#include "bisect/builder.hpp"
#include "bisect/revision_build.hpp"
#include "bisect/worktree.hpp"
#include "campaign/comparison_run.hpp"
#include "campaign/reporting.hpp"
#include "cli/command_line.hpp"
#include "cli/comparison_summary.hpp"
#include "cli/json.hpp"
#include "cli/terminal.hpp"
#include "scene/words.hpp"

namespace hullwalk::farm {
namespace {

struct CompareOptions : RunSizeOptions {
  std::string base;
  std::string head;
  std::string subject;
  std::string cell;
  std::vector<std::string> thresholds;

  std::vector<std::string> drivers;
};

/// Each is PERCENT, NAME=PERCENT or NAME=off.
Readings thresholds_from(const std::vector<std::string>& given, Readings thresholds) {
  for (const std::string& text : given) {
    const std::size_t equals = text.find('=');
    std::string value = lower_case(text.substr(equals + 1));
    if (value.ends_with('%')) value.pop_back();
    Words words(value);
    const std::optional<double> percent =
        value == "off" ? std::nullopt : std::optional(words.figure("a threshold").value);
    if (percent) words.expect_end();
    if (words.failed())
      throw InputError("--threshold: " + words.problem() +
                       "; give a percentage, as in 2 or cost=0.5");
    const std::optional<Metric> named = metric_named(lower_case(text.substr(0, equals)));
    std::vector<std::string_view> names;
    for (const MetricInfo& info : kMetrics) {
      names.push_back(info.name);
      if (equals == std::string::npos ? info.default_threshold.has_value() : named == info.metric)
        thresholds[info.metric] = percent;
    }
    if (equals != std::string::npos && !named)
      throw InputError(fmt::format("--threshold: there is no measure {}; there are {}",
                                   in_quotes(text.substr(0, equals)), fmt::join(names, ", ")));
  }
  return thresholds;
}

/// Turns the words of `--base` and `--head` into subjects, and keeps the sources that they may
/// need.
class SideFinder {
 public:
  SideFinder(const CommonOptions& common, const CompareOptions& options)
      : common_(common), options_(options) {}

  SubjectSpec find(const std::string& words) {
    if (words.empty()) throw InputError("--base and --head cannot be empty");
    const std::vector<SubjectSpec> of_project = common_.project().value_or(Project{}).subjects;
    const bool is_named = find_builtin(words) != nullptr ||
                          std::any_of(of_project.begin(), of_project.end(),
                                      [&](const SubjectSpec& spec) { return spec.name == words; });
    if (!is_named && words.find(' ') == std::string::npos) {
      const Matrix matrix = common_.matrix();
      if (is_revision(matrix.recipe.source, words))
        return built_at(matrix, words).with_traits(common_.more_traits());
    }
    if (!is_any_a_revision() && (!options_.subject.empty() || !options_.cell.empty()))
      throw InputError("--subject and --cell are for git revisions, and " + in_quotes(words) +
                       " is none");
    Lineup lineup;
    common_.add_to(lineup, is_named ? "subject" : "command", words);
    return lineup.subjects.front().with_traits(common_.more_traits());
  }

 private:
  bool is_any_a_revision() const { return !builds_.empty(); }
  SubjectSpec built_at(const Matrix& matrix, const std::string& revision) {
    warn("Building " + revision);
    const Build& build = builds_
                             .emplace_back(Builder(matrix, common_.home(), common_.limits()),
                                           revision, options_.cell, common_.job_count())
                             .build();
    if (options_.subject.empty() && build.subjects.size() == 1)
      return build.subjects.begin()->second;
    const auto chosen = build.subjects.find(options_.subject.empty() ? "auto" : options_.subject);
    if (chosen != build.subjects.end()) return chosen->second;
    throw InputError(fmt::format("--subject must name one of the matrix's subjects: {}",
                                 fmt::join(matrix.recipe.planners, ", ")));
  }

  const CommonOptions& common_;
  const CompareOptions& options_;
  std::list<RevisionBuild> builds_;
};

Json json_of_rows(const std::vector<Scoreboard::Row>& rows) {
  Json json = Json::array();
  for (const Scoreboard::Row& row : rows) {
    const std::optional<PairedSample::Change> change = row.sample.change();
    json.push_back({{"kind", row.kind},
                    {"measure", info_of(row.metric).name},
                    {"scenes", row.sample.scenes()},
                    {"base", row.sample.base_mean()},
                    {"head", row.sample.head_mean()},
                    {"change", change ? Json(change->percent) : Json()},
                    {"interval", change ? Json::array({change->low, change->high}) : Json()},
                    {"threshold", json_of(row.threshold)},
                    {"standing", name_of(row.standing)}});
  }
  return json;
}

int compare_command(const CommonOptions& common, const CompareOptions& options) {
  const Readings thresholds =
      thresholds_from(options.thresholds, common.project().value_or(Project{}).thresholds);
  Store store(common.home());
  SideFinder sides(common, options);
  ProgressLine line;
  const ComparisonPlan plan{sides.find(options.base),
                            sides.find(options.head),
                            common.maps(),
                            options.drivers,
                            thresholds,
                            Seconds(options.time),
                            options.paths,
                            options.seed.value_or(std::random_device()()),
                            common.job_count(),
                            [&](const std::string& text) { line.show(text); }};
  const ComparisonResult result = run_comparison(store, plan);
  line.clear();
  const Scoreboard& scoreboard = result.scoreboard;
  const std::string shortfall = shortfall_of(scoreboard, options.min_paths);
  if (!result.findings.empty()) write_report(store);
  if (common.json) {
    print_json({{"base", options.base},
                {"head", options.head},
                {"seed", std::to_string(plan.seed)},
                {"scenes", scoreboard.scenes()},
                {"paths", scoreboard.answers()},
                {"worse", result.is_head_worse()},
                {"interrupted", result.was_interrupted},
                {"shortfalls", shortfall.empty() ? Json::array() : Json::array({shortfall})},
                {"measures", json_of_rows(scoreboard.rows())},
                {"findings", json_of(result.findings)}});
  } else {
    print_comparison(result, plan.seed, shortfall);
  }
  if (!shortfall.empty()) warn("The comparison shows too little: " + shortfall);
  return exit_code(result.is_head_worse(), !shortfall.empty());
}

}  // namespace

void add_compare_command(CommandLine& line) {
  const auto [sub, options] =
      line.add("compare", "Tell whether one pathfinder is worse than another",
               "Exit 1 if head is worse beyond chance and a threshold.\n\nExamples:\n"
               "  hullwalk compare --base ./old-pathfinder --head ./new-pathfinder\n"
               "  hullwalk compare --base v1.0 --head HEAD --subject crowd --threshold cpu=20",
               compare_command);
  sub->add_option("--base", options.base, "A subject's name, a git revision or a shell command")
      ->type_name("WORDS")
      ->required();
  sub->add_option("--head", options.head, "The same, for the one that is judged")
      ->type_name("WORDS")
      ->required();
  add_repeatable(sub, "--threshold", options.thresholds, "[MEASURE=]PERCENT",
                 "How much worse head may be; `off` for any amount");
  add_run_size_options(sub, options);
  line.add_maps(sub);
  add_repeatable(sub, "--driver", options.drivers, "NAME", "Only the scenes of this driver");
  sub->add_option("--subject", options.subject, "Which planner of a revision (default: auto)")
      ->type_name("PLANNER");
  sub->add_option("--cell", options.cell, "Where revisions are built (default: the first)")
      ->type_name("NAME");
  line.add_traits(sub);
  line.add_no_build(sub);
  line.add_build_options(sub);
}

}  // namespace hullwalk::farm
