#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "hullwalk/error.hpp"
#include "hullwalk/geometry.hpp"
#include "hullwalk/terrain.hpp"

namespace hullwalk {

struct Query {
  Point start{};
  Point goal{};
  /// Half the side of the unit, which is an axis-aligned square.
  Fixed radius{};
  /// The unit's previous waypoint. On a pinch the path then leaves on that side, so that two
  /// moves cannot cross what one could not.
  std::optional<Point> came_from{};
  ClassId movement{};
  /// The goal is reached once the unit's centre is this close to it. From 0 to 4096.
  Fixed range{};
  /// Makes the goal a rectangle, from `goal` to this opposite corner, sides included.
  std::optional<Point> goal_corner{};
};

enum class Status : std::uint8_t {
  reached,      ///< From exactly the start to exactly the goal, or to within its range.
  nearest,      ///< The goal is unreachable; the path ends as close to it as any can.
  blocked,      ///< The start is no valid place for the unit. No points.
  out_of_area,  ///< No way inside the search area; the path ends as close as that area allows.
  out_of_work,  ///< The work budget ran out. No points.
  error,        ///< See Path::error. No points.
};

std::string_view to_string(Status status);

struct Path {
  Status status = Status::blocked;
  Error error = Error::none;
  std::vector<Point> points;
  /// Steps spent: the same on every machine, and the unit of a work budget.
  std::uint64_t work = 0;
};

/// Error::none if every number in the query is within the limits of geometry.hpp.
Error validate(const Query& query);

class World;
/// The same, and its class must be one of the world's.
Error validate(const World& world, const Query& query);

}  // namespace hullwalk
