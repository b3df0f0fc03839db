// The edge walk against `legacy`, and against its own checks.

#include <deque>

#include "bench.hpp"
#include "drivers/ai_spam.hpp"
#include "drivers/batch.hpp"
#include "invariants/checker.hpp"
#include "legacy/pathfinder.hpp"
#include "scene/files/scene_file.hpp"
#include "scene/random.hpp"
#include "subjects/builtin.hpp"
#include "subjects/engine/scene_world.hpp"

namespace hullwalk::bench {
namespace {

using farm::Box;
using farm::Coord;
using farm::kCell;
using farm::Scene;
using farm::Vec;

constexpr Coord kRadius = kCell * 2 / 5;
constexpr Coord kTownSide = 32 * kCell;
constexpr std::size_t kScenes = 20;
constexpr std::size_t kQueriesInAScene = 25;

Box body_at(Vec place) { return Box::around(place, place).grown(kRadius); }

/// A town in the middle of an open field. Nothing overlaps, and one obstacle in eight is a
/// building.
class Town {
 public:
  explicit Town(std::uint64_t seed) : random_(seed) {}

  Scene with_short_paths(std::size_t obstacles) && {
    fill(obstacles);
    for (std::size_t i = 0; i < kQueriesInAScene; ++i) ask(free_place(), free_place());
    return std::move(scene_);
  }

  /// Ranks of units stand round the one that asks, too close for it to pass.
  Scene with_a_surrounded_unit(Coord ranks) && {
    const Vec middle{scene_.size.x / 2, scene_.size.y / 2};
    const auto jitter = [&] { return random_.between(-kCell / 8, kCell / 8); };
    constexpr Coord kPitch = kCell * 9 / 8;
    for (Coord y = -ranks; y <= ranks; ++y) {
      for (Coord x = -ranks; x <= ranks; ++x) {
        if (x != 0 || y != 0)
          add(farm::Edit::Kind::rect,
              body_at(middle + Vec{x * kPitch + jitter(), y * kPitch + jitter()}));
      }
    }
    taken_.push_back(body_at(middle).grown(ranks * kPitch));
    fill(100);
    for (std::size_t i = 0; i < kQueriesInAScene; ++i) ask(middle, free_place());
    return std::move(scene_);
  }

 private:
  Vec any_place(Coord step) {
    return random_.point_in({kTownSide, kTownSide, 2 * kTownSide, 2 * kTownSide}, step);
  }
  bool is_free(const Box& box) const {
    return std::none_of(taken_.begin(), taken_.end(), [&](const Box& b) { return b.touches(box); });
  }
  Vec free_place() {
    for (;;) {
      if (const Vec place = any_place(1); is_free(body_at(place))) return place;
    }
  }
  void add(farm::Edit::Kind kind, const Box& box) {
    scene_.add(kind, box);
    taken_.push_back(box);
  }
  void fill(std::size_t obstacles) {
    while (scene_.statements.size() < obstacles) {
      if (scene_.statements.size() % 8 != 0) {
        add(farm::Edit::Kind::rect, body_at(free_place()));
        continue;
      }
      const Vec corner = any_place(kCell);
      const Coord side = random_.between(2, 4) * kCell;
      const Box site = Box::around(corner, corner + Vec{side, side});
      if (is_free(site)) add(farm::Edit::Kind::block, site);
    }
  }
  void ask(Vec start, Vec goal) {
    scene_.statements.emplace_back(farm::PathQuery{start, goal, kRadius});
  }

