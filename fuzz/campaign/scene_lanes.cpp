#include "campaign/scene_lanes.hpp"

#include <algorithm>
#include <memory>

#include "scene/files/moving_ai.hpp"

namespace hullwalk::farm {
namespace {

constexpr const char* kPassedInputs = "passed-inputs";

/// Counts a scene, files its failures and keeps what passed. False once the campaign has had
/// enough.
bool take_played(const Turn& turn, const SubjectSpec& spec, const std::string& driver,
                 const Scene& scene, PlayedScene& played) {
  const Checker& checker = turn.worker.checker(spec);
  const std::string& subject = checker.subject().name();
  const Verdict& verdict = played.verdict;
  turn.worker.ledger.add(subject, verdict.counts);
  turn.report({.inputs = 1,
               .paths = verdict.paths,
               .thorough_paths = verdict.thorough_paths,
               .failed_paths = verdict.failed_paths,
               .lost_paths = verdict.lost_paths});
  turn.worker.passed.mark_regressions(subject, scene, played);
  if (!verdict.failures.empty()) {
    Verdict to_file = verdict;
    // What failed in an earlier input was filed then. That lane asks only about what passed.
    if (driver == kPassedInputs) turn.worker.passed.drop_old_failures(subject, scene, to_file);
    if (!to_file.failures.empty())
      turn.file([&] { turn.worker.collector.sample(spec, checker, scene, to_file); });
  }
  turn.worker.passed.record(subject, driver, scene, played);
  return turn.report({});
}

bool play_one_scene(const Driver& driver, const std::vector<Scene>& known_scenes,
                    const SubjectSpec& spec, const Traits& traits, const Turn& turn) {
  const Checker& checker = turn.worker.checker(spec);
  Pacing& pacing = turn.worker.pacing(checker.subject().name(), driver.name);
  std::uint64_t seed = 0;
  const Scene scene = pacing.choose([&] {
    Random random(seed = turn.next_seed());
    return driver.make({random, traits, known_scenes});
  });
  const CheckDepth depth = pacing.depth(seed);
  const auto start = Clock::now();
  // A growing scene stops by itself, once it takes long enough to be measured.
  PlayedScene played = play_scene(
      checker, scene, depth,
      scene.growth ? turn.campaign_end : std::min(turn.campaign_end, from_now(turn.longest_scene)));
  // The engine's own scenes stay a matter of the seed alone, and a hang says nothing of a pace.
  if (spec.planner.empty() && !scene.growth && depth == CheckDepth::direct &&
      played.verdict.failures.empty())
    pacing.learn(scene, played.verdict.paths, Clock::now() - start);
  return take_played(turn, spec, driver.name, scene, played);
}

bool play_one_world(const Driver& driver, SweepCursor& cursor, const SubjectSpec& spec,
                    const Turn& turn) {
  const std::optional<std::uint64_t> world = cursor.take();
  if (!world) return false;
  const Checker& checker = turn.worker.checker(spec);
  const Scene scene = numbered_world(*world, checker.subject().traits());
  PlayedScene played = play_scene(checker, scene, CheckDepth::direct, turn.campaign_end);
  if (played.verdict.failures.empty() && played.verdict.paths < scene.query_count()) {
    cursor.give_back(*world);
  } else {
    cursor.finish(*world, !played.verdict.failures.empty());
  }
  return take_played(turn, spec, driver.name, scene, played);
}

bool replay_one_input(const SubjectSpec& spec, const Turn& turn) {
  const Checker& checker = turn.worker.checker(spec);
  const std::string text = turn.worker.passed.next_unplayed(checker.subject().name());
  for (const Scene& scene : scenes_if_any(text)) {
    // Its traits may have changed.
    if (!checker.applies(scene)) continue;
    PlayedScene played = play_scene(checker, scene, CheckDepth::direct, turn.campaign_end);
    return take_played(turn, spec, kPassedInputs, scene, played);
  }
  return !text.empty();
}

std::function<void(const Turn&)> until_the_turn_ends(std::function<bool(const Turn&)> play_one) {
  return [play_one = std::move(play_one)](const Turn& turn) {
    while (play_one(turn) && Clock::now() < turn.end) {
    }
  };
}

}  // namespace

std::vector<Driver> drivers_with_maps(const std::vector<MapFile>& maps) {
  // Together they get as much time as the drivers of generated scenes.
  constexpr double kWeightOfAllMaps = 3;
  std::vector<Driver> all;
  for (const MapFile& map : maps) {
    all.push_back(map_driver(map.path.filename().string(), map.load()));
    all.back().weight = kWeightOfAllMaps / static_cast<double>(maps.size());
  }
  all.insert(all.end(), drivers().begin(), drivers().end());
  return all;
}

SharedScenes known_scenes_of(const Home& home) {
  constexpr std::size_t kMostStatementsKept = 200;
  auto scenes = std::make_shared<std::vector<Scene>>();
  for (const std::filesystem::path& folder : {home.corpus(), home.regressions()}) {
    for (const std::filesystem::path& file : files_under(folder, ".scene")) {
      for (Scene& scene : scenes_if_any(read_bytes(file))) {
        scene.growth.reset();
        if (scene.statements.size() <= kMostStatementsKept) scenes->push_back(std::move(scene));
      }
    }
  }
  return scenes;
}

Lane scene_lane(const Driver& driver, const SharedScenes& known_scenes, const SubjectSpec& spec,
                const Greeting& subject) {
  const bool is_promised =
      driver.is_promised_by != nullptr && driver.is_promised_by(subject.traits);
  Lane lane{.subject = subject.name,
            .driver = driver.name,
            .weight = driver.weight,
            .run = {},
            .is_optional = !driver.runs_by_default && !is_promised};
  lane.run = until_the_turn_ends([=](const Turn& turn) {
    return play_one_scene(driver, *known_scenes, spec, subject.traits, turn);
  });
  return lane;
}

Lane sweep_lane(const Driver& driver, const std::shared_ptr<SweepCursor>& cursor,
                const SubjectSpec& spec, const Greeting& subject) {
  Lane lane;
  lane.subject = subject.name;
  lane.driver = driver.name;
  lane.weight = driver.weight;
  lane.run = until_the_turn_ends(
      [=](const Turn& turn) { return play_one_world(driver, *cursor, spec, turn); });
  lane.is_done = [cursor] { return cursor->is_at_end(); };
  return lane;
}

Lane passed_inputs_lane(const PassedSample& sample, const SubjectSpec& spec,
                        const std::string& subject) {
  Lane lane;
  lane.subject = subject;
  lane.driver = kPassedInputs;
  lane.run = until_the_turn_ends([spec](const Turn& turn) { return replay_one_input(spec, turn); });
  lane.is_replay = true;
  lane.is_done = [&sample, subject] { return !sample.has_unplayed(subject); };
  return lane;
}

}  // namespace hullwalk::farm
