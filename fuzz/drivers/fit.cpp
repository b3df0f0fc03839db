#include "drivers/fit.hpp"

#include <algorithm>

#include "scene/feature.hpp"
#include "scene/movers.hpp"
#include "scene/transform.hpp"

namespace hullwalk::farm {

Scene fitted(Scene scene, const Traits& traits) {
  repair(scene);
  if (traits.movers) fit_to_movers(scene, traits);
  if (missing_trait(traits, scene).empty()) return scene;
  forget_expectations(scene);
  if (scene.size.x > traits.size || scene.size.y > traits.size) {
    scene = cropped(scene, scene.bounds().clipped({0, 0, traits.size, traits.size}));
  }

  // From the last, since stripping a later feature may leave an earlier one in its place: paint
  // becomes `clear`, which takes the trait `edits`.
  std::for_each(features().rbegin(), features().rend(), [&](const Feature& feature) {
    if (!(traits.*feature.trait) && feature.is_used_in(scene)) feature.strip(scene);
  });
  return scene;
}

}  // namespace hullwalk::farm
