// The limits of a unit's own motion: the ground's speed, acceleration and turn rate.

#include <algorithm>

#include "crowd/stages.hpp"

namespace hullwalk::detail {
namespace {

/// Turns by at most the angle. The tangent's series is cut off early, so it never turns by more.
Offset turned_toward(Offset facing, Offset wanted, Fixed angle) {
  constexpr Fixed kLargestPart = cell_fraction(1, 4);
  for (; angle > Fixed{}; angle -= kLargestPart) {
    const Fixed part = std::min(angle, kLargestPart);
    const Fixed aside = projection(wanted, perp_right(facing));
    if (dot(facing, wanted) > 0 && magnitude(aside) <= part) return wanted;
    facing = with_length(facing + offset_along(perp_right(facing), aside >= Fixed{} ? part : -part),
                         kOneCell);
  }
  return facing;
}

}  // namespace

Fixed top_speed_of(const Simulation& sim, const Body& body) {
  const WorldData& world = sim.world.data();
  const MovementClass& movement = world.classes[body.movement.index].movement;
  const std::int32_t x = body.position.x.to_int(Rounding::floor);
  const std::int32_t y = body.position.y.to_int(Rounding::floor);
  if (!movement.slows || !world.contains(x, y)) return body.speed;
  return share_of(body.speed, 1, std::max<int>(movement.costs[world.kind_at(x, y)], 1));
}

void limit_motion(Simulation& sim, UnitIndex index) {
  Unit& unit = sim.state.units[index];
  Body& body = unit.body;
  Intent& intent = sim.intents[index];
  const bool has_arrived = unit.orders.state == UnitState::arrived && intent.step == Offset{};
  const Offset wanted =
      has_arrived ? unit.orders.destination.facing : direction_of(intent.aim);
  if (wanted == Offset{} || (!has_arrived && intent.step == Offset{})) return;
  body.facing =
      body.turn_rate == Fixed{} ? wanted : turned_toward(body.facing, wanted, body.turn_rate);
  // It turns on the spot until it nearly faces its way.
  if (projection(body.facing, wanted) < cell_fraction(15, 16)) {
    intent.step = {};
    intent.is_turning = true;
  }
  if (body.acceleration == Fixed{}) return;
  Fixed speed = length_of(body.velocity) + body.acceleration;
  if (unit.is_walking()) {
    // It must be able to stop in the way that is left.
    const std::int64_t way =
        std::clamp<ArcLength>(unit.corridor.distance_left, 0, kMaxCoordinate.raw());
    speed = std::min(speed, std::max(Fixed::from_raw(floor_sqrt(2 * way * body.acceleration.raw())),
                                     body.acceleration));
  }
  intent.step = clamp_length(intent.step, speed);
}

}  // namespace hullwalk::detail
