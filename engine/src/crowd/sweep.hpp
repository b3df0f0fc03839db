#pragma once

// Moves one square among others that stand still.

#include <span>

#include "crowd/unit.hpp"

namespace hullwalk::detail {

/// Whether a point that moves by `step` enters the open square of half side `reach` round `centre`.
inline bool sweeps_into(Offset step, Offset centre, Fixed reach) {
  const auto is_beyond = [&](Fixed move, Fixed at) {
    return std::max(move, Fixed{}) <= at - reach || std::min(move, Fixed{}) >= at + reach;
  };
  return !is_beyond(step.x, centre.x) && !is_beyond(step.y, centre.y) &&
         magnitude(dot(perp_right(step), centre)) <
             Number<Fixed>::times(magnitude(step.x) + magnitude(step.y), reach);
}

/// Units that overlap may part, and may get no closer.
inline Fixed contact_distance(const Body& a, const Body& b) {
  return std::min(a.radius + b.radius, chebyshev_length(offset_between(a.position, b.position)));
}

inline bool runs_into(const Body& body, Offset step, const Body& other) {
  return sweeps_into(step, offset_between(body.position, other.position),
                     contact_distance(body, other));
}

/// The part of a step that ends against the body which it runs into.
inline Offset step_up_to(const Body& body, Offset step, const Body& other) {
  const Offset offset = offset_between(body.position, other.position);
  const Fixed reach = contact_distance(body, other);
  // It touches once it has closed the gaps on both axes.
  const std::int64_t gap_x = std::max(magnitude(offset.x) - reach, Fixed{}).raw();
  const std::int64_t gap_y = std::max(magnitude(offset.y) - reach, Fixed{}).raw();
  const std::int64_t move_x = magnitude(step.x).raw();
  const std::int64_t move_y = magnitude(step.y).raw();
  if (gap_x == 0 && gap_y == 0) return {};
  return gap_y == 0 || gap_x * move_y > gap_y * move_x ? scaled(step, gap_x, move_x)
                                                       : scaled(step, gap_y, move_y);
}

}  // namespace hullwalk::detail
