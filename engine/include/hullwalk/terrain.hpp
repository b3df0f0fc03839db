#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace hullwalk {

/// What a cell is made of. Kinds from 3 up mean what the game likes: a road, a swamp, one player's
/// doors. A blocked cell keeps its kind, and is shut to everyone.
using TerrainKind = std::uint8_t;

inline constexpr TerrainKind kLand = 0;
inline constexpr TerrainKind kWater = 1;
/// A shore that both land units and ships may enter, and where they can meet.
inline constexpr TerrainKind kLanding = 2;
inline constexpr std::size_t kTerrainKinds = 256;

/// What it costs one sort of unit to cross a cell of each kind. Zero shuts it out.
struct MovementClass {
  std::array<std::uint8_t, kTerrainKinds> costs{};

  constexpr MovementClass with(TerrainKind kind, std::uint8_t cost) const {
    MovementClass changed = *this;
    changed.costs[kind] = cost;
    return changed;
  }

  static constexpr MovementClass land() { return MovementClass{}.with(kLand, 1).with(kLanding, 1); }
  static constexpr MovementClass water() {
    return MovementClass{}.with(kWater, 1).with(kLanding, 1);
  }

  friend constexpr bool operator==(const MovementClass&, const MovementClass&) = default;
};

/// Names a movement class of one world. The default is MovementClass::land().
struct ClassId {
  std::uint32_t index = 0;

  friend constexpr bool operator==(ClassId, ClassId) = default;
};

inline constexpr std::size_t kMaxClasses = 1024;

}  // namespace hullwalk