  farm::Random random_;
  Scene scene_{{3 * kTownSide, 3 * kTownSide}};
  std::vector<Box> taken_;
};

/// All edits come before the first query.
template <class Pathfinder>
void time_scenes(benchmark::State& state, const std::vector<Scene>& scenes) {
  std::deque<farm::SceneWorld> worlds;
  std::vector<std::pair<const World*, Query>> queries;
  for (const Scene& scene : scenes) {
    farm::SceneWorld& world = worlds.emplace_back(scene.size);
    for (const farm::Statement& statement : scene.statements) {
      if (const auto* edit = farm::as<farm::Edit>(statement)) world.apply(*edit);
    }
    for (const farm::PathQuery* query : farm::every<farm::PathQuery>(scene))
      queries.emplace_back(&world.world(), world.to_query(*query));
  }
  Pathfinder finder;
  std::vector<bool> has_reached(queries.size());
  time_queries(state, queries.size(), [&](std::size_t i) {
    has_reached[i] =
        finder.find_path(*queries[i].first, queries[i].second).status == Status::reached;
  });
  state.counters["reached"] =
      static_cast<double>(std::count(has_reached.begin(), has_reached.end(), true));
}

void add_both(const std::string& name, const std::vector<Scene>& scenes) {
  add("walks/walk/" + name,
      [scenes](benchmark::State& state) { time_scenes<Walker>(state, scenes); });
  add("walks/legacy/" + name,
      [scenes](benchmark::State& state) { time_scenes<legacy::Pathfinder>(state, scenes); });
}

template <class Make>
std::string add_towns(const std::string& kind, std::size_t size, const Make& make) {
  std::vector<Scene> scenes;
  for (std::uint64_t seed = 1; seed <= kScenes; ++seed) scenes.push_back(make(Town(seed)));
  std::string name = kind + "/" + std::to_string(size);
  add_both(name, scenes);
  return name;
}

/// The engine alone, as a game would call it.
void play_unchecked(Walker& walker, const Scene& scene) {
  farm::SceneWorld world(scene.size);
  for (const farm::Statement& statement : scene.statements) {
    if (const auto* edit = farm::as<farm::Edit>(statement)) {
      world.apply(*edit);
      continue;
    }
    const auto& asked = *farm::as<farm::PathQuery>(statement);
    WalkOptions options{.work_budget = asked.budget};
    if (asked.margin) options.search_margin = Fixed::from_raw(*asked.margin);
    const Query query = world.to_query(asked);
    benchmark::DoNotOptimize(walker.find_path(world.world(), query, options).work);
  }
}

void time_spam(benchmark::State& state, bool is_checked) {
  std::vector<Scene> scenes;
  const farm::BuiltinSubject& walk = *farm::find_planner("walk");
  for (std::uint64_t seed = 1; seed <= 100; ++seed) {
    farm::Random random(seed);
    scenes.push_back(farm::make_spam_on_generated_map(random, walk.traits));
  }
  const farm::Checker checker(farm::start_in_process(walk));
  Walker walker;
  time_queries(state, scenes.size(), [&](std::size_t i) {
    if (!is_checked) return play_unchecked(walker, scenes[i]);
    if (!checker.check(scenes[i], farm::CheckDepth::direct).failures.empty())
      state.SkipWithError("a path is wrong");
  });
}

}  // namespace

void add_walk_benchmarks() {
  std::vector<std::string> cases;
  for (const std::size_t count : {20U, 50U, 100U, 200U}) {
    cases.push_back(add_towns(
        "short", count, [count](Town town) { return std::move(town).with_short_paths(count); }));
  }
  add_ratios("legacy over walk, on short paths", "walks/legacy/", "walks/walk/", cases);
  cases.clear();
  for (const std::size_t ranks : {1U, 2U, 3U}) {
    cases.push_back(add_towns("surrounded", ranks, [ranks](Town town) {
      return std::move(town).with_a_surrounded_unit(static_cast<Coord>(ranks));
    }));
  }
  add_ratios("legacy over walk, for a surrounded unit", "walks/legacy/", "walks/walk/", cases);
  add_both("worst", farm::load_scenes(HULLWALK_SOURCE "/regressions/slow/walk.scene").scenes);
  add_ratio("legacy over walk, on the worst scene of walk", "walks/legacy/worst",
            "walks/walk/worst");

  add("spam/checked", [](benchmark::State& state) { time_spam(state, true); });
  add("spam/unchecked", [](benchmark::State& state) { time_spam(state, false); });
  add_ratio("AI spam with its checks over the same without", "spam/checked", "spam/unchecked");
}

}  // namespace hullwalk::bench
