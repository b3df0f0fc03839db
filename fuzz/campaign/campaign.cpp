#include "campaign/campaign.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>

#include "campaign/lane_plan.hpp"
#include "campaign/reference_batch.hpp"
#include "campaign/scheduler.hpp"
#include "campaign/shortfalls.hpp"
#include "campaign/suite_replay.hpp"
#include "platform/process/process_family.hpp"

namespace hullwalk::farm {
namespace {

constexpr Seconds kProgressInterval{0.2};
constexpr Seconds kSaveInterval{5};
// A subject that is too slow for this is measured on fewer paths.
constexpr double kReferenceBatchShare = 0.02;
constexpr Seconds kLeastTimeForReferenceBatch{1};

Run begin_run(const Home& home, const CampaignPlan& plan) {
  Run run = Run::begin("farm", home.root);
  run.seed = plan.seed_text();
  run.is_lenient = plan.lenient;
  return run;
}

class Campaign {
 public:
  Campaign(Store& store, const CampaignPlan& plan)
      : plan_(plan),
        begun_(begin_run(store.home(), plan)),
        passed_(store, begun_.started),
        lanes_(plan_lanes(store, plan, passed_)),
        scheduler_(lanes_.lanes, plan.seed_text(), plan.time * plan.jobs),
        end_(from_now(plan.time)),
        collector_(store, begun_, end_, &passed_),
        crashes_(collector_, plan.plain_targets) {
    for (const Greeting& subject : lanes_.greetings) ledger_.open(subject.name, subject.traits);
  }

  CampaignResult run(const std::function<void(const Progress&)>& show_progress) {
    std::vector<std::future<void>> jobs;
    jobs.reserve(plan_.jobs);
    // Declared after the jobs, so that on any error they are told to stop before they are awaited.
    const StopOnExit stop{is_over_};
    while (jobs.size() < plan_.jobs)
      jobs.push_back(std::async(std::launch::async, [this] { work(); }));
    save();
    auto next_save = from_now(kSaveInterval);
    for (std::future<void>& job : jobs) {
      while (job.wait_for(kProgressInterval) != std::future_status::ready) {
        if (show_progress) {
          show_progress({Clock::now() - start_, scheduler_.total().paths, collector_.fault_count(),
                         collector_.new_count()});
        }
        if (plan_.cpu_time > Seconds{} && cpu_time_so_far() >= plan_.cpu_time) is_over_ = true;
        if (Clock::now() < next_save) continue;
        save();
        next_save = from_now(kSaveInterval);
      }
    }
    save();
    for (std::future<void>& job : jobs) job.get();
    const Seconds cpu_time = cpu_time_so_far();
    if (!first_failure_) measure_subjects();
    if (!first_failure_ && !stop_requested()) recheck_red_cases();
    save();
    CampaignResult result{collector_.run(), collector_.faults(), stop_requested(), first_failure_,
                          cpu_time,         ledger_.tallies()};
    if (!is_red(result.faults)) result.shortfalls = shortfalls_of(result, plan_);
    collector_.with_store(
        [&](Store& store) { store.save_shortfalls(result.run, result.shortfalls); });
    return result;
  }

 private:
  struct StopOnExit {
    std::atomic<bool>& is_over;
    bool is_armed = true;
    ~StopOnExit() { is_over = is_over || is_armed; }
  };

  void save() {
    collector_.save(scheduler_.tallies());
    collector_.with_store([&](Store& store) {
      store.save_checks(begun_, ledger_.tallies());
      passed_.save(store);
      std::vector<Sweep> sweeps;
      for (const auto& cursor : lanes_.sweeps) {
        if (const Sweep sweep = cursor->progress(); sweep.time != 0) sweeps.push_back(sweep);
      }
      store.save_sweeps(sweeps);
    });
  }

