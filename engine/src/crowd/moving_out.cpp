// Moves a unit out of an obstacle, to room that it could have walked to before the edit.

#include <set>

#include "crowd/stages.hpp"
#include "hullwalk/queries.hpp"

namespace hullwalk::detail {
namespace {

constexpr Fixed kFurthestRoom = Fixed::from_int(64);
constexpr Fixed kFurthestFineRoom = Fixed::from_int(4);

std::optional<Point> room_in_sight(const Simulation& sim, const GrownWorld<Fixed>& before,
                                   const Body& body) {
  constexpr std::int32_t kRaysOnASide = 16;
  constexpr Fixed kStride = cell_fraction(1, 8);
  std::optional<Point> best;
  Fixed reach = kFurthestRoom;
  for (std::int32_t ray = 0; ray < 8 * kRaysOnASide; ++ray) {
    Offset direction{Fixed::from_int(kRaysOnASide),
                     Fixed::from_int(ray % (2 * kRaysOnASide) - kRaysOnASide)};
    for (std::int32_t turns = ray / (2 * kRaysOnASide); turns > 0; --turns)
      direction = perp_right(direction);
    direction = with_length(direction, kOneCell);
    const Fixed sight = free_distance(before, body.position, direction, reach);
    for (Fixed distance = kStride; distance <= sight; distance += kStride) {
      const Point point = body.position + offset_along(direction, distance);
      if (!sim.fits(body, point)) continue;
      best = point;
      reach = distance;
      break;
    }
  }
  return best;
}

/// A flood fill over a lattice.
std::optional<Point> room_round_a_corner(const Simulation& sim, const GrownWorld<Fixed>& before,
                                         const Body& body, Fixed reach, Fixed pitch) {
  const auto on_lattice = [&](Fixed value) {
    return Fixed::from_raw(divide(value.raw(), pitch.raw(), Rounding::floor) * pitch.raw());
  };
  std::set<std::pair<Fixed, Fixed>> seen;
  std::vector<Point> front{body.position};
  for (Fixed way; way < reach && !front.empty(); way += pitch) {
    for (const Point from : std::exchange(front, {})) {
      if (sim.fits(body, from)) return from;
      if (is_pinch(before.blocked_quadrants(to_vec<Fixed>(from)))) continue;
      for (const Node step : kSteps) {
        const Point to{on_lattice(from.x) + pitch * step.x, on_lattice(from.y) + pitch * step.y};
        if (seen.contains({to.x, to.y}) || !in_range(to) ||
            !can_follow_path(before, std::array{from, to}, {}))
          continue;
        seen.emplace(to.x, to.y);
        front.push_back(to);
      }
    }
  }
  return std::nullopt;
}

Point room_on_its_side(const Simulation& sim, const Body& body, Point closest) {
  const WorldData* past = sim.memory.before();
  if (past == nullptr) return closest;
  const GrownWorld<Fixed> before(*past, body.radius, body.movement);
  if (can_follow_path(before, std::array{body.position, closest}, {})) return closest;
  const std::optional<Point> seen = room_in_sight(sim, before, body);
  const Fixed reach = seen ? share_of(distance_between(body.position, *seen), 2, 3) : kFurthestRoom;
  // Half cells have a place in any passage that a unit fits, unless a free rectangle narrows it.
  std::optional<Point> room;
  if (!past->rects.empty())
    room = room_round_a_corner(sim, before, body, std::min(reach, kFurthestFineRoom),
                               cell_fraction(1, 8));
  if (!room) room = room_round_a_corner(sim, before, body, reach, cell_fraction(1, 2));
  return room.value_or(seen.value_or(closest));
}

}  // namespace

bool move_out_of_obstacles(Simulation& sim, UnitIndex index) {
  Unit& unit = sim.state.units[index];
  Body& body = unit.body;
  const bool fits = sim.fits(body, body.position);
  const std::optional<Point> closest =
      fits ? body.position
           : *nearest_free_point(sim.world, body.position, body.radius, body.movement);
  if (!closest) {
    end_order(sim, index, GiveUpReason::no_room);
    return false;
  }
  // An edit has made room for it, so it parts and gives way again.
  if (unit.orders.reason == GiveUpReason::no_room) stop_unit(unit, unit.orders.activity);
  if (fits) return false;
  body.position = body.came_from = room_on_its_side(sim, body, *closest);
  body.velocity = {};
  if (!unit.is_walking()) {
    unit.place.spot = body.position;
    // This is no longer a place that its order gave it.
    unit.place.is_claimed = unit.place.is_claimed && !unit.orders.destination.is_point();
  }
  // That is its move for this tick.
  sim.intents[index].has_moved = true;
  return true;
}

}  // namespace hullwalk::detail
