// Kinds of terrain, and what they cost each class of unit.

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace hullwalk {

/// What a cell is made of. Kinds from 3 up are the game's to define: a road, a swamp, one player's
/// doors. A blocked cell keeps its kind, but no unit can enter it.
using TerrainKind = std::uint8_t;

/// The kind that every cell has at first.
inline constexpr TerrainKind kLand = 0;
/// The kind that MovementClass::water() can cross and MovementClass::land() cannot.
inline constexpr TerrainKind kWater = 1;
/// A shore that both land units and ships may enter, and where they can meet.
inline constexpr TerrainKind kLanding = 2;
/// The number of kinds.
inline constexpr std::size_t kTerrainKinds = 256;

/// Says where one sort of unit can go, and at what cost. Register it with World::add_class().
struct MovementClass {
  /// The cost of crossing one cell of each kind, from 1 to 255. Zero, the default, means
  /// impassable. Costs affect which route is chosen.
  std::array<std::uint8_t, kTerrainKinds> costs{};
  /// If this is set, a unit of a crowd is also slowed: its speed is divided by the cost of the cell
  /// under its centre.
  bool slows = false;

  /// Returns a copy with the cost of one kind changed.
  constexpr MovementClass with(TerrainKind kind, std::uint8_t cost) const {
    MovementClass changed = *this;
    changed.costs[kind] = cost;
    return changed;
  }

  /// Returns the class that crosses kLand and kLanding, each at a cost of 1.
  static constexpr MovementClass land() { return MovementClass{}.with(kLand, 1).with(kLanding, 1); }
  /// Returns the class that crosses kWater and kLanding, each at a cost of 1.
  static constexpr MovementClass water() {
    return MovementClass{}.with(kWater, 1).with(kLanding, 1);
  }

  friend constexpr bool operator==(const MovementClass&, const MovementClass&) = default;
};

/// A handle to a movement class, from World::add_class(). It is valid for that world's lifetime.
/// The default id is MovementClass::land() in every world.
struct ClassId {
  std::uint32_t index = 0;

  friend constexpr bool operator==(ClassId, ClassId) = default;
};

/// The most movement classes that a world can have, including the default one.
inline constexpr std::size_t kMaxClasses = 1024;

}  // namespace hullwalk
