#include "campaign/campaign.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <set>

#include "campaign/fuzzer_lanes.hpp"
#include "campaign/scene_lanes.hpp"
#include "campaign/timetable.hpp"
#include "campaign/yardstick.hpp"
#include "scene/words.hpp"
#include "subjects/planners.hpp"

namespace hullwalk::farm {
namespace {

constexpr Seconds kProgressInterval{0.2};
constexpr Seconds kSaveInterval{5};
// A subject that is too slow for this goes unmeasured.
constexpr double kYardstickShare = 0.02;
constexpr Seconds kLeastTimeForYardstick{1};
// The float planners are known to fail, so there is less to learn from them.
constexpr double kFloatPlannerWeight = 0.3;

void keep_chosen_drivers(std::vector<Lane>& lanes, const std::vector<std::string>& chosen) {
  if (chosen.empty()) return;
  const auto is_called = [](const Lane& lane, const std::string& name) {
    return lane.driver == name || (name == "maps" && lane.driver.starts_with("ai-spam:")) ||
           (name == "libfuzzer" && lane.is_slow_to_start);
  };
  for (const std::string& name : chosen) {
    if (std::any_of(lanes.begin(), lanes.end(),
                    [&](const Lane& lane) { return is_called(lane, name); }))
      continue;
    std::set<std::string> names;
    for (const Lane& lane : lanes) names.insert(lane.driver);
    std::string list;
    for (const std::string& known : names) list += (list.empty() ? "" : ", ") + known;
    throw InputError(fmt::format("there is no driver {} for these subjects; there are {}",
                                 in_quotes(name), list));
  }
  std::erase_if(lanes, [&](const Lane& lane) {
    return std::none_of(chosen.begin(), chosen.end(),
                        [&](const std::string& name) { return is_called(lane, name); });
  });
}

std::vector<Lane> plan_lanes(const Home& home, const CampaignPlan& plan) {
  const std::vector<Greeting> greetings = introduce(plan.subjects);
  std::vector<Lane> lanes;
  for (const Driver& driver : scene_drivers(home, plan.maps)) {
    for (std::size_t i = 0; i < greetings.size(); ++i) {
      const Greeting& subject = greetings[i];
      if (!driver.suits(subject.traits)) continue;
      lanes.push_back(scene_lane(driver, plan.subjects[i], subject.name));
      if (driver.side <= subject.traits.size) continue;
      fmt::print(stderr, "note: {} takes size={}, so in {} it gets random parts of the map\n",
                 subject.name, decimal(subject.traits.size), driver.name);
    }
  }
  bool lacks_targets = false;
  for (const FuzzTarget& target : fuzz_targets()) {
    const bool is_wanted =
        target.planner.empty()
            ? plan.with_parsers
            : std::any_of(plan.subjects.begin(), plan.subjects.end(),
                          [&](const SubjectSpec& spec) { return spec.planner == target.planner; });
    if (is_wanted && target.is_built())
      lanes.push_back(fuzzer_lane(target, home, plan.subjects.front().limits));
    lacks_targets = lacks_targets || (is_wanted && !target.is_built());
  }
  if (lacks_targets)
    fmt::print(stderr, "warning: this build has no libFuzzer targets; they need Clang\n");
  for (Lane& lane : lanes) {
    const PlannerInfo* planner = find_planner(lane.subject);
    if (planner != nullptr && !planner->traits.floats.empty()) lane.weight *= kFloatPlannerWeight;
  }
  keep_chosen_drivers(lanes, plan.drivers);
  return lanes;
}

Run begin_run(const Home& home, const CampaignPlan& plan) {
  Run run = Run::begin("farm", home.root);
  run.seed = plan.seed_text();
  return run;
}

class Campaign {
 public:
  Campaign(Store& store, const CampaignPlan& plan)
      : plan_(plan),
        lanes_(plan_lanes(store.home(), plan)),
        timetable_(lanes_, plan.seed_text(), plan.time * plan.jobs),
        end_(from_now(plan.time)),
        intake_(store, begin_run(store.home(), plan), end_) {}

  CampaignResult run(const std::function<void(const Progress&)>& show_progress) {
    std::vector<std::future<void>> jobs;
    jobs.reserve(plan_.jobs);
    // Declared after the jobs, so that on any error they are told to stop before they are awaited.
    const StopOnExit stop{is_over_};
    while (jobs.size() < plan_.jobs)
      jobs.push_back(std::async(std::launch::async, [this] { work(); }));
    intake_.save(timetable_.tallies());
    auto next_save = from_now(kSaveInterval);
    for (std::future<void>& job : jobs) {
      while (job.wait_for(kProgressInterval) != std::future_status::ready) {
        if (show_progress) {
          show_progress({Clock::now() - start_, timetable_.paths(), intake_.fault_count(),
                         intake_.new_count()});
        }
        if (Clock::now() < next_save) continue;
        intake_.save(timetable_.tallies());
        next_save = from_now(kSaveInterval);
      }
    }
    intake_.save(timetable_.tallies());
    for (std::future<void>& job : jobs) job.get();
    for (const SubjectSpec& spec : plan_.subjects) {
      const Seconds patience = std::max(kLeastTimeForYardstick, kYardstickShare * plan_.time);
      if (const auto measure = measure_by_yardstick(spec, patience)) intake_.add_measure(*measure);
    }
    intake_.save(timetable_.tallies());
    return {intake_.run(), intake_.faults(), stop_requested()};
  }

 private:
  struct StopOnExit {
    std::atomic<bool>& is_over;
    ~StopOnExit() { is_over = true; }
  };

  void work() {
    const StopOnExit stop{is_over_};
    Workbench bench(intake_);
    while (!is_over_ && !stop_requested() && Clock::now() < end_) take_turn(bench);
  }

  void take_turn(Workbench& bench) {
    const Timetable::Slot slot = timetable_.book();
    const auto start = Clock::now();
    const auto report = [&](const Tally& done) {
      const std::uint64_t paths = timetable_.add(slot.lane, done);
      if (plan_.paths != 0 && paths >= plan_.paths) is_over_ = true;
      return !is_over_;
    };
    try {
      lanes_[slot.lane].run({bench, std::min(end_, from_now(slot.length)), end_,
                             std::clamp(plan_.time / 20, Seconds(0.2), Seconds(5)),
                             [&] { return timetable_.next_seed(slot.lane); }, report});
    } catch (const Interrupted&) {
      is_over_ = true;
    }
    timetable_.settle(slot, Clock::now() - start);
  }

  const CampaignPlan& plan_;
  std::vector<Lane> lanes_;
  Timetable timetable_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point end_;
  Intake intake_;
  std::atomic<bool> is_over_{false};
};

}  // namespace

CampaignResult run_campaign(Store& store, const CampaignPlan& plan,
                            const std::function<void(const Progress&)>& show_progress) {
  return Campaign(store, plan).run(show_progress);
}

}  // namespace hullwalk::farm
