#include <algorithm>
#include <cmath>
#include <memory>

#include "drivers/ai_spam.hpp"
#include "drivers/driver.hpp"
#include "drivers/fit.hpp"
#include "drivers/match.hpp"
#include "scene/terrain.hpp"

namespace hullwalk::farm {
namespace {

// A scene sends its whole map to the subject. A map of more blocks than the first number is played
// in parts with about as many as the second.
constexpr std::size_t kMostBlocksWhole = 100'000;
constexpr double kBlocksInAPart = 20'000;

Scene play_on(const Scene& map, const DriverInput& input) {
  Random& random = input.random;
  if (input.traits.crowd)
    return fitted(make_match(random, map, {100, 400, random.one_in(2)}), input.traits);
  // Enough queries to outweigh sending the map.
  return make_ai_spam(random, map, input.traits, 200 + map.statements.size() / 40);
}

Scene random_part(const Terrain& map, Coord side, Random& random) {
  const Vec size{std::min(side, map.bounds().x1), std::min(side, map.bounds().y1)};
  const Vec low = random.point_in(Box::around({}, map.bounds().high() - size), kCell);
  Terrain part(size);
  map.for_each_run(Box::around(low, low + size), [&](const Box& run) {
    part.apply({Edit::Kind::block, run.moved(Vec{} - low)});
  });
  return part.to_scene();
}

}  // namespace

Driver map_driver(const std::string& file_name, Scene map) {
  const Coord side = std::max(map.size.x, map.size.y);
  Driver driver{.make = {},
                .serves = any_traits,
                .map_side = side,
                .part_side = side,
                .name = "ai-spam:" + file_name};
  const std::size_t blocks = map.statements.size();
  if (blocks <= kMostBlocksWhole) {
    driver.make = [whole = std::make_shared<const Scene>(std::move(map))](
                      const DriverInput& input) { return play_on(*whole, input); };
    return driver;
  }
  const double cells = in_cells(map.size.x) * in_cells(map.size.y);
  driver.part_side =
      std::llround(std::sqrt(cells * kBlocksInAPart / static_cast<double>(blocks))) * kCell;
  driver.make = [whole = std::make_shared<const Terrain>(Terrain::before(map, blocks)),
                 part_side = driver.part_side](const DriverInput& input) {
    return play_on(random_part(*whole, part_side, input.random), input);
  };
  return driver;
}

}  // namespace hullwalk::farm
