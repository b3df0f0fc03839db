#pragma once

// What the places round a fixed goal and those round a chased unit have in common.

#include <algorithm>
#include <array>
#include <span>

#include "crowd/unit.hpp"

namespace hullwalk::detail {

/// Visits evenly spaced places on the sides of a rectangle, from `inset` past each corner on, as
/// far as they are within reach of a point.
void for_each_on_sides(const Rect& ring, Fixed inset, Fixed pitch, Point near, Fixed reach,
                       const auto& visit) {
  const std::array<Point, 4> corners{
      {{ring.x0, ring.y0}, {ring.x1, ring.y0}, {ring.x1, ring.y1}, {ring.x0, ring.y1}}};
  for (std::size_t side = 0; side < corners.size(); ++side) {
    const Offset whole = offset_between(corners[side], corners[(side + 1) % 4]);
    const Offset heading = with_length(whole, kOneCell);
    const Fixed length = chebyshev_length(whole) - inset * 2;
    const std::int64_t gaps = length.raw() / pitch.raw();
    const Point first = corners[side] + offset_along(heading, gaps == 0 && inset > Fixed{}
                                                                  ? inset + share_of(length, 1, 2)
                                                                  : inset);
    const std::int64_t closest =
        gaps == 0 ? 0
                  : projection(offset_between(first, near), heading).raw() * gaps / length.raw();
    const std::int64_t spread = reach.raw() / pitch.raw();
    for (std::int64_t i = std::max<std::int64_t>(closest - spread, 0);
         i <= std::min(closest + spread, gaps); ++i)
      visit(first + offset_along(heading, share_of(length, i, std::max<std::int64_t>(gaps, 1))));
  }
}

inline Fixed pitch_of(const Unit& unit) { return unit.radius() * 2 + cell_fraction(1, 16); }

inline bool share_a_goal(const Unit& a, const Unit& b) {
  const Destination& ours = a.orders.destination;
  const Destination& theirs = b.orders.destination;
  return a.body.team == b.body.team &&
         (ours.is_chase() ? ours.chased == theirs.chased && ours.range == theirs.range
                          : ours == theirs);
}

/// Where the centre of a unit cannot be while another stands at this point.
inline Rect room_round(Point centre, const Unit& other, const Unit& unit) {
  return grown(bounding_rect(centre, centre), other.radius() + unit.radius());
}

inline bool covers(const Rect& room, Point place) {
  return room.x0 < place.x && place.x < room.x1 && room.y0 < place.y && place.y < room.y1;
}

inline bool is_covered(std::span<const Rect> rooms, Point place) {
  return std::any_of(rooms.begin(), rooms.end(),
                     [&](const Rect& room) { return covers(room, place); });
}

}  // namespace hullwalk::detail
