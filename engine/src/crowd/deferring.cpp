// A unit that has given way to another stream waits until that has passed, and those behind it keep
// their distance. Where there is room, it goes on beside the stream instead.

#include <algorithm>

#include "base/least_few.hpp"
#include "crowd/stages.hpp"
#include "crowd/sweep.hpp"

namespace hullwalk::detail {
namespace {

/// Whether the unit, which has waited a moment, could go on alongside one that comes the other way.
bool has_a_lane_beside(const Simulation& sim, UnitIndex index, UnitIndex other_index) {
  const Unit& unit = sim.state.units[index];
  const Unit& other = sim.state.units[other_index];
  const Offset theirs = sim.intents[other_index].heading;
  const Fixed least_alignment = unit.contact.still_ticks > kTuning.ticks_to_settle / 2
                                    ? cell_fraction(1, 2)
                                    : cell_fraction(3, 4);
  return unit.contact.still_ticks > kTuning.ticks_of_pausing &&
         projection(sim.intents[index].heading, -theirs) > least_alignment &&
         magnitude(projection(offset_between(unit.at(), other.at()), perp_right(theirs))) >=
             unit.radius() + other.radius() &&
         sim.can_move_to(
             unit.body,
             within_limits(unit.at() + offset_along(-theirs, kTuning.shortest_free_lane)));
}

/// Friends with right of way, by their distance.
using Seniors = LeastFew<std::pair<Fixed, UnitIndex>, 8>;

/// Those that are still coming by, and that the unit must wait for.
Seniors seniors_near(const Simulation& sim, UnitIndex index) {
  const Unit& unit = sim.state.units[index];
  const Intent& ours = sim.intents[index];
  Seniors found;
  sim.neighbours.for_each_near(
      unit.at(), unit.radius() + kTuning.deferring_distance, [&](UnitIndex other_index) {
        const Unit& other = sim.state.units[other_index];
        const Intent& theirs = sim.intents[other_index];
        const Offset apart = offset_between(unit.at(), other.at());
        if (theirs.target && other.orders.stream != unit.orders.stream &&
            unit.would_give_way_to(other) && !other.is_deferring() &&
            !(other.orders.destination.is_point() && stands_on_spot_of(unit, other)) &&
            other.progress.stalled_ticks < 2 * kTuning.ticks_to_settle &&
            overlaps(unit.body, other.body, kTuning.deferring_distance) &&
            is_in_conflict(ours, theirs) && projection(-apart, theirs.heading) > Fixed{} &&
            projection(apart, ours.heading) > -unit.radius() &&
            sim.priority_of(other_index) < sim.priority_of(index) &&
            !has_a_lane_beside(sim, index, other_index))
          found.add({chebyshev_length(apart), other_index});
      });
  return found;
}

/// A unit that has waited for a while at the flank of a stream goes on beside it, if there is room.
void skirt_stream(const Simulation& sim, UnitIndex index, const Seniors& seniors, Intent& intent) {
  const Unit& unit = sim.state.units[index];
  if (unit.avoidance.side == 0 && unit.contact.still_ticks <= kTuning.ticks_of_pausing) return;
  const UnitIndex closest = seniors.begin()->second;
  const Offset against = -sim.intents[closest].heading;
  const int side =
      dot(offset_between(sim.state.units[closest].at(), unit.at()), perp_right(against)) >= 0 ? 1
                                                                                              : -1;
  // Straight against the stream, or slanting away from it by up to 45 degrees.
  for (std::int64_t slant = 0; slant <= 2; ++slant) {
    const Offset way = direction_of(against + scaled(perp_right(against), side * slant, 2));
    const Point next = within_limits(unit.at() + way);
    const bool is_clear_of_all =
        std::all_of(seniors.begin(), seniors.end(), [&](const auto& senior) {
          const Unit& other = sim.state.units[senior.second];
          const Offset heading = sim.intents[senior.second].heading;
          return !runs_into(unit.body, way, other.body) &&
                 magnitude(projection(offset_between(other.at(), next), perp_right(heading))) >=
                     lane_width(heading, unit.radius() + other.radius());
        });
    if (!is_clear_of_all || dot(way, intent.heading) < 0 ||
        !has_short_cut(sim, unit.body,
                       within_limits(unit.at() + offset_along(way, kTuning.shortest_free_lane))))
      continue;
    intent.aim = way;
    intent.step = clamp_length(way, intent.speed);
    intent.avoidance.side = static_cast<std::int8_t>(side);
    return;
  }
}

/// Whether one that is next ahead in its stream waits for others to pass.
bool must_hold_back(const Simulation& sim, UnitIndex index) {
  const Unit& unit = sim.state.units[index];
  bool must = false;
  sim.neighbours.for_each_near(
      unit.at(), unit.radius() + kTuning.holding_gap,
      [&](UnitIndex other_index) {
        const Unit& other = sim.state.units[other_index];
        must =
            must || (other.waits_for_others() && other.is_walking() &&
                     other.orders.stream == unit.orders.stream &&
                     overlaps(unit.body, other.body, kTuning.holding_gap) &&
                     dot(offset_between(unit.at(), other.at()), sim.intents[index].heading) > 0 &&
                     sim.priority_of(other_index) < sim.priority_of(index));
      },
      NeighbourGrid::kOnlyWaiting);
  return must;
}

}  // namespace

bool defer_to_seniors(Simulation& sim, UnitIndex index) {
  const Unit& unit = sim.state.units[index];
  Intent& intent = sim.intents[index];
  if (unit.progress.is_slipping) return false;
  if (unit.contact.deferring_ticks == 0) {
    intent.avoidance.holds_back = must_hold_back(sim, index);
    return intent.avoidance.holds_back;
  }
  const Seniors seniors = seniors_near(sim, index);
  intent.keeps_deferring = !seniors.empty();
  if (intent.keeps_deferring) skirt_stream(sim, index, seniors, intent);
  return true;
}

}  // namespace hullwalk::detail
