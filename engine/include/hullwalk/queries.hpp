#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "hullwalk/path.hpp"
#include "hullwalk/world.hpp"

namespace hullwalk {

// Each of these is exact, and refuses numbers out of range and unknown classes. The first three see
// free rectangles; the last two, like the zones behind them, see cells alone.

struct RayHit {
  bool is_clear = false;
  /// The goal, or else where the unit first touches what stops it, rounded along that side. The
  /// start if it cannot set out.
  Point stop{};
};

/// Moves the query's unit straight from its start to its goal.
Result<RayHit> raycast(const World& world, const Query& query);

/// Whether a unit can follow these points.
Result<bool> is_path_valid(const World& world, std::span<const Point> points, Fixed radius = {},
                           ClassId movement = {});

/// The closest place where the unit fits, reachable or not; none if it fits nowhere.
Result<std::optional<Point>> nearest_free_point(const World& world, Point point, Fixed radius = {},
                                                ClassId movement = {});

/// Whether a path would be `reached`. Constant time, if the goal is a point.
Result<bool> is_reachable(const World& world, const Query& query);

struct RandomPointQuery {
  Point start{};
  Fixed radius{};
  ClassId movement{};
  /// The same seed in the same world gives the same point.
  std::uint64_t seed = 0;
  /// Only points in here.
  std::optional<Rect> within{};
};

/// One of the grid's places that the unit can reach, each as likely as any other; none if there is
/// none.
Result<std::optional<Point>> random_reachable_point(const World& world,
                                                    const RandomPointQuery& query);

}  // namespace hullwalk
