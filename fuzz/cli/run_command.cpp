#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

#include "campaign/check_ledger.hpp"
#include "cli/command_line.hpp"
#include "cli/json.hpp"
#include "cli/terminal.hpp"
#include "report/picture.hpp"
#include "rules/grid/lattice.hpp"
#include "subjects/builtin.hpp"

namespace hullwalk::farm {
namespace {

struct RunOptions {
  std::string file;
  std::string svg;
  bool thorough = false;
};

// Beyond this many queries only failures are printed, and hulls are not kept for the picture.
constexpr std::size_t kFewQueries = 60;

/// One subject on one scene.
struct SceneRun {
  std::string subject;
  const Scene* scene;
  /// The lines of the scene's queries.
  std::span<const std::size_t> lines;
  std::string missing_trait{};
  Traits traits{};
  std::vector<Answer> answers{};
  std::vector<Failure> failures{};
};

/// Lengths over the optimum that the scene gives.
struct Excess {
  std::size_t paths = 0;
  double sum = 0;
  double worst = 0;
  /// Among the paths that are also more than two cells too long.
  double worst_by_two_cells = 1;

  void add(const PathQuery& query, const Answer& answer) {
    const std::optional<Figure>& best = query.expected.shortest;
    if (!best || best->value <= 0 || !answer.has_status(PathStatus::reached)) return;
    ++paths;
    sum += answer.length() / best->value;
    worst = std::max(worst, answer.length() / best->value);
    if (answer.length() > best->value + 2)
      worst_by_two_cells = std::max(worst_by_two_cells, answer.length() / best->value);
  }
  double mean() const { return sum / static_cast<double>(paths); }
};

void drop_details(Answer& answer) {
  answer.hulls = std::vector<Polyline>();
  if (auto* ticked = std::get_if<TickReply>(&answer.reply))
    ticked->reports = std::vector<UnitReport>();
}

std::vector<SceneRun> play_all(const std::vector<SubjectSpec>& specs, const SceneFile& file,
                               CheckDepth depth, CheckLedger& ledger) {
  greet_subjects(specs);
  ProgressLine progress;
  std::vector<SceneRun> runs;
  for (const SubjectSpec& spec : specs) {
    const Checker checker(spec.start_strictly());
    ledger.open(checker.subject().name(), checker.subject().traits());
    std::span<const std::size_t> lines = file.query_lines;
    for (const Scene& scene : file.scenes) {
      SceneRun run{checker.subject().name(), &scene, lines.first(scene.query_count()),
                   missing_trait(checker.subject().traits(), scene), checker.subject().traits()};
      lines = lines.subspan(run.lines.size());
      const auto keep = [&](const Answer& answer) {
        run.answers.push_back(answer);
        if (run.lines.size() > kFewQueries) drop_details(run.answers.back());
        progress.show(fmt::format("{}: {} of {}", run.subject, run.answers.size(),
                                  counted(run.lines.size(), "path")));
      };
      if (run.missing_trait.empty()) {
        Verdict verdict = checker.check(scene, depth, keep);
        ledger.add(run.subject, verdict.counts);
        run.failures = std::move(verdict.failures);
      }
      runs.push_back(std::move(run));
    }
  }
  return runs;
}

Json json_of_answer(const SceneRun& run, std::size_t index) {
  const Answer& answer = run.answers[index];
  Json points = Json::array();
  for (const Vec point : answer.points()) points.push_back({in_cells(point.x), in_cells(point.y)});
  Json json{{"subject", run.subject},
            {"line", run.lines[index]},
            {"status", answer.keyword()},
            {"length", length_under(run.traits, answer.points())},
            {"points", std::move(points)}};
  if (const auto* path = answer.as<PathReply>()) {
    for (const Vec point : path->transport)
      json["transport"].push_back({in_cells(point.x), in_cells(point.y)});
  }
  if (const auto* ticked = answer.as<TickReply>())
    json.update({{"ticks", ticked->ticks}, {"hash", fmt::format("{:016x}", ticked->hash)}});
  if (answer.work) json["work"] = *answer.work;
  return json;
}

void print_as_json(const std::vector<SceneRun>& runs, const Excess& excess,
                   const CheckLedger& ledger) {
  Json answers = Json::array();
  Json problems = Json::array();
  Json skipped = Json::array();
  for (const SceneRun& run : runs) {
    for (std::size_t i = 0; i < run.answers.size(); ++i) answers.push_back(json_of_answer(run, i));
    for (const Failure& failure : run.failures) {
      Json& problem = problems.emplace_back(json_of(failure));
      problem["subject"] = run.subject;
      problem["line"] = run.lines[failure.query];
    }
    if (!run.missing_trait.empty()) {
      skipped.push_back({{"subject", run.subject}, {"missing_trait", run.missing_trait}});
    }
  }
  Json json{{"paths", answers.size()}, {"failures", problems.size()}};
  if (excess.paths > 0)
    json["over_shortest"] = {{"mean", excess.mean()},
                             {"worst", excess.worst},
                             {"worst_by_two_cells", excess.worst_by_two_cells}};
  json["problems"] = std::move(problems);
  json["skipped"] = std::move(skipped);
  json["checks"] = json_of(summarize(ledger.tallies()));
  json["answers"] = std::move(answers);
  print_json(json);
}

void print_run(const std::string& file, const SceneRun& run) {
  const std::vector<const Statement*> queries = run.scene->queries();
  const auto place = [&](std::size_t i) {
    return fmt::format("{}:{}: {}", file, run.lines[i], run.subject);
  };
  for (std::size_t i = 0; i < run.answers.size() && queries.size() <= kFewQueries; ++i) {
    const Answer& answer = run.answers[i];
    std::string line = fmt::format("{}: {}", place(i), answer.keyword());
    if (const auto* ticked = answer.as<TickReply>())
      line += fmt::format(" {}, hash {:016x}", ticked->ticks, ticked->hash);
    if (!answer.points().empty()) {
      line += fmt::format(", length {:.4f}, {}", length_under(run.traits, answer.points()),
                          counted(answer.points().size(), "point"));
      const auto* path = as<PathQuery>(*queries[i]);
      if (path != nullptr && !answer.has_status(PathStatus::reached)) {
        line += fmt::format(", gap {:.4f}",
                            distance_in_cells(answer.points().back(),
                                              path->goal_box().closest_to(answer.points().back())));
      }
    }
    say(line);
  }
  for (const Failure& failure : run.failures) {
    say(fmt::format("{} fails {}: {}", place(failure.query), failure.invariant, failure.message));
    if (!failure.log.empty()) say(failure.log);
  }
}

void draw(const std::vector<SceneRun>& runs, const std::string& file) {
  std::vector<Panel> panels;
  for (const SceneRun& run : runs) {
    for (Panel& panel :
         scene_panels(run.subject, *run.scene, run.answers, run.failures, run.traits)) {
      panels.push_back(std::move(panel));
    }
  }
  write_atomically(file, to_svg(panels));
}

int run_command(const CommonOptions& common, const RunOptions& options) {
  common.exit_on_interrupt();
  if (is_map_file(options.file)) {
    const std::string map =
        shell_quoted(std::filesystem::absolute(options.file).string()) + home_option(common.home());
    throw InputError(
        fmt::format("{0} is a map, which has no paths to answer. `hullwalk farm --map {1}` lets "
                    "bots play on it, and `hullwalk match --map {1}` a crowd",
                    options.file, map));
  }
  const SceneFile file = load_scenes(options.file);
  std::vector<SubjectSpec> specs = common.subjects();
  if (common.takes_every_planner()) {
    const BuiltinSubject* planner = planner_for(file.scenes);
    if (planner == nullptr)
      throw InputError(options.file +
                       ": no one planner takes all of it; choose some with --subject");
    std::erase_if(specs, [&](const SubjectSpec& spec) { return spec.planner != planner->name; });
  }
  CheckLedger ledger;
  const std::vector<SceneRun> runs =
      play_all(specs, file, options.thorough ? CheckDepth::thorough : CheckDepth::direct, ledger);

  std::size_t paths = 0;
  std::size_t failures = 0;
  Excess excess;
  for (const SceneRun& run : runs) {
    paths += run.answers.size();
    failures += run.failures.size();
    const std::vector<const Statement*> queries = run.scene->queries();
    for (std::size_t i = 0; i < run.answers.size(); ++i) {
      if (const auto* path = as<PathQuery>(*queries[i])) excess.add(*path, run.answers[i]);
    }
    if (!common.json) print_run(options.file, run);
    if (!run.missing_trait.empty()) {
      warn(fmt::format("{}: skipped for {}, which lacks the trait {}", options.file, run.subject,
                       run.missing_trait));
    } else if (run.answers.size() < queries.size()) {
      warn(fmt::format("{}: {} after the breakdown went unasked", options.file,
                       counted(queries.size() - run.answers.size(), "path")));
    }
  }
  if (!options.svg.empty()) draw(runs, options.svg);
  if (common.json) {
    print_as_json(runs, excess, ledger);
  } else {
    say(counted(paths, "path") + ", " + counted(failures, "failure") +
        (excess.paths == 0 ? ""
                           : fmt::format("; length over the shortest: mean {:.4f}, worst {:.4f}, "
                                         "worst by 2 cells or more {:.4f}",
                                         excess.mean(), excess.worst, excess.worst_by_two_cells)));
  }
  if (paths == 0) warn(options.file + ": nothing was checked, since no subject got a query of it");
  return exit_code(failures > 0, paths == 0);
}

}  // namespace

void add_run_command(CommandLine& line) {
  const auto [sub, options] = line.add("run", "Answer and check the paths of one file",
                                       "Exits 1 on any failure, known or not.\n\nExample:\n"
                                       "  hullwalk run bug.scene --subject legacy --svg bug.svg",
                                       run_command);
  sub->add_option("FILE", options.file, "A .scene, or a Moving AI .scen")
      ->type_name("")
      ->required();
  sub->add_option("--svg", options.svg, "Draw the answers")->type_name("OUT");
  sub->add_flag("--thorough", options.thorough,
                "Also try the scene mirrored, shifted, split and so on");
  line.add_subject_options(sub, planner_for({})->name);
}

}  // namespace hullwalk::farm
