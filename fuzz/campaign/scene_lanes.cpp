#include "campaign/scene_lanes.hpp"

#include <algorithm>
#include <memory>

#include "drivers/ai_spam.hpp"
#include "drivers/batch.hpp"
#include "drivers/gates.hpp"
#include "drivers/match.hpp"
#include "drivers/mutator.hpp"
#include "drivers/puzzles.hpp"
#include "drivers/skirmish.hpp"
#include "drivers/uniform.hpp"
#include "scene/moving_ai.hpp"

namespace hullwalk::farm {
namespace {

Driver spam_on(const std::filesystem::path& file, double weight) {
  auto map = std::make_shared<const Scene>(load_map(file));
  const Coord side = std::max(map->size.x, map->size.y);
  return {"ai-spam:" + file.filename().string(), weight,
          [map](std::uint64_t seed, const Traits& traits) {
            Random random(seed);
            if (traits.crowd) return make_match(random, *map, {100, 400, random.one_in(2)});
            // Enough queries to outweigh sending the map.
            return make_ai_spam(random, *map, traits, 200 + map->statements.size() / 40);
          },
          side, Driver::Audience::all};
}

Driver for_crowds(const std::string& name, Scene (*make)(Random&)) {
  return {name, 2,
          [make](std::uint64_t seed, const Traits& /*traits*/) {
            Random random(seed);
            return make(random);
          },
          0, Driver::Audience::crowds};
}

/// False once the campaign has had enough.
bool play_one_scene(const Driver& driver, const SubjectSpec& spec, const Turn& turn) {
  const Referee& referee = turn.bench.referee(spec);
  Pacing& pacing = turn.bench.pacing(referee.subject().name(), driver.name);
  std::uint64_t seed = 0;
  const Scene scene = pacing.choose(
      [&] { return driver.make(seed = turn.next_seed(), referee.subject().traits()); });
  const Scrutiny scrutiny = pacing.scrutiny(seed);
  const auto start = Clock::now();
  const Verdict verdict =
      referee.check(scene, scrutiny, {}, std::min(turn.campaign_end, from_now(turn.longest_scene)));
  // The engine's own scenes stay a matter of the seed alone, and a hang says nothing of a pace.
  if (spec.planner.empty() && scrutiny == Scrutiny::direct && verdict.failures.empty())
    pacing.learn(scene, verdict.paths, Clock::now() - start);
  const bool goes_on =
      turn.report({.inputs = 1, .paths = verdict.paths, .thorough_paths = verdict.thorough_paths});
  if (verdict.failures.empty()) return goes_on;
  turn.file([&] { turn.bench.intake.sample(spec, referee.subject(), scene, verdict); });
  return turn.report({});
}

Driver mutants_of_scenes_in(const Home& home) {
  constexpr std::size_t kLargestParent = 200;
  auto parents = std::make_shared<std::vector<Scene>>();
  for (const std::filesystem::path& folder : {home.corpus(), home.regressions()}) {
    for (const std::filesystem::path& file : files_under(folder, ".scene")) {
      for (Scene& scene : scenes_if_any(read_bytes(file))) {
        if (scene.statements.size() <= kLargestParent) parents->push_back(std::move(scene));
      }
    }
  }
  return {"mutants", 0.5,
          [parents](std::uint64_t seed, const Traits& traits) {
            Random random(seed);
            Scene scene = parents->empty() ? make_puzzle(random, traits) : random.pick(*parents);
            if (!parents->empty() && random.one_in(4)) {
              scene = crossed(random, scene, random.pick(*parents), traits);
            }
            for (std::size_t steps = 1 + random.below(6); steps > 0; --steps) {
              scene = mutated(random, std::move(scene), traits);
            }
            return scene;
          },
          0, Driver::Audience::all};
}

}  // namespace

std::vector<Driver> scene_drivers(const Home& home,
                                  const std::vector<std::filesystem::path>& maps) {
  std::vector<Driver> drivers;
  drivers.reserve(maps.size() + 7);
  for (const auto& map : maps)
    drivers.push_back(spam_on(map, 3.0 / static_cast<double>(maps.size())));
  drivers.push_back({"puzzles", 1, [](std::uint64_t seed, const Traits& traits) {
                       Random random(seed);
                       return make_puzzle(random, traits);
                     }});
  drivers.push_back({"gates", 0.7, [](std::uint64_t seed, const Traits& traits) {
                       Random random(seed);
                       return make_gates(random, traits);
                     }});
  drivers.push_back({"ai-spam", 1, make_spam_on_generated_map});
  drivers.push_back(for_crowds("skirmishes", make_skirmish));
  drivers.push_back(for_crowds("matches", make_small_match));
  drivers.push_back(mutants_of_scenes_in(home));
  drivers.push_back({"uniform", 1,
                     [](std::uint64_t seed, const Traits& traits) {
                       Random random(seed);
                       return make_uniform(random, traits);
                     },
                     0, Driver::Audience::all, true});
  return drivers;
}

Lane scene_lane(const Driver& driver, const SubjectSpec& spec, const std::string& subject) {
  const auto run = [driver, spec](const Turn& turn) {
    while (play_one_scene(driver, spec, turn) && Clock::now() < turn.end) {
    }
  };
  return {subject, driver.name, driver.weight, false, run, driver.is_optional};
}

}  // namespace hullwalk::farm
