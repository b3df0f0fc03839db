// A small example of a shape, which the invariant subject.growth then plays in ever larger sizes.

#include "drivers/driver.hpp"
#include "drivers/fit.hpp"
#include "scene/shapes.hpp"

namespace hullwalk::farm {
namespace {

Scene make_growing_scene(const DriverInput& input) {
  constexpr std::size_t kVariations = 6;
  constexpr Coord kSideOfExample = 24 * kCell;
  const Traits& traits = input.traits;
  std::vector<const GrowingShape*> suited;
  for (const GrowingShape& shape : shapes()) {
    const bool is_for_a_crowd = shape.needs == &Traits::crowd;
    if (is_for_a_crowd == traits.crowd && (shape.needs == nullptr || traits.*shape.needs))
      suited.push_back(&shape);
  }
  const GrowingShape& shape = *input.random.pick(suited);
  const std::uint64_t seed = input.random.below(kVariations);
  Scene scene = fitted(shape.make(shape.least, seed, kSideOfExample), traits);
  scene.growth = Growth{std::string(shape.name), seed};
  return scene;
}

}  // namespace

Driver growth_driver() {
  return {.make = make_growing_scene,
          .serves = any_traits,
          .runs_by_default = false,
          .is_promised_by = [](const Traits& traits) { return traits.growth.has_value(); }};
}

}  // namespace hullwalk::farm
