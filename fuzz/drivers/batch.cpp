#include "drivers/batch.hpp"

#include <algorithm>
#include <array>

#include "drivers/ai_spam.hpp"
#include "drivers/gates.hpp"
#include "drivers/match.hpp"
#include "drivers/puzzles.hpp"
#include "drivers/rts_map.hpp"
#include "drivers/skirmish.hpp"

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
  std::array<std::uint64_t, 3> made{};
  while (made[0] + made[1] + made[2] < paths) {
    const auto kind =
        static_cast<std::size_t>(std::min_element(made.begin(), made.end()) - made.begin());
    Random random(seeds.next());
    if (traits.crowd) {
      // A stretch of ticks is as much work as this many paths.
      constexpr std::uint64_t kPathsPerStretch = 40;
      scenes.push_back(kind == 2 ? make_small_match(random) : make_skirmish(random));
      made[kind] += kPathsPerStretch * scenes.back().queries().size();
      continue;
    }
    scenes.push_back(kind == 2 ? make_spam_on_generated_map(random.next(), traits)
                               : (kind == 0 ? make_puzzle : make_gates)(random, traits));
    made[kind] += scenes.back().queries().size();
  }
  return scenes;
}

}  // namespace hullwalk::farm
