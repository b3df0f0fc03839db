#pragma once

#include <array>
#include <span>
#include <string>

#include <optional>
#include "scene/movement.hpp"
#include "scene/scene.hpp"

namespace hullwalk::farm {

/// What a subject accepts and what it promises. The farm sends and checks no more.
struct Traits {
#define FEATURE(name) bool name = false;  // NOLINT(bugprone-macro-parentheses)
#define PROMISE FEATURE
#include "scene/traits.def"
#undef PROMISE
#undef FEATURE

  Coord tolerance = 0;
  Coord size = 256 * kCell;
  /// The kind of floating point that the answers depend on; empty if they depend on none.
  std::string floats{};

  Moves moves = Moves::any_angle;
  Corners corners = Corners::never;
  double diagonal = kTrueDiagonal;
  Price price = Price::mean;
  Body body = Body::square;
  std::optional<CostBound> optimal{};
  /// Its CPU time grows by at most this power of the size of a task.
  std::optional<double> growth{};

  /// The word `movers` sets `crowd` too. Such a crowd has only the abilities that it names.
  bool has_crowd_that(bool Traits::*ability) const { return crowd && (!movers || this->*ability); }
  bool moves_on_a_grid() const { return moves != Moves::any_angle; }
  /// Whether its unit is not the square of docs/geometry.md, or does not move as that does.
  bool has_other_geometry() const { return moves_on_a_grid() || body == Body::disc; }
  bool names_movement_rules() const {
    return has_other_geometry() || polygons || start_in_wall || partial;
  }

  /// Accepts any scene of obstacles and plain paths.
  static Traits any_scene();
};

using TraitFlag = bool Traits::*;

struct NamedTrait {
  std::string name;
  TraitFlag flag;
};

inline constexpr std::array kCrowdPromises{
#define PROMISE(name) &Traits::name,
#include "scene/crowd_promises.def"
#undef PROMISE
};

/// The features that add to the statements of a crowd.
inline constexpr std::array kCrowdFeatures{&Traits::teams, &Traits::orders,  &Traits::chase,
                                           &Traits::set,   &Traits::patrols, &Traits::handling};

/// The traits that are plain words.
std::span<const NamedTrait> named_traits();
const std::string& name_of(TraitFlag flag);

/// The first trait that the scene needs and the subject lacks; empty if the scene applies.
std::string missing_trait(const Traits& traits, const Scene& scene);

}  // namespace hullwalk::farm
