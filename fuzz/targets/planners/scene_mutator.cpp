#include "targets/planners/scene_mutator.hpp"

#include <algorithm>
#include <utility>

#include "drivers/gates.hpp"
#include "drivers/grids.hpp"
#include "drivers/mutation.hpp"
#include "drivers/placement.hpp"
#include "drivers/polygons.hpp"
#include "drivers/puzzles.hpp"
#include "drivers/skirmish.hpp"
#include "scene/files/scene_file.hpp"
#include "scene/scene_text.hpp"
#include "scene/transform.hpp"

namespace hullwalk::farm {
namespace {

// Mutation stays near its parents, and a generator goes anywhere.
constexpr std::size_t kMutantsPerFreshScene = 8;

/// libFuzzer rewards higher counts, so left alone it breeds scenes of fifty queries and crawls.
void keep_few_queries(Scene& scene, unsigned seed) {
  constexpr std::size_t kMostQueries = 5;
  if (scene.has_crowd()) return;
  const std::size_t count = scene.query_count();
  if (count <= kMostQueries) return;
  // In a row, since what one leaves behind is for the next to trip over. New ones come last.
  Random random(seed);
  const std::size_t spare = count - kMostQueries;
  const std::size_t first = random.one_in(2) ? spare : random.below(spare + 1);
  std::size_t number = 0;
  std::erase_if(scene.statements, [&](const Statement& statement) {
    if (as<PathQuery>(statement) == nullptr) return number >= first + kMostQueries;
    return ++number <= first || number > first + kMostQueries;
  });
}

/// Huge worlds and units win the same reward, and each costs as much as a hundred small ones.
void mostly_keep_small(Scene& scene, unsigned seed) {
  constexpr Coord kReach = 48 * kCell;
  if (seed % 32 == 0) return;
  if (scene.size.x > 6 * kReach || scene.size.y > 6 * kReach) {
    const std::vector<PathQuery*> paths = every<PathQuery>(scene);
    const Vec start = scene.bounds().closest_to(paths.empty() ? Vec{} : paths.front()->start);
    scene = cropped(
        scene, Box::around(start, start).grown(kReach).covering_cells().clipped(scene.bounds()));
  }
  for (PathQuery* query : every<PathQuery>(scene)) query->radius %= 4 * kCell;
}

/// A router's work grows with the world, even where nothing is. Whole tiles go, so borders stay.
void mostly_drop_empty_tiles(Scene& scene, unsigned seed) {
  if (seed % 8 == 0) return;
  const std::optional<Box> used = extent_of(scene);
  if (!used) return;
  Box window = used->grown(8 * kCell).covering_cells().clipped(scene.bounds());
  window.x0 = round_down(window.x0, kTile);
  window.y0 = round_down(window.y0, kTile);
  if (!window.is_empty() && window != scene.bounds()) scene = cropped(scene, window);
}

}  // namespace

std::optional<Scene> SceneMutator::scene_in(std::string_view text) const {
  if (text == last_text_) return last_scene_;
  std::vector<Scene> scenes = scenes_if_any(text);
  return scenes.size() == 1 ? std::optional(std::move(scenes.front())) : std::nullopt;
}

Scene SceneMutator::fresh_scene(Random& random) const {
  if (traits_.crowd) return make_skirmish(random);
  if (traits_.polygons && !random.one_in(3)) return make_polygons(random, traits_);
  if (traits_.moves_on_a_grid() && random.one_in(2)) return make_grid(random, traits_);
  if (!random.one_in(traits_.routes ? 2 : 6)) return make_puzzle(random, traits_);
  Traits smaller = traits_;
  if (traits_.routes && !random.one_in(4)) smaller.size = std::min(smaller.size, 72 * kCell);
  return make_gates(random, smaller);
}

std::size_t SceneMutator::mutate(std::string_view parent, std::span<std::uint8_t> out,
                                 unsigned seed) {
  Random random(seed);
  std::optional<Scene> scene =
      random.one_in(kMutantsPerFreshScene) ? std::nullopt : scene_in(parent);
  if (!scene) return emit(fresh_scene(random), out, seed);
  // A change costs far less than a run.
  for (std::size_t changes = 1 + random.below(3); changes > 0; --changes)
    scene = mutated(random, std::move(*scene), traits_);
  return emit(std::move(*scene), out, seed);
}

std::size_t SceneMutator::cross(std::string_view first, std::string_view second,
                                std::span<std::uint8_t> out, unsigned seed) {
  Random random(seed);
  // libFuzzer asks for as many crossings as mutations, and they mostly make scenes larger.
  if (!random.one_in(4)) return 0;
  std::optional<Scene> scene = scene_in(first);
  const std::optional<Scene> donor = scene_in(second);
  if (!scene || !donor) return 0;
  return emit(crossed(random, std::move(*scene), *donor, traits_), out, seed);
}

/// Drops whole statements until the text fits, since a cut line would not parse.
std::size_t SceneMutator::emit(Scene scene, std::span<std::uint8_t> out, unsigned seed) {
  keep_few_queries(scene, seed);
  if (traits_.routes) mostly_drop_empty_tiles(scene, seed);
  mostly_keep_small(scene, seed);
  if (steer_ != nullptr) steer_(scene, seed);
  std::string text = to_text(scene);
  for (Random random(seed); text.size() > out.size() && !scene.statements.empty();) {
    const std::size_t excess = scene.statements.size() * (text.size() - out.size()) / text.size();
    for (std::size_t left = excess + 1; left > 0; --left) {
      scene.statements.erase(scene.statements.begin() +
                             static_cast<std::ptrdiff_t>(random.below(scene.statements.size())));
    }
    repair(scene);
    text = to_text(scene);
  }
  const std::size_t size = std::min(text.size(), out.size());
  std::copy_n(text.begin(), size, out.begin());
  last_text_ = std::move(text);
  last_scene_ = std::move(scene);
  return size;
}

}  // namespace hullwalk::farm
