#include "drivers/batch.hpp"

#include <algorithm>

#include "drivers/ai_spam.hpp"
#include "drivers/puzzles.hpp"
#include "drivers/rts_map.hpp"

namespace hullwalk::farm {

Scene make_spam_on_generated_map(std::uint64_t seed, const Traits& traits) {
  Random random(seed);
  const Coord side = std::min(random.pick<Coord>({24, 48, 96, 144, 240}) * kCell, traits.size);
  const Scene map = make_rts_map(random, random.point_in({side / 2, side / 2, side, side}, kCell));
  return make_ai_spam(random, map, traits, 20 + static_cast<std::size_t>(side / kCell));
}

std::vector<Scene> make_batch(std::uint64_t seed, const Traits& traits, std::uint64_t paths) {
  Random seeds(seed);
  std::vector<Scene> scenes;
  for (std::uint64_t in_puzzles = 0, in_spam = 0; in_puzzles + in_spam < paths;) {
    const bool is_puzzle = in_puzzles <= in_spam;
    Random random(seeds.next());
    scenes.push_back(is_puzzle ? make_puzzle(random, traits)
                               : make_spam_on_generated_map(random.next(), traits));
    (is_puzzle ? in_puzzles : in_spam) += scenes.back().queries().size();
  }
  return scenes;
}

}  // namespace hullwalk::farm
