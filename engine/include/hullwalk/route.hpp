#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "hullwalk/world.hpp"

namespace hullwalk {

/// A path in use, and the tiles that its unit sweeps.
class Route {
 public:
  Route() = default;
  /// The points must be within the limits of geometry.hpp, as every planner's are.
  Route(const World& world, std::span<const Point> points, Fixed radius) {
    assign(world, points, radius);
  }

  /// The same, in this route's own memory.
  void assign(const World& world, std::span<const Point> points, Fixed radius);

  const std::vector<Point>& points() const { return points_; }

  /// Whether a cell has changed since, in a tile that the unit sweeps from this leg on. Leg 0 leads
  /// from the first point to the second. A route that is not stale is still clear of all cells.
  bool is_stale(const World& world, std::size_t from_leg = 0) const;

 private:
  struct SweptTile {
    std::uint32_t tile;
    std::uint32_t leg;
  };

  std::vector<Point> points_;
  std::vector<SweptTile> tiles_;
  std::uint64_t revision_ = 0;
};

}  // namespace hullwalk
