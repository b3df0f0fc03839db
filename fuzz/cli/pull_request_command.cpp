#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "bisect/revision_build.hpp"
#include "campaign/campaign.hpp"
#include "campaign/reporting.hpp"
#include "campaign/suite_replay.hpp"
#include "campaign/suite_snapshot.hpp"
#include "campaign/verdict.hpp"
#include "cli/command_line.hpp"
#include "cli/comparison_summary.hpp"
#include "cli/steps.hpp"
#include "cli/terminal.hpp"

namespace hullwalk::farm {
namespace {

// Of the time. The rest is the change's own campaign.
constexpr double kShareOfTheBase = 0.2;
constexpr double kShareOfComparing = 0.3;

struct PullRequestOptions {
  std::string base;
  std::optional<double> time;
  std::optional<std::uint64_t> seed;
};

/// A copy of the suite, so that a change that is never merged leaves no trace in it.
Home home_of_pull_request(const Home& home) {
  Home copy{home.state() / "pull-request"};
  const Store keeps_state_out_of_git(home);
  std::filesystem::remove_all(copy.root);
  seed_home(copy, home);
  return copy;
}

class PullRequest {
 public:
  PullRequest(const CommonOptions& common, const PullRequestOptions& options)
      : common_(common),
        matrix_(common.matrix()),
        commit_(merge_base(matrix_.recipe.source, options.base)),
        project_(common.project().value_or(Project{})),
        time_(options.time.value_or(project_.nightly.pull_request_time.count())),
        seed_(options.seed.value_or(std::random_device()())),
        head_(common.lineup()),
        head_greetings_(greet_subjects(head_.subjects)),
        home_(home_of_pull_request(common.home())) {}

  int run() {
    steps_.run("Base", [&] { return learn_the_base(); });
    const NightScope one_verdict;
    const SuiteSnapshot before{Store(home_)};
    steps_.run("Replay", [&] { return on_the_change({"replay"}); });
    steps_.run("Campaign", [&] { return run_campaign_step(); });
    steps_.run("Comparison", [&] { return compare(); });

    const Store store(home_);
    const ReportFiles report = write_report(store);
    std::vector<RunFinding> brought = before.faults_since(store);
    std::erase_if(brought, [](const RunFinding& fault) { return !is_red(fault.finding); });
    steps_.print("The change");
    print_faults(brought);
    say("Report: " + shown(report.html));
    if (common_.json)
      print_json({{"base", commit_},
                  {"findings", json_of(brought)},
                  {"steps", steps_.json()},
                  {"report", report.html.string()}});
    return brought.empty() ? steps_.exit_code() : kExitNewFailure;
  }

 private:
  int on_the_change(std::vector<std::string> words) const {
    words.insert(words.end(), {"--home", home_.root.string(), "--lenient"});
    return CommandLine::run_step(joined(std::move(words), common_.subject_arguments()));
  }

  /// Those of the change's subjects and targets that the base has too.
  void choose_from(const Build& build) {
    for (const auto& entry : build.subjects) {
      try {
        const SubjectSpec spec = entry.second.with_traits(common_.more_traits());
        const std::string name = spec.start().subject->name();
        const auto head = std::find_if(head_greetings_.begin(), head_greetings_.end(),
                                       [&](const Greeting& one) { return one.name == name; });
        if (head == head_greetings_.end()) continue;
        base_.subjects.push_back(spec);
        rivals_.push_back(head_.subjects[static_cast<std::size_t>(head - head_greetings_.begin())]);
      } catch (const InputError& error) {
        warn(std::string("note: the base lacks a subject, so all its findings count: ") +
             error.what());
      }
    }
    for (const PlainTarget& target : head_.plain_targets) {
      const auto same = build.targets.find(target.name);
      if (same != build.targets.end() &&
          std::filesystem::exists(same->second.folder / same->second.program))
        base_.plain_targets.push_back(same->second);
    }
  }

  /// Makes the copy of the suite say what the base gets wrong. Only the rest is the change's doing.
  int learn_the_base() {
    say("Building " + commit_);
    choose_from(base_build_
                    .emplace(Builder(matrix_, common_.home(), common_.limits()), commit_, "",
                             common_.job_count())
                    .build());
    if (base_.subjects.empty() && base_.plain_targets.empty())
      throw NotSetUp("the base has none of these subjects");
    Store store(home_);
    const CampaignResult campaign = run_campaign(store, {.subjects = base_.subjects,
                                                         .plain_targets = base_.plain_targets,
                                                         .maps = common_.maps(),
                                                         .time = kShareOfTheBase * time_,
                                                         .seed = seed_,
                                                         .jobs = common_.job_count(),
                                                         .lenient = true});
    const Run run = Run::begin("replay", home_.root);
    store.save_run(run);
    std::map<std::string, Store::Sighting> sightings;
    const Replayer replayer(base_);
    for (const CaseReplay& replay : replay_cases(store, run, replayer, store.cases(),
                                                 {.is_narrowed = true, .updates_cases = true})) {
      if (replay.sighting) sightings[replay.signature] = {*replay.sighting};
    }
    store.save_sightings(run, sightings);
    for (const Finding& finding : store.findings()) {
      if (finding.state != State::fixed) excuse(store, finding);
    }
    say(fmt::format("The base has {}, which this change does not answer for.",
                    counted(campaign.faults.size(), "finding")));
    return kExitNothingNew;
  }

