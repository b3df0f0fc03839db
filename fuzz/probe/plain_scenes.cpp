#include "probe/plain_scenes.hpp"

#include <algorithm>
#include "drivers/exhaustive.hpp"
#include "drivers/grids.hpp"
#include "scene/files/scene_file.hpp"

namespace hullwalk::farm {
namespace {

std::vector<Scene> seeded_grids(Traits traits, Coord largest_side, std::size_t count) {
  traits.size = std::min(largest_side, 16 * kCell);
  Random random(1);
  std::vector<Scene> scenes;
  while (scenes.size() < count) {
    Scene scene = make_grid(random, traits);
    const bool is_wanted = !traits.terrain || !every<PathQuery>(scene).front()->costs.is_flat();
    drop_paths_to_the_start(scene);
    if (is_wanted) scenes.push_back(std::move(scene));
  }
  return scenes;
}

struct FeatureScene {
  TraitFlag feature;
  /// In a world of 9 × 9 cells.
  std::string_view statements;
};

constexpr std::array<FeatureScene, 10> kFeatureScenes{{
    {&Traits::edits,
     "path 1.5 4.5 7.5 4.5; block 4 0 5 9; path 1.5 4.5 7.5 4.5; clear 4 6 5 8; path 1.5 4.5 7.5 "
     "4.5"},
    {&Traits::terrain,
     "terrain 3 0 6 9 water; path 1.5 4.5 7.5 4.5; path 1.5 4.5 7.5 4.5 costs=water:2"},
    {&Traits::terrain, "terrain 3 0 6 7 7; path 1.5 1.5 7.5 1.5; path 1.5 1.5 4.5 1.5 costs=7:3"},
    {&Traits::anywhere,
     "block 4 2 5 7; path 1.25 4.75 7.75 3.25; path 3.75 2.25 3.25 2.75; path 1.25 1.25 12 3"},
    {&Traits::radius,
     "block 4 0 5 4; block 4 5 5 9; path 1.5 1.5 7.5 1.5 radius=0.75; path 1.5 1.5 7.5 1.5 "
     "radius=0.25"},
    {&Traits::radius, "block 4 0 5 5; path 1.5 1.5 7.5 1.5 radius=1.25"},
    // A disc fits between these corners, and a square does not.
    {&Traits::radius, "block 0 0 4 4; block 5 5 9 9; path 2.5 6.5 6.5 2.5 radius=0.55"},
    {&Traits::rects,
     "rect 4.25 -1 4.75 4.25; rect 4.25 4.75 4.75 10; path 1.5 1.5 7.5 1.5; path 4.5 1.5 7.5 1.5"},
    {&Traits::polygons, "poly 3 -1 8 7 2 -1; path 1.5 1.5 7.5 1.5; path 3.5 4.5 7.5 1.5"},
    {&Traits::polygons, "poly 4 -1 5 -1 4.5 40; path 1.5 1.5 7.5 1.5"},
}};

}  // namespace

std::vector<Scene> scenes_of_walls(Coord largest_side) {
  std::vector<Scene> scenes = seeded_grids({}, largest_side, 80);
  for (std::uint64_t world = 0; world < worlds_up_to({2, 2}); ++world)
    scenes.push_back(numbered_world(world, {}));
  for (Scene& scene : scenes) drop_paths_to_the_start(scene);
  return scenes;
}

std::vector<Scene> scenes_of_forks() {
  std::vector<Scene> scenes;
  // The straight way saves a little where it can cut its two corners, so each has a longer twin.
  for (const Vec fork : {Vec{10, 1},
                         {10, 3},
                         {12, 5},
                         {17, 7},
                         {20, 7},
                         {20, 9},
                         {10, 6},
                         {10, 9},
                         {37, 15},
                         {39, 16}}) {
    scenes.insert(scenes.end(), {make_fork(fork.x, fork.y), make_fork(fork.x, fork.y + 1)});
  }
  return scenes;
}

std::vector<Scene> scenes_of_costs(Coord largest_side) {
  Traits traits;
  traits.terrain = true;
  return seeded_grids(traits, largest_side, 50);
}

std::vector<Scene> scenes_needing(TraitFlag feature) {
  std::vector<Scene> scenes;
  for (const FeatureScene& known : kFeatureScenes) {
    if (known.feature != feature) continue;
    std::string text = "scene 1; world 9 9; " + std::string(known.statements);
    std::replace(text.begin(), text.end(), ';', '\n');
    scenes.push_back(parse_scene(text));
  }
  return scenes;
}

}  // namespace hullwalk::farm
