#include "campaign/lane_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "campaign/fuzzer_lanes.hpp"
#include "campaign/plain_lanes.hpp"
#include "campaign/scene_lanes.hpp"
#include "scene/words.hpp"
#include "triage/policy.hpp"

namespace hullwalk::farm {
namespace {

// There is less to learn from a planner that is known to fail.
constexpr double kKnownToFailWeight = 0.3;
// As much as all the scene drivers together.
constexpr double kOwnFuzzerWeight = 3;

// Of a campaign's time. The first leaves room under a fifth for the scene that ends its last turn.
constexpr double kShareOfSweeps = 0.15;
constexpr double kShareOfPassedInputs = 1.0 / 3;

bool is_known_to_fail(const std::string& subject) {
  return wrong_answers_of(subject) == WrongAnswers::expected;
}

void keep_chosen_drivers(std::vector<Lane>& lanes, const std::vector<std::string>& chosen) {
  if (chosen.empty()) {
    std::erase_if(lanes, [](const Lane& lane) { return lane.is_optional; });
    return;
  }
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

std::vector<Fuzzer> engine_fuzzers(const CampaignPlan& plan) {
  const bool has_quick = std::filesystem::exists(sibling_program(kQuickTarget));
  std::vector<Fuzzer> fuzzers;
  if (plan.subjects.empty()) return fuzzers;
  for (const FuzzTarget& target : fuzz_targets()) {
    const SubjectSpec subject{.planner = target.planner, .limits = plan.subjects.front().limits};
    if (target.planner.empty()) {
      if (plan.with_parsers) fuzzers.push_back({target, subject});
    } else if (std::any_of(
                   plan.subjects.begin(), plan.subjects.end(),
                   [&](const SubjectSpec& spec) { return spec.planner == target.planner; })) {
      if (has_quick && !is_known_to_fail(target.planner) && target.runs_by_default() &&
          target.reward == Reward::situations)
        fuzzers.push_back({target, subject, true, plan.mutates_bytes});
      fuzzers.push_back({target, subject, false, plan.mutates_bytes});
    }
  }
  // `scripts/farm` does not wait for the engine that counts its code.
  std::erase_if(fuzzers, [](const Fuzzer& fuzzer) {
    return fuzzer.target.reward == Reward::code_per_step && !fuzzer.target.is_built();
  });
  if (std::erase_if(fuzzers, [](const Fuzzer& fuzzer) { return !fuzzer.target.is_built(); }) > 0)
    fmt::print(stderr, "warning: this build has no libFuzzer targets; they need Clang\n");
  return fuzzers;
}

bool is_named(const CampaignPlan& plan, const std::string& driver) {
  return std::find(plan.drivers.begin(), plan.drivers.end(), driver) != plan.drivers.end();
}

/// The traits for which a driver makes a subject's scenes; none if it makes it none.
std::optional<Greeting> as_served_by(const Driver& driver, const SubjectSpec& spec,
                                     Greeting subject, const CampaignPlan& plan) {
  if (driver.serves(subject.traits)) return subject;
  if (subject.traits.movers) return std::nullopt;
  // A subject with a crowd answers paths too. Ours does so through `auto`, which has lanes of its
  // own.
  const bool has_stand_in =
      !spec.planner.empty() && plan.subjects.size() > 1 && !is_named(plan, driver.name);
  subject.traits.crowd = false;
  return !has_stand_in && driver.serves(subject.traits) ? std::optional(subject) : std::nullopt;
}

/// From where the last campaign stopped, or from its first failure if that is gone.
std::shared_ptr<SweepCursor> resume_sweep(const Store& store, const CampaignPlan& plan,
                                          const SubjectSpec& spec, const std::string& subject) {
  Sweep sweep{subject, plan.shard.index, plan.shard.count};
  for (const Sweep& earlier : store.sweeps()) {
    if (earlier.subject == subject && earlier.shard == sweep.shard &&
        earlier.shards == sweep.shards)
      sweep = earlier;
  }
  if (sweep.failures > 0 && !is_known_to_fail(subject)) {
    SubjectSpec hasty = spec;
    hasty.limits.timeout = std::min(spec.limits.timeout, Seconds(1));
    hasty.limits.confirms_hangs = false;
    const Checker checker(hasty.start());
    if (checker
            .check(numbered_world(sweep.first_failure, checker.subject().traits()),
                   CheckDepth::direct)
            .failures.empty())
      sweep = {subject, sweep.shard, sweep.shards};
  }
  return std::make_shared<SweepCursor>(sweep, plan.up_to);
}

void note_if_played_in_parts(const Driver& driver) {
  if (driver.part_side == driver.map_side) return;
  fmt::print(stderr,
             "note: the map of {} has over 100,000 blocks, so it is played in random parts of {} "
             "cells a side\n",
             driver.name, decimal(driver.part_side));
}

void add_plain_lanes(std::vector<Lane>& lanes, const CampaignPlan& plan, const Home& home) {
  for (const PlainTarget& target : plan.plain_targets) {
    if (std::optional<Lane> lane = plain_lane(target, home)) lanes.push_back(std::move(*lane));
  }
}

void add_passed_inputs(LanePlan& planned, const CampaignPlan& plan, const PassedSample& passed) {
  const std::vector<Greeting>& greetings = planned.greetings;
  for (std::size_t i = 0; i < greetings.size(); ++i) {
    if (!passed.has_unplayed(greetings[i].name)) continue;
    planned.lanes.push_back(passed_inputs_lane(passed, plan.subjects[i], greetings[i].name));
    planned.lanes.back().most_share = kShareOfPassedInputs / static_cast<double>(greetings.size());
  }
}

}  // namespace

LanePlan plan_lanes(const Store& store, const CampaignPlan& plan, const PassedSample& passed) {
  const Home& home = store.home();
  LanePlan result{greet_subjects(plan.subjects)};
  const std::vector<Greeting>& greetings = result.greetings;
  std::vector<Lane>& lanes = result.lanes;
  const auto subjects = static_cast<double>(greetings.size());
  const SharedScenes known_scenes = known_scenes_of(home);
  for (const Driver& driver : drivers_with_maps(plan.maps)) {
    note_if_played_in_parts(driver);
    for (std::size_t i = 0; i < greetings.size(); ++i) {
      const std::optional<Greeting> served =
          as_served_by(driver, plan.subjects[i], greetings[i], plan);
      if (!served) continue;
      const Greeting& subject = *served;
      if (driver.is_exhaustive) {
        result.sweeps.push_back(resume_sweep(store, plan, plan.subjects[i], subject.name));
        lanes.push_back(sweep_lane(driver, result.sweeps.back(), plan.subjects[i], subject));
        if (!is_named(plan, driver.name)) lanes.back().most_share = kShareOfSweeps / subjects;
        continue;
      }
      lanes.push_back(scene_lane(driver, known_scenes, plan.subjects[i], subject));
      if (driver.part_side <= subject.traits.size) continue;
      fmt::print(stderr, "note: {} takes size={}, so in {} it gets random parts of the map\n",
                 subject.name, decimal(subject.traits.size), driver.name);
    }
  }
  for (const Fuzzer& fuzzer : engine_fuzzers(plan)) lanes.push_back(fuzzer_lane(fuzzer, home));
  for (std::size_t i = 0; i < greetings.size(); ++i) {
    const SubjectSpec& spec = plan.subjects[i];
    if (spec.fuzzer.empty()) continue;
    const FuzzTarget target = own_target(spec, greetings[i].name);
    lanes.push_back(fuzzer_lane({target, spec, false, plan.mutates_bytes}, home));
    lanes.back().weight = kOwnFuzzerWeight;
  }
  add_plain_lanes(lanes, plan, home);
  for (Lane& lane : lanes) {
    if (is_known_to_fail(lane.subject)) lane.weight *= kKnownToFailWeight;
  }
  keep_chosen_drivers(lanes, plan.drivers);
  add_passed_inputs(result, plan, passed);
  return result;
}

}  // namespace hullwalk::farm
