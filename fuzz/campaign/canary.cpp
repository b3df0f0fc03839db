#include "campaign/canary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "base/errors.hpp"
#include "campaign/campaign.hpp"
#include "campaign/replay.hpp"
#include "platform/scratch_folder.hpp"

namespace hullwalk::farm {
namespace {

constexpr Seconds kTimeForACanary{30};
constexpr std::uint64_t kPathsForACanary = 5000;

bool is_shown_again(const SubjectSpec& spec, const Finding& finding) {
  const std::vector<Replayed> results = Replayer({{spec}}).replay(CaseFile::load(finding.file), "");
  return std::any_of(results.begin(), results.end(),
                     [](const Replayed& one) { return !one.failures.empty(); });
}

bool catches(const SubjectSpec& spec, const std::vector<std::string>& drivers,
             const std::vector<std::string_view>& invariants) {
  const ScratchFolder home;
  Store store({home.path()});
  // A campaign ends on its first new fault, which may be one that the subject has by itself.
  for (const Clock::time_point end = from_now(kTimeForACanary); Clock::now() < end;) {
    const CampaignResult result = run_campaign(store, {.subjects = {spec},
                                                       .drivers = drivers,
                                                       .time = end - Clock::now(),
                                                       .paths = kPathsForACanary,
                                                       .seed = std::random_device()(),
                                                       .after_failure = Seconds(0)});
    if (result.was_interrupted) throw Interrupted();
    for (const RunFinding& fault : result.faults) {
      if (std::find(invariants.begin(), invariants.end(), fault.finding.invariant) !=
              invariants.end() &&
          is_shown_again(spec, fault.finding))
        return true;
    }
    if (!result.first_failure) break;
  }
  return false;
}

}  // namespace

std::vector<CanaryTrial> try_our_canary() {
  std::vector<CanaryTrial> trials;
  for (const char* driver : {"puzzles", "ai-spam", "fuzz-canary"}) {
    trials.push_back({driver, catches({.planner = "canary"}, {driver}, {invariant::kPathValid})});
    if (!trials.back().was_caught) break;
  }
  return trials;
}

std::vector<CanaryTrial> try_spoiling(const SubjectSpec& spec) {
  const Greeting subject = greet_subjects({spec}).front();
  std::vector<CanaryTrial> trials;
  for (const Spoiler& spoiler : spoilers()) {
    if (!spoiler.applies_to(subject.traits)) continue;
    SubjectSpec spoiled_spec = spec;
    spoiled_spec.spoiler = &spoiler;
    // Its libFuzzer target answers by itself.
    spoiled_spec.fuzzer.clear();
    const bool is_of_a_crowd = spoiler.invariants.front().starts_with("crowd.");
    const std::vector<std::string> drivers =
        is_of_a_crowd ? std::vector<std::string>{"skirmishes"} : std::vector<std::string>{};
    trials.push_back({fmt::format("the campaign on {} with {}", subject.name, spoiler.description),
                      catches(spoiled_spec, drivers, spoiler.invariants)});
  }
  return trials;
}

}  // namespace hullwalk::farm
