// A formation on the move. Its virtual leader keeps the pace of the slowest member, and steps aside
// for walls and for other armies. A member that cannot see its slot follows the flow, so the
// formation dissolves at a gate and forms again beyond it.

#include <algorithm>

#include "crowd/stages.hpp"

namespace hullwalk::detail {
namespace {

void step_aside(const Simulation& sim, Group& group) {
  Fixed wanted = group.wanted_sidestep;
  const GrownWorld<Fixed> obstacles(sim.world.data(), group.radius, group.movement);
  const ArcLength front =
      std::min(group.march.leader + (group.half_depth + kTuning.easing_distance).raw(),
               group.route.length());
  const Offset right = perp_right(heading_of(group, front));
  const Fixed reach = group.half_width * 2 + magnitude(wanted);
  const Fixed to_left = free_distance(obstacles, group.route.point_at(front), -right, reach);
  const Fixed to_right = free_distance(obstacles, group.route.point_at(front), right, reach);
  // In a passage that is too narrow for it, it keeps to the middle.
  const Fixed least = group.half_width - to_left;
  const Fixed most = to_right - group.half_width;
  wanted = least <= most ? std::clamp(wanted, least, most) : share_of(least + most, 1, 2);
  const Fixed pace = share_of(group.speed, 1, 3);
  group.march.sidestep = std::clamp(std::clamp(wanted, -kMaxFormationSide, kMaxFormationSide),
                                    group.march.sidestep - pace, group.march.sidestep + pace);
}

void move_leader(const Simulation& sim, Group& group) {
  const std::int64_t lagging =
      std::count_if(group.members.begin(), group.members.end(),
                    [&](UnitIndex index) { return sim.intents[index].lags_behind_slot; });
  // It is a little slower than the slowest member, so that all can catch up, and slower still as
  // more of them lag. It never stops, so a march always ends.
  const auto count = std::ssize(group.members);
  group.march.leader += group.speed.raw() * (15 * count - 8 * lagging) / (16 * count);
}

}  // namespace

void steer_formations(Simulation& sim) {
  for (auto& [number, group] : sim.state.groups) {
    if (group.march.is_on &&
        group.march.leader + (group.half_depth + kTuning.easing_distance).raw() >=
            group.route.length()) {
      // From here on, each member heads for its own spot.
      group.march.is_on = false;
      for (const UnitIndex index : group.members)
        sim.state.units[index].progress.best_distance_left = kUnmeasured;
    }
  }
  let_armies_pass(sim);
  for (auto& [number, group] : sim.state.groups) {
    if (group.march.is_on) step_aside(sim, group);
  }
}

void place_slot(const Group& group, const Unit& unit, Intent& intent) {
  const ArcLength arc_length = group.march.leader + unit.place.slot.x.raw();
  const Offset heading = heading_of(group, arc_length);
  intent.slot =
      within_limits(group.route.point_at(arc_length) +
                    offset_along(perp_right(heading), unit.place.slot.y + group.march.sidestep));
  // To slow down is no help to one that walks on the heels of a comrade.
  const bool is_on_the_heels =
      unit.contact.blocked_ticks >= kTuning.ticks_to_settle && unit.contact.still_ticks == 0;
  intent.lags_behind_slot = !is_on_the_heels && projection(offset_between(unit.at(), intent.slot),
                                                           heading) > spacing_of(unit.body);
}

void move_leaders(Simulation& sim) {
  for (auto& [number, group] : sim.state.groups) {
    if (group.march.is_on) move_leader(sim, group);
  }
}

}  // namespace hullwalk::detail
