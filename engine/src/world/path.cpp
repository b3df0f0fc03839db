#include "hullwalk/path.hpp"

#include "world/world_data.hpp"

namespace hullwalk {

std::string_view to_string(Status status) {
  switch (status) {
    case Status::reached: return "reached";
    case Status::nearest: return "nearest";
    case Status::blocked: return "blocked";
    case Status::out_of_area: return "out-of-area";
    case Status::out_of_work: return "out-of-work";
    case Status::error: break;
  }
  return "error";
}

Error validate(const Query& query) {
  if (!in_range(query.start) || !in_range(query.goal) ||
      !in_range(query.came_from.value_or(Point{})) ||
      !in_range(query.goal_corner.value_or(Point{}))) {
    return Error::coordinate_out_of_range;
  }
  if (query.radius < Fixed{} || query.radius > kMaxRadius) return Error::radius_out_of_range;
  if (query.range < Fixed{} || query.range > Fixed::from_int(kMaxWorldSide))
    return Error::range_out_of_range;
  return Error::none;
}

Error validate(const World& world, const Query& query) {
  return world.data().has(query.movement) ? validate(query) : Error::stale_id;
}

}  // namespace hullwalk