  /// What an earlier run left red must be seen again, or seen to be gone. Otherwise this run's exit
  /// code and its report would disagree.
  void recheck_red_cases() {
    std::set<std::string> met;
    for (const RunFinding& fault : collector_.faults()) met.insert(fault.finding.signature);
    std::vector<CaseReplay> replays;
    collector_.with_store([&](Store& store) {
      std::vector<Finding> cases = store.cases();
      std::erase_if(cases, [&](const Finding& one) {
        return !is_red(one) || (one.replay.subject.empty() && met.contains(one.signature));
      });
      if (cases.empty()) return;
      const Replayer replayer({plan_.subjects, plan_.plain_targets, plan_.with_parsers},
                              lanes_.greetings);
      std::erase_if(cases, [&](const Finding& one) {
        return !replayer.has_subject(as_last_replayed(one).subject);
      });
      try {
        replays = replay_cases(
            store, begun_, replayer, cases,
            {.is_narrowed = true, .is_lenient = plan_.lenient, .only_the_failing_subject = true});
      } catch (const Interrupted&) {
        // They stay as they were.
      }
    });
    for (const CaseReplay& replay : replays) {
      if (replay.sighting == Outcome::passed) collector_.note_pass(replay.signature);
      if (replay.has_failed()) collector_.mention(replay.signature);
    }
  }

  void measure_subjects() {
    const Seconds patience =
        std::max(kLeastTimeForReferenceBatch, kReferenceBatchShare * plan_.time);
    std::vector<Run> history;
    collector_.with_store([&](const Store& store) { history = store.runs(); });
    for (const SubjectSpec& spec : plan_.subjects) {
      if (const auto measure = measure_on_reference_batch(spec, patience, history))
        collector_.add_measure(*measure);
    }
  }

  bool has_had_enough() {
    const Scheduler::Total total = scheduler_.total();
    if ((plan_.paths != 0 && total.paths >= plan_.paths) ||
        (plan_.inputs != 0 && total.inputs >= plan_.inputs) || Clock::now() >= early_end_.load())
      is_over_ = true;
    return is_over_;
  }

  void file(const Lane& lane, const std::function<void()>& filing) {
    if (!plan_.after_failure || early_end_.load() != Clock::time_point::max()) return filing();
    const Scheduler::Total total = scheduler_.total();
    const Seconds cpu_time = cpu_time_so_far();
    const std::size_t faults_before = collector_.fault_count();
    filing();
    if (collector_.fault_count() == faults_before) return;
    const std::lock_guard lock(first_failure_mutex_);
    collector_.save(scheduler_.tallies());
    for (const RunFinding& fault : collector_.faults()) {
      if (first_failure_ || !is_red(fault.finding)) continue;
      first_failure_ = {fault.finding.signature, lane.driver, cpu_time, total.inputs, total.paths};
      early_end_ = from_now(plan_.after_failure.value_or(Seconds{}));
    }
  }

  void work() {
    StopOnExit stop{is_over_};
    Worker worker(collector_, crashes_, ledger_, passed_);
    while (!has_had_enough() && !stop_requested() && Clock::now() < end_) {
      const std::optional<Scheduler::Slot> slot = scheduler_.book();
      // With no work left, the other jobs still finish theirs.
      stop.is_armed = slot.has_value();
      if (!slot) return;
      take_turn(worker, *slot);
    }
  }

  void take_turn(Worker& worker, const Scheduler::Slot& slot) {
    const auto start = Clock::now();
    const auto report = [&](const Tally& done) {
      scheduler_.add(slot.lane, done);
      return !has_had_enough();
    };
    const Lane& lane = lanes_.lanes[slot.lane];
    try {
      lane.run({worker, std::min(end_, from_now(slot.length)), end_,
                std::clamp(plan_.time / 20, Seconds(0.2), Seconds(5)),
                [&] { return scheduler_.next_seed(slot.lane); }, report,
                [&](const auto& filing) { file(lane, filing); }});
    } catch (const Interrupted&) {
      is_over_ = true;
    }
    scheduler_.settle(slot, Clock::now() - start);
  }

  const CampaignPlan& plan_;
  Run begun_;
  PassedSample passed_;
  CheckLedger ledger_;
  LanePlan lanes_;
  Scheduler scheduler_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point end_;
  FindingCollector collector_;
  CrashGroups crashes_;
  std::atomic<bool> is_over_{false};
  std::atomic<Clock::time_point> early_end_{Clock::time_point::max()};
  std::mutex first_failure_mutex_;
  std::optional<FirstFailure> first_failure_;
};

}  // namespace

CampaignResult run_campaign(Store& store, const CampaignPlan& plan,
                            const std::function<void(const Progress&)>& show_progress) {
  return Campaign(store, plan).run(show_progress);
}

}  // namespace hullwalk::farm
