#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "bisect/case_bisection.hpp"
#include "campaign/canary.hpp"
#include "campaign/suite_snapshot.hpp"
#include "cli/command_line.hpp"
#include "cli/steps.hpp"
#include "cli/terminal.hpp"
#include "triage/policy.hpp"

namespace hullwalk::farm {
namespace {

constexpr std::array<std::string_view, 9> kOptionalSteps{"replay",  "canary",    "campaign",
                                                         "pruning", "triage",    "coverage",
                                                         "matrix",  "bisection", "notification"};

struct NightlyOptions {
  std::optional<double> time;
  std::optional<double> bisect_time;
  std::string cells = "installed";
  std::string shard;
  std::vector<std::string> skip;
  /// Its unknown options are the campaign's.
  const CLI::App* parsed = nullptr;
};

bool is_a_planner(const SubjectSpec& spec) { return !spec.planner.empty(); }

int run_canaries(const Lineup& lineup) {
  std::vector<CanaryTrial> trials;
  if (std::any_of(lineup.subjects.begin(), lineup.subjects.end(), is_a_planner))
    trials = try_our_canary();
  for (const SubjectSpec& spec : lineup.subjects) {
    for (CanaryTrial& trial : is_a_planner(spec) ? std::vector<CanaryTrial>() : try_spoiling(spec))
      trials.push_back(std::move(trial));
  }
  if (trials.empty()) throw NotSetUp("a plain fuzz target gives no answers to spoil");
  for (const CanaryTrial& trial : trials)
    say(trial.was_caught
            ? trial.name + " caught it."
            : "The canary got past " + trial.name + ": this farm's silence means nothing.");
  return std::all_of(trials.begin(), trials.end(),
                     [](const CanaryTrial& trial) { return trial.was_caught; })
             ? kExitNothingNew
             : kExitBadInput;
}

/// Those whose latest change nobody has bisected, with the commits between which it came.
std::vector<std::pair<Finding, CommitRange>> unbisected(const Store& store) {
  std::vector<std::pair<Finding, CommitRange>> due;
  for (const Finding& finding : store.findings()) {
    const std::optional<CommitRange> range = range_of_last_change(store, finding);
    if (!range || finding.lacks_input || finding.follow_up.wont_fix ||
        finding.state == State::flaky || is_expected_failure(finding.subject, finding.invariant))
      continue;
    const std::vector<BisectionRecord> records = store.bisections(finding.signature);
    const auto answers_it = [&](const BisectionRecord& one) {
      return one.kind == "commits" && one.time >= finding.changes.back().run.started;
    };
    if (std::none_of(records.begin(), records.end(), answers_it)) due.emplace_back(finding, *range);
  }
  return due;
}

class Night {
 public:
  Night(const CommonOptions& common, const NightlyOptions& options)
      : common_(common),
        options_(options),
        settings_(common.project().value_or(Project{}).nightly),
        steps_(joined(settings_.skip, options.skip)),
        home_({"--home", common.home().root.string()}) {
    for (const std::string& name : joined(settings_.skip, options.skip)) {
      if (std::find(kOptionalSteps.begin(), kOptionalSteps.end(), lower_case(name)) ==
          kOptionalSteps.end())
        throw InputError(fmt::format("there is no step {} to skip; there are {}", in_quotes(name),
                                     fmt::join(kOptionalSteps, ", ")));
    }
    // A mistyped option must not cost the night.
    CommandLine::check_step(campaign_words());
  }

  int run() {
    const NightScope one_night;
    const SuiteSnapshot before(Store(common_.home()));
    const bool is_ready = steps_.run("Build", [&] {
      lineup_ = common_.lineup();
      greet_subjects(lineup_.subjects);
      return kExitNothingNew;
    });
    if (is_ready) test();
    steps_.run("Notification", [&] { return notify(); });
    steps_.run("Report", [&] { return CommandLine::run_step(joined({"report"}, home_)); });
    conclude(before);
    return steps_.exit_code();
  }

 private:
  void test() {
    steps_.run("Replay", [&] { return on_subjects({"replay"}, true); });
    steps_.run("Canary", [&] { return run_canaries(lineup_); });
    steps_.run("Campaign", [&] { return CommandLine::run_step(campaign_words()); });
    steps_.run("Pruning", [&] { return on_subjects({"corpus", "prune"}, false); });
    steps_.run("Triage", [&] { return on_subjects({"triage"}, true); });
    steps_.run("Coverage", [&] { return on_subjects({"corpus", "coverage"}, false); });
    steps_.run("Matrix", [&] { return run_matrix_step(); });
    steps_.run("Bisection", [&] { return bisect_changes(); });
  }

  std::vector<std::string> with_subjects(std::vector<std::string> words, bool judges) const {
    if (judges && common_.lenient) words.emplace_back("--lenient");
    return joined(joined(std::move(words), home_), common_.subject_arguments());
  }

  int on_subjects(std::vector<std::string> words, bool judges) const {
    return CommandLine::run_step(with_subjects(std::move(words), judges));
  }

  std::vector<std::string> campaign_words() const {
    std::vector<std::string> words{
        "farm", fmt::format("--time={}", options_.time.value_or(settings_.time.count())),
        fmt::format("--jobs={}", common_.job_count())};
    const std::vector<std::string> given = options_.parsed->remaining();
    const auto is_min_paths = [](const std::string& word) {
      return word.starts_with("--min-paths");
    };
    if (std::none_of(given.begin(), given.end(), is_min_paths))
      words.push_back(fmt::format("--min-paths={}", settings_.min_paths));
    if (!options_.shard.empty()) words.push_back("--shard=" + options_.shard);
    return with_subjects(joined(words, given), true);
  }

