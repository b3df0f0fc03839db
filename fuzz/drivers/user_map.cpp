#include <algorithm>
#include <memory>

#include "drivers/ai_spam.hpp"
#include "drivers/driver.hpp"
#include "drivers/fit.hpp"
#include "drivers/match.hpp"

namespace hullwalk::farm {

Driver map_driver(const std::string& file_name, Scene map) {
  const Coord side = std::max(map.size.x, map.size.y);
  const auto make = [shared =
                         std::make_shared<const Scene>(std::move(map))](const DriverInput& input) {
    Random& random = input.random;
    if (input.traits.crowd)
      return fitted(make_match(random, *shared, {100, 400, random.one_in(2)}), input.traits);
    // Enough queries to outweigh sending the map.
    return make_ai_spam(random, *shared, input.traits, 200 + shared->statements.size() / 40);
  };
  return {.make = make, .serves = any_traits, .map_side = side, .name = "ai-spam:" + file_name};
}

}  // namespace hullwalk::farm
