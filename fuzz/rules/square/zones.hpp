#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "rules/square/space.hpp"

namespace hullwalk::farm {

/// The free space, cut along the obstacles' sides into boxes. Two faces are in one zone if a chain
/// of shared sides of positive length joins them.
class Zones {
 public:
  explicit Zones(const Space& space);

  const std::vector<Box>& faces() const { return faces_; }
  /// The faces that a unit can reach by leaving `start` along one of the diagonals.
  std::vector<Box> reachable(Vec start, const std::vector<Vec>& diagonals) const;

  /// The faces of the zones that come to a side of `window` which is none of `world`.
  std::vector<Box> leaving(const Box& window, const Box& world) const;

 private:
  template <class Predicate>
  std::vector<Box> joined_to(const Predicate& is_source) const;
  std::size_t zone_of(std::size_t face) const;
  void add_slab(const Box& slab, const std::vector<Box>& obstacles,
                std::vector<std::size_t>& above);

  std::vector<Box> faces_;
  mutable std::vector<std::size_t> leaders_;
};

/// The point of the faces, sides included, that is nearest the goal.
std::optional<Vec> closest_point(const std::vector<Box>& faces, const Box& goal);
inline std::optional<Vec> closest_point(const std::vector<Box>& faces, Vec goal) {
  return closest_point(faces, Box::around(goal, goal));
}
/// The same among cell centres.
std::optional<Vec> closest_centre(const std::vector<Box>& faces, Vec goal);

/// The terrain with the union of its obstacles worn away by `depth` on every side. Shrinking each
/// box by itself would open the seams between them.
Terrain eroded(const Terrain& terrain, Coord depth);

}  // namespace hullwalk::farm
