#include "campaign/comparison_run.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <mutex>
#include "base/parallel.hpp"
#include "campaign/scene_lanes.hpp"
#include "compare/loss_hunt.hpp"
#include "compare/scene_sources.hpp"
#include "platform/interrupt.hpp"
#include "report/plain_text.hpp"
#include "triage/grouping/signature.hpp"
#include "triage/minimizer.hpp"

namespace hullwalk::farm {
namespace {

/// Shares the time out among the kinds of scene, and adds up what the jobs measure.
class Measuring {
 public:
  Measuring(const ComparisonPlan& plan, std::vector<SceneSource> sources, Scoreboard& scoreboard)
      : plan_(plan),
        sources_(std::move(sources)),
        spent_(sources_.size()),
        made_(sources_.size()),
        scoreboard_(scoreboard) {}

  void run_until(std::vector<Rivals>& jobs, Clock::time_point deadline) {
    for_each_in_parallel(
        jobs.size(), jobs.size(),
        [&](std::size_t job) {
          while (Clock::now() < deadline && !stop_requested() && !has_enough())
            play_one(jobs[job], deadline);
        },
        [&](std::size_t /*done*/) {
          const std::lock_guard lock(mutex_);
          plan_.show_progress(
              fmt::format("{} played to both", counted(scoreboard_.scenes(), "scene")));
        });
  }

 private:
  bool has_enough() {
    const std::lock_guard lock(mutex_);
    return plan_.paths != 0 && scoreboard_.answers() >= plan_.paths;
  }

  void play_one(Rivals& rivals, Clock::time_point deadline) {
    std::unique_lock lock(mutex_);
    const auto turn =
        static_cast<std::size_t>(std::min_element(spent_.begin(), spent_.end()) - spent_.begin());
    const SceneSource& source = sources_[turn];
    Random random(hash_of(fmt::format("{} {} {}", plan_.seed, source.name, made_[turn]++)));
    lock.unlock();
    const auto start = Clock::now();
    const Scene scene = source.make(random);
    const PairedScore pair = missing_trait(rivals.common_traits(), scene).empty()
                                 ? rivals.play(scene, deadline)
                                 : PairedScore{};
    lock.lock();
    // A run of a set size takes its scenes in turn, and so depends on its seed alone.
    spent_[turn] += plan_.paths != 0 ? 1 : Seconds(Clock::now() - start).count() / source.weight;
    scoreboard_.add(source.name, scene, pair);
  }

  const ComparisonPlan& plan_;
  std::vector<SceneSource> sources_;
  std::vector<double> spent_;
  std::vector<std::uint64_t> made_;
  Scoreboard& scoreboard_;
  std::mutex mutex_;
};

void file_loss(FindingCollector& collector, const ComparisonPlan& plan, Rivals& rivals,
               const LosingScene& losing, Clock::time_point deadline) {
  const Metric metric = losing.loss.metric;
  if (metric == Metric::wrong && losing.loss.head.failure) {
    collector.take(plan.head, rivals.head(), truncated({losing.scene, *losing.loss.head.failure}));
    return;
  }
  Reproducer reproducer =
      hunt_loss(rivals, losing, plan.thresholds[metric].value_or(0), plan.seed, deadline);
  reproducer.arguments = plan.head.portable_arguments();
  reproducer.added_traits = plan.head.more_traits;
  SubjectSpec finishing = plan.head;
  finishing.limits.outlives_stop = true;
  for (const Failure& failure :
       Checker(finishing.start()).check(reproducer.failing.scene, CheckDepth::thorough).failures)
    reproducer.invariants.insert(failure.invariant);
  collector.file(reproducer);
}

void file_losses(Store& store, const ComparisonPlan& plan, std::vector<Rivals>& jobs,
                 ComparisonResult& result, Seconds time) {
  const std::vector<LosingScene> losses = result.scoreboard.losing_scenes();
  if (losses.empty()) return;
  Run run = Run::begin("compare", store.home().root);
  run.seed = std::to_string(plan.seed);
  FindingCollector collector(store, run, from_now(time));
  const std::size_t each = (losses.size() + jobs.size() - 1) / jobs.size();
  for_each_in_parallel(
      jobs.size(), jobs.size(),
      [&](std::size_t job) {
        for (std::size_t i = job; i < losses.size(); i += jobs.size())
          file_loss(collector, plan, jobs[job], losses[i], from_now(time / each));
      },
      [&](std::size_t /*done*/) {
        plan.show_progress("Head is worse. Looking for the plainest scenes that show it");
      });
  collector.save({});
  result.findings = collector.faults();
}

}  // namespace

bool ComparisonResult::is_head_worse() const {
  const std::vector<Scoreboard::Row> rows = scoreboard.rows();
  return std::any_of(rows.begin(), rows.end(),
                     [](const Scoreboard::Row& row) { return row.is_red(); });
}

ComparisonResult run_comparison(Store& store, const ComparisonPlan& plan) {
  constexpr Seconds kLeastTimeToFile{3};
  constexpr Seconds kMostTimeToFile{120};
  std::vector<Rivals> jobs;
  while (jobs.size() < plan.jobs) jobs.emplace_back(plan.base, plan.head);
  const SharedScenes known_scenes = known_scenes_of(store.home());
  ComparisonResult result{Scoreboard(plan.thresholds)};
  Measuring measuring(plan,
                      scene_sources(drivers_with_maps(plan.maps), plan.drivers,
                                    jobs.front().common_traits(), *known_scenes),
                      result.scoreboard);
  try {
    // The verdict is looked at only twice, since each look is one more chance of a false alarm.
    const Clock::time_point end = from_now(plan.time);
    measuring.run_until(jobs, from_now(plan.time / 2));
    if (!result.is_head_worse()) measuring.run_until(jobs, end);
    file_losses(store, plan, jobs, result,
                std::clamp(plan.time / 3, kLeastTimeToFile, kMostTimeToFile));
  } catch (const Interrupted&) {
    // What has been measured is still told.
  }
  result.was_interrupted = stop_requested();
  return result;
}

}  // namespace hullwalk::farm