  static void excuse(Store& store, const Finding& finding) {
    CaseFile file = CaseFile::load(finding.file);
    file.follow_up.is_unacknowledged = false;
    file.follow_up.acknowledged = milliseconds_now();
    if (file.follow_up.note.empty()) file.follow_up.note = "The base fails this too.";
    store.rewrite_case(finding.signature, file);
  }

  static bool base_fails_too(const Store& store, const Replayer& replayer, const Finding& finding) {
    constexpr int kTriesOfAFlakyCase = 10;
    const CaseFile file = CaseFile::load(finding.file);
    for (int tries = finding.state == State::flaky ? kTriesOfAFlakyCase : 1; tries > 0; --tries) {
      for (const Replayed& replayed :
           replayer.replay(file, store.original(finding.signature), finding.subject)) {
        if (std::any_of(replayed.failures.begin(), replayed.failures.end(),
                        [&](const Failure& one) { return one.invariant == finding.invariant; }))
          return true;
      }
    }
    return false;
  }

  /// The base's campaign was short, and may have missed a fault that both have.
  bool is_any_left_red() const {
    Store store(home_);
    const Replayer replayer(base_);
    for (const Finding& finding : store.findings()) {
      if (is_red(finding) && finding.replay.result != ReplayRecord::Result::failed &&
          base_fails_too(store, replayer, finding))
        excuse(store, finding);
    }
    const std::vector<Finding> findings = store.findings();
    return std::any_of(findings.begin(), findings.end(),
                       [](const Finding& finding) { return is_red(finding); });
  }

  int run_campaign_step() const {
    const int code = on_the_change(
        {"farm",
         fmt::format("--time={}", (1 - kShareOfTheBase - kShareOfComparing) * time_.count()),
         fmt::format("--seed={}", seed_), fmt::format("--jobs={}", common_.job_count())});
    if (code != kExitNewFailure || is_any_left_red()) return code;
    say("The base fails all of these too.");
    return kExitNothingNew;
  }

  int compare() const {
    if (base_.subjects.empty())
      throw NotSetUp("the base and the change have no pathfinder in common");
    int code = kExitNothingNew;
    for (std::size_t i = 0; i < base_.subjects.size(); ++i) {
      Store store(home_);
      const ComparisonResult result =
          run_comparison(store, {.base = base_.subjects[i],
                                 .head = rivals_[i],
                                 .maps = common_.maps(),
                                 .thresholds = project_.thresholds,
                                 .time = kShareOfComparing * time_ / base_.subjects.size(),
                                 .seed = seed_,
                                 .jobs = common_.job_count(),
                                 .show_progress = [](const std::string&) {}});
      const std::string shortfall = shortfall_of(result.scoreboard, 0);
      say(base_.subjects[i].label + ":");
      print_comparison(result, seed_, shortfall);
      if (!shortfall.empty()) warn("The comparison shows too little: " + shortfall);
      code = exit_code(result.is_head_worse() || code == kExitNewFailure,
                       !shortfall.empty() || code == kExitBadInput);
    }
    return code;
  }

  const CommonOptions& common_;
  Matrix matrix_;
  std::string commit_;
  Project project_;
  Seconds time_;
  std::uint64_t seed_;
  Lineup head_;
  std::vector<Greeting> head_greetings_;
  Home home_;
  Steps steps_;
  std::optional<RevisionBuild> base_build_;
  Lineup base_;
  /// For each subject of the base, the change's.
  std::vector<SubjectSpec> rivals_;
};

int pull_request_command(const CommonOptions& common, const PullRequestOptions& options) {
  if (common.json) keep_output_for_json();
  return PullRequest(common, options).run();
}

}  // namespace

void add_pull_request_command(CommandLine& line) {
  const auto [sub, options] = line.add(
      "pull-request", "Test a change: replay, a short campaign, and a comparison with its base",
      "Exit 1 only for what the base does not get wrong too. The suite stays as it "
      "is.\n\nExample:\n  hullwalk pull-request --base origin/main",
      pull_request_command);
  sub->add_option("--base", options.base, "The branch that the change is for")
      ->type_name("REV")
      ->required();
  sub->add_option("--time", options.time,
                  "Without builds and replays (default: the project's, or 120)")
      ->type_name("SECONDS")
      ->check(from_to(0, 1e8));
  sub->add_option("--seed", options.seed,
                  "Fixes each driver's sequence of scenes (default: random)")
      ->type_name("N")
      ->check(from_to(0, kHighestSeed));
  line.add_jobs(sub);
  line.add_subject_options(sub, "all");
}

}  // namespace hullwalk::farm
