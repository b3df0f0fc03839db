// How two friends pass in a passage where neither alone can make room.

#include "crowd/unit_move.hpp"

namespace hullwalk::detail {

/// As far to one side as it must go, or can, for the other to get by. There is none if the other
/// has ample room to step aside itself, or if the two cannot pass that way round.
std::optional<Offset> UnitMove::way_into_lane(const Unit& other, Offset side) const {
  const Fixed needed = std::max(
      projection(offset_between(unit_.at(), other.at()), side) + body_.radius + other.radius(),
      Fixed{});
  const Fixed ample = std::max(needed, other.radius());
  const Fixed theirs = free_distance(sim_.obstacles_for(other.body), other.at(), -side, ample);
  if (theirs == ample) return std::nullopt;
  const Fixed ours = needed == Fixed{}
                         ? needed
                         : free_distance(sim_.obstacles_for(body_), unit_.at(), side, needed);
  return ours + theirs >= needed ? std::optional(offset_along(side, ours)) : std::nullopt;
}

/// Moves to its own side of a passage for a friend that it meets head on, and then goes by. If
/// others are passing there, it waits and falls in behind them. Returns false if it does neither.
bool UnitMove::passes_in_a_lane(UnitIndex index) {
  const Unit& other = unit(index);
  const Offset heading = intent_.heading;
  if (!unit_.is_walking() || !other.is_walking() || !other.would_give_way_to(unit_) ||
      other.orders.stream == unit_.orders.stream || body_.mass > other.body.mass ||
      std::max(unit_.orders.unit_count, other.orders.unit_count) >
          kTuning.largest_group_in_a_lane ||
      projection(sim_.intents[index].heading, heading) * 2 >= -kOneCell)
    return false;
  // Units are squares, so lanes run along an axis.
  const Offset ahead = direction_of(
      magnitude(heading.x) >= magnitude(heading.y) ? Offset{heading.x, {}} : Offset{{}, heading.y});
  const Fixed to_the_right = projection(offset_between(unit_.at(), other.at()), perp_right(ahead));
  const Fixed width = body_.radius + other.radius();
  // It keeps right, unless it is halfway past on the left already.
  const Offset side = to_the_right * 2 > width ? -perp_right(ahead) : perp_right(ahead);
  std::optional<Offset> way = way_into_lane(other, side);
  if (!way) way = way_into_lane(other, -side);
  if (!way) return false;
  const Fixed speed = top_speed_of(sim_, body_);
  if (*way == Offset{})
    return magnitude(to_the_right) >= width && take(free_part(eased(offset_along(ahead, speed))));
  const Blockers blockers = blockers_of(*way);
  const Offset step = clamp_length(*way, speed);
  if (blockers.empty()) return take(free_part(eased(step))) || take(free_part(step));
  return unit_.contact.still_ticks < 2 * kTuning.ticks_before_asking &&
         std::all_of(blockers.begin(), blockers.end(), [&](UnitIndex beside) {
           return dot(unit(beside).body.velocity, heading) > 0 &&
                  dot(sim_.intents[beside].heading, heading) > 0;
         });
}

}  // namespace hullwalk::detail
