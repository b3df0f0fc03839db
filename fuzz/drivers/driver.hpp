// A driver makes scenes from a seed. Each is one file and one line in drivers.def.

#pragma once

#include <functional>
#include <span>
#include <string>

#include "scene/random.hpp"
#include "scene/traits.hpp"

namespace hullwalk::farm {

/// What a driver may draw on.
struct DriverInput {
  Random& random;
  /// Of the subject that the scene is for.
  const Traits& traits;
  /// The small scenes of the home's corpus and suite.
  const std::vector<Scene>& known_scenes;
};

inline bool has_no_crowd(const Traits& traits) { return !traits.crowd; }
inline bool has_a_crowd(const Traits& traits) { return traits.crowd; }
inline bool any_traits(const Traits& /*traits*/) { return true; }

struct Driver {
  /// The scene must apply to the subject, and follow from the input alone.
  std::function<Scene(const DriverInput&)> make;
  /// Whether it makes scenes for a subject with these traits.
  bool (*serves)(const Traits&) = has_no_crowd;
  /// Its share of a campaign's time, relative to the others.
  double weight = 1;
  /// Whether a campaign runs it without being told to.
  bool runs_by_default = true;
  /// Whether it does so all the same for a subject with these traits; null if for none.
  bool (*is_promised_by)(const Traits&) = nullptr;
  /// The longer side of its map, if it has one, and that of the parts on which it plays.
  Coord map_side = 0;
  Coord part_side = 0;

  /// A campaign goes through its scenes in order, in place of drawing them at random.
  bool is_exhaustive = false;

  /// The table sets this.
  std::string name{};
};

#define DRIVER(name) Driver name##_driver();
#include "drivers/drivers.def"
#undef DRIVER

std::span<const Driver> drivers();

/// AI spam, or for a crowd a match, on a user's map.
Driver map_driver(const std::string& file_name, Scene map);

}  // namespace hullwalk::farm
