#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scene/scene.hpp"

namespace hullwalk::farm {

/// What a subject accepts and what it promises. The farm sends and checks no more.
struct Traits {
  bool edits = false;
  bool anywhere = false;
  bool rects = false;
  bool radius = false;
  bool from = false;
  bool limits = false;
  bool terrain = false;
  bool ranges = false;
  bool routes = false;
  bool ferries = false;
  bool crowd = false;

  bool nearest = false;
  bool shortest = false;
  bool octile = false;
  bool taut = false;
  bool convex_hulls = false;

  Coord tolerance = 0;
  Coord size = 256 * kCell;
  /// The kind of floating point that the answers depend on; empty if they depend on none.
  std::string floats{};

  /// Accepts any scene of obstacles and plain paths.
  static Traits any_scene();
};

/// A subject's first line.
struct Greeting {
  std::string name{};
  Traits traits{};
  std::vector<std::string> unknown_traits{};
  /// Why the line is no greeting; empty if it is one.
  std::string problem{};
};

Greeting parse_greeting(std::string_view line);
std::string format_greeting(std::string_view name, const Traits& traits);

/// The first trait that the scene needs and the subject lacks; empty if the scene applies.
std::string missing_trait(const Traits& traits, const Scene& scene);

}  // namespace hullwalk::farm
