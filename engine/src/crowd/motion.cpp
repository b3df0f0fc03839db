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

/// The speed from which a unit that slows by so much on each tick covers just this way.
Fixed braking_speed(ArcLength way, Fixed acceleration) {
  const std::int64_t left = std::clamp<ArcLength>(way, 0, kMaxCoordinate.raw());
  const std::int64_t rate = acceleration.raw();
  // The steps are speed, speed - rate and so on, and there are this many.
  const std::int64_t ticks = (floor_sqrt(1 + 8 * (left / rate)) + 1) / 2;
  return std::max(Fixed::from_raw(left / ticks + rate * (ticks - 1) / 2), acceleration);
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
  const bool has_arrived = unit.has_arrived() && intent.step == Offset{};
  const Offset wanted = has_arrived ? unit.orders.destination.facing : direction_of(intent.aim);
  if (wanted == Offset{} || (!has_arrived && intent.step == Offset{})) return;
  // The last bit of a way is not worth a turn.
  const bool turns = has_arrived || chebyshev_length(intent.aim) >= kTuning.shortest_step;
  if (turns)
    body.facing =
        body.turn_rate == Fixed{} ? wanted : turned_toward(body.facing, wanted, body.turn_rate);
  // It turns on the spot until it nearly faces its way.
  if (turns && projection(body.facing, wanted) < cell_fraction(15, 16)) {
    intent.step = {};
    intent.is_turning = true;
  }
  if (body.acceleration == Fixed{}) return;
  Fixed speed = length_of(body.velocity) + body.acceleration;
  if (unit.is_walking())
    speed = std::min(speed, braking_speed(unit.corridor.distance_left, body.acceleration));
  intent.step = clamp_length(intent.step, speed);
}

}  // namespace hullwalk::detail