  bool has_own_matrix() const {
    const std::optional<Project>& project = common_.project();
    return (project && project->matrix) ||
           std::filesystem::exists(common_.home().root / "ci/matrix.toml");
  }

  bool tests_the_engine() const {
    return !common_.project() &&
           std::any_of(lineup_.subjects.begin(), lineup_.subjects.end(), is_a_planner);
  }

  int run_matrix_step() const {
    if (options_.cells == "none") throw NotSetUp("--matrix is none");
    if (!has_own_matrix() && !tests_the_engine()) throw NotSetUp("the project has no [matrix]");
    std::vector<std::string> words{"matrix", "--flips",
                                   fmt::format("--seed={:%Y%m%d}", fmt::gmtime(std::time(nullptr))),
                                   fmt::format("--jobs={}", common_.job_count())};
    if (tests_the_engine()) words.emplace_back("--paths=100000");
    if (options_.cells == "all") words.emplace_back("--require");
    return CommandLine::run_step(joined(words, home_));
  }

  int bisect_changes() {
    if (Run::begin("", common_.home().root).commit.empty())
      throw NotSetUp("the home is in no git repository");
    if (!common_.project() && !has_own_matrix() && !tests_the_engine())
      throw NotSetUp("no hullwalk.toml says how to build other commits");
    const Seconds budget(options_.bisect_time.value_or(settings_.bisect_time.count()));
    if (budget <= Seconds::zero()) throw NotSetUp("it has no time");
    Store store(common_.home());
    const std::vector<std::pair<Finding, CommitRange>> due = unbisected(store);
    const Matrix matrix = common_.matrix();
    const Builder builder(matrix, store.home(), common_.limits(), from_now(budget));
    try {
      for (const auto& [finding, range] : due) bisect_change(store, builder, finding, range);
    } catch (const OutOfTime&) {
      say(fmt::format("The {:g} s are used up; {} for the next night.", budget.count(),
                      counted(due.size() - bisections_.size(), "finding") + " left"));
    }
    if (due.empty()) say("Nothing has appeared or gone since the last bisection.");
    return kExitNothingNew;
  }

  void bisect_change(Store& store, const Builder& builder, const Finding& finding,
                     const CommitRange& range) {
    Bisection bisection;
    try {
      Criterion criterion{.subject = finding.replay.subject};
      add_case(criterion, CaseFile::load(finding.file), finding.file.filename(), builder.matrix());
      bisection =
          bisect_case_commits({builder, criterion, common_.job_count(), show_step}, range, "");
    } catch (const InputError& error) {
      const std::string cause = error.what();
      bisection.conclusion = "No commit can be named: " + cause.substr(0, cause.find('\n'));
    }
    store.save_bisection(finding.signature, {milliseconds_now(), "commits", range.good, range.bad,
                                             bisection.conclusion});
    say(finding.signature + ": " + bisection.conclusion);
    bisections_.push_back(json_of(bisection));
    bisections_.back()["case"] = finding.signature;
  }

  int notify() const {
    if (!options_.shard.empty())
      throw NotSetUp("this is a shard; run `hullwalk notify` once the shards are merged");
    return CommandLine::run_step(joined({"notify"}, home_));
  }

  void conclude(const SuiteSnapshot& before) const {
    const Store store(common_.home());
    const std::vector<RunFinding> faults = before.faults_since(store);
    steps_.print("The night");
    Json fixed = Json::array();
    for (const Finding& finding : before.fixed_since(store)) {
      fixed.push_back(json_of(finding));
      say("Fixed: " + finding.signature);
    }
    for (const RunFinding& fault : faults) {
      if (fault.is_new)
        say(fmt::format("{}: {}", fault.finding.state == State::regressed ? "Regressed" : "New",
                        fault.finding.signature));
    }
    if (!common_.json) return;
    print_json({{"findings", json_of(faults)},
                {"fixed", fixed},
                {"bisections", bisections_},
                {"steps", steps_.json()},
                {"report", (store.home().report() / "index.html").string()}});
  }

  const CommonOptions& common_;
  const NightlyOptions& options_;
  Project::NightlySettings settings_;
  Steps steps_;
  std::vector<std::string> home_;
  Lineup lineup_;
  Json bisections_ = Json::array();
};

int nightly_command(const CommonOptions& common, const NightlyOptions& options) {
  if (common.json) keep_output_for_json();
  return Night(common, options).run();
}

}  // namespace

void add_nightly_command(CommandLine& line) {
  const auto [sub, options] = line.add(
      "nightly", "Run a whole night: replay, canary, campaign, coverage, bisection and report",
      "Other options go to `hullwalk farm`.\n"
      "Exit 0 for a quiet night, 1 for a new failure, and 2 if a step is broken.\n\nExample:\n  "
      "hullwalk nightly --time 600",
      nightly_command);
  options.parsed = sub->allow_extras();
  sub->add_option("--time", options.time, "Of the campaign (default: the project's, or 3600)")
      ->type_name("SECONDS")
      ->check(from_to(0, 1e8));
  sub->add_option("--bisect-time", options.bisect_time,
                  "For all bisections (default: the project's, or 1800)")
      ->type_name("SECONDS")
      ->check(from_to(0, 1e8));
  sub->add_option("--matrix", options.cells,
                  "Which cells run: installed (the default), all or none")
      ->type_name("WHICH")
      ->check(CLI::IsMember({"installed", "all", "none"}).description(""));
  sub->add_option("--shard", options.shard, "Run one part of the campaign, and notify nobody")
      ->type_name("I/N");
  add_repeatable(sub, "--skip", options.skip, "STEP", "Leave out a step, such as coverage");
  line.add_jobs(sub);
  line.add_lenient(sub);
  line.add_subject_options(sub, "all");
}

}  // namespace hullwalk::farm
