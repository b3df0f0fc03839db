#pragma once

#include <array>
#include <optional>
#include <vector>

#include "scene/terrain.hpp"

namespace hullwalk::farm {

/// A diagonal stands for the sliver of the plane that lies next to a point in that direction.
inline constexpr std::array<Vec, 4> kDiagonals{{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

constexpr bool fills(const Box& box, Vec point, Vec diagonal) {
  // Half a unit along the diagonal, in doubled coordinates, where it can lie on no side.
  const Box doubled{2 * box.x0, 2 * box.y0, 2 * box.x1, 2 * box.y1};
  return doubled.holds(point + point + diagonal);
}

/// Whether a direction lies in a diagonal's sliver or along its border.
constexpr bool leans_toward(Vec direction, Vec diagonal) {
  return direction.x * diagonal.x >= 0 && direction.y * diagonal.y >= 0;
}

/// Four boxes that cover `outer`, apart from `inner`.
std::array<Box, 4> boxes_round(const Box& inner, const Box& outer);

/// The terrain with its obstacles grown, so that the unit is a point.
class Space {
 public:
  Space(const Terrain& terrain, Coord growth)
      : terrain_(&terrain), growth_(growth), bounds_(terrain.bounds().grown(-growth)) {}

  /// The same, with everything outside the window an obstacle too.
  Space within(const Box& window) const;

  const Box& bounds() const { return bounds_; }
  /// Every obstacle that touches the bounds, cut off anywhere beyond them.
  std::vector<Box> obstacles() const;
  /// At least those that touch the segment, and the outside as four boxes.
  std::vector<Box> obstacles_along(Vec a, Vec b) const;
  /// The same as the terrain has them, and without the outside.
  std::vector<Box> ungrown_obstacles_along(Vec a, Vec b) const;

  /// The diagonals along which a point is free: none if it is no place for the unit.
  std::vector<Vec> free_diagonals(Vec point) const;
  /// The diagonals in which a path may leave the query's start.
  std::vector<Vec> exits(const PathQuery& query) const;

 private:
  const Terrain* terrain_;
  Coord growth_;
  Box bounds_;
};

inline bool is_pinch(const std::vector<Vec>& free_diagonals) {
  return free_diagonals.size() == 2 && free_diagonals[0] + free_diagonals[1] == Vec{};
}

}  // namespace hullwalk::farm
