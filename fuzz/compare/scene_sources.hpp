#pragma once

#include <string>
#include <vector>
#include "drivers/driver.hpp"

namespace hullwalk::farm {

/// One kind of scene that a comparison plays.
struct SceneSource {
  std::string name;
  std::function<Scene(Random&)> make;
  /// Its share of the time, relative to the others.
  double weight = 1;
};

/// From the drivers with these names, or with none, from those that make many independent scenes.
/// Each drill is a source of its own. Throws InputError for a name that serves no such subject.
std::vector<SceneSource> scene_sources(const std::vector<Driver>& drivers,
                                       const std::vector<std::string>& names, const Traits& traits,
                                       const std::vector<Scene>& known_scenes);

}  // namespace hullwalk::farm
