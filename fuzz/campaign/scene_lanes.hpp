#pragma once

#include <filesystem>
#include <vector>

#include "campaign/lane.hpp"

namespace hullwalk::farm {

/// Makes scenes for a subject from a seed.
struct Driver {
  std::string name;
  double weight = 1;
  std::function<Scene(std::uint64_t seed, const Traits&)> make;
  /// Of its map, if it has one.
  Coord side = 0;
  /// Which subjects get its scenes: those without the trait `crowd`, those with it, or all.
  enum class Audience : std::uint8_t { pathfinders, crowds, all } audience = Audience::pathfinders;
  /// It runs only if it is named.
  bool is_optional = false;

  bool suits(const Traits& traits) const {
    return audience == Audience::all || traits.crowd == (audience == Audience::crowds);
  }
};

/// Every driver that makes scenes, with AI spam on each of these maps.
/// Throws InputError for a bad map.
std::vector<Driver> scene_drivers(const Home& home, const std::vector<std::filesystem::path>& maps);

Lane scene_lane(const Driver& driver, const SubjectSpec& spec, const std::string& subject);

}  // namespace hullwalk::farm
