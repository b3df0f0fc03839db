#include "scene/traits.hpp"

#include <algorithm>

#include "scene/feature.hpp"
#include "scene/movers.hpp"

namespace hullwalk::farm {

Traits Traits::any_scene() {
  Traits traits;
  traits.edits = traits.anywhere = traits.rects = traits.radius = true;
  traits.from = traits.limits = true;
  traits.size = kLargestSide;
  return traits;
}

std::span<const NamedTrait> named_traits() {
  static const std::vector<NamedTrait> table = [] {
    std::vector<NamedTrait> traits{
#define FEATURE(name) {#name, &Traits::name},
#define PROMISE FEATURE
#include "scene/traits.def"
#undef PROMISE
#undef FEATURE
    };
    for (NamedTrait& trait : traits) std::replace(trait.name.begin(), trait.name.end(), '_', '-');
    return traits;
  }();
  return table;
}

const std::string& name_of(TraitFlag flag) {
  return std::find_if(named_traits().begin(), named_traits().end(),
                      [&](const NamedTrait& trait) { return trait.flag == flag; })
      ->name;
}

std::string missing_trait(const Traits& traits, const Scene& scene) {
  const Coord side = std::max(scene.size.x, scene.size.y);
  if (side > traits.size) return "size=" + decimal(side);
  // Nothing else matters to a subject that has no crowd.
  if (!traits.crowd && scene.has_crowd()) return name_of(&Traits::crowd);
  if (traits.movers && !every<PathQuery>(scene).empty()) return name_of(&Traits::crowd);
  std::vector<const Feature*> lacking;
  for (const Feature& feature : features()) {
    if (!(traits.*feature.trait)) lacking.push_back(&feature);
  }
  Position position{scene.bounds()};
  for (const Statement& statement : scene.statements) {
    for (const Feature* feature : lacking) {
      if (feature->is_used_by(statement, position)) return name_of(feature->trait);
    }
    if (const auto* command = as<Command>(statement); command != nullptr && traits.movers) {
      if (const TraitFlag missing = missing_for_movers(traits, *command)) return name_of(missing);
    }
    position.pass(statement);
  }
  return {};
}

}  // namespace hullwalk::farm
