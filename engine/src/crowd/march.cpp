// A formation on the move. Its virtual leader keeps the pace of the slowest member, and steps aside
// for walls and for other armies. A member that cannot see its slot follows the flow, so the
// formation dissolves at a gate and forms again beyond it.

#include <algorithm>

#include "crowd/stages.hpp"

namespace hullwalk::detail {
namespace {

Point leader_of(const Group& group) { return group.route.point_at(group.march.leader); }

Offset heading_of(const Group& group, ArcLength arc_length) {
  return group.route.heading_at(arc_length, kTuning.easing_distance + group.half_width);
}

/// How far to the right of its route the leader must keep, for its half of the way round an army
/// that is coming toward it.
std::optional<Fixed> sidestep_for(const Group& group, const Group& other) {
  const Offset heading = heading_of(group, group.march.leader);
  const Offset apart = offset_between(leader_of(group), leader_of(other));
  const Fixed ahead = projection(apart, heading);
  const Fixed aside = projection(apart, perp_right(heading));
  const Fixed depths = group.half_depth + other.half_depth + group.radius + other.radius;
  const Fixed widths = group.half_width + other.half_width +
                       lane_width(heading, group.radius + other.radius) + kOneCell;
  if (projection(heading_of(other, other.march.leader), heading) * 4 > -kOneCell * 3 ||
      ahead < -depths || ahead > depths + widths * 2 + kTuning.army_sight ||
      magnitude(aside) >= widths)
    return std::nullopt;
  // Both keep right, unless each is well to the left already.
  return share_of(aside * 4 > widths ? aside - widths : aside + widths, 1, 2);
}

void step_aside(const Simulation& sim, Group& group, Fixed wanted) {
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

void move_leader(Simulation& sim, Group& group) {
  std::int64_t lagging = 0;
  for (const UnitIndex index : group.members) {
    const Unit& unit = sim.state.units[index];
    const ArcLength arc_length = group.march.leader + unit.place.slot.x.raw();
    const Offset heading = heading_of(group, arc_length);
    const Point slot =
        within_limits(group.route.point_at(arc_length) +
                      offset_along(perp_right(heading), unit.place.slot.y + group.march.sidestep));
    sim.intents[index].slot = slot;
    lagging += projection(offset_between(unit.at(), slot), heading) > spacing_of(unit.body) ? 1 : 0;
  }
  // It is a little slower than the slowest member, so that all can catch up, and slower still as
  // more of them lag. It never stops, so a march always ends.
  const auto count = std::ssize(group.members);
  group.march.leader += group.speed.raw() * (15 * count - 8 * lagging) / (16 * count);
}

}  // namespace

void march_formations(Simulation& sim) {
  // Smaller groups get past each other unit by unit.
  constexpr std::size_t kLeastArmy = 4;
  constexpr std::ptrdiff_t kArmiesLookedAt = 32;
  std::vector<Group*>& armies = sim.scratch.armies;
  armies.clear();
  for (auto& [number, group] : sim.state.groups) {
    if (group.march.is_on &&
        group.march.leader + (group.half_depth + kTuning.easing_distance).raw() >=
            group.route.length()) {
      // From here on, each member heads for its own spot.
      group.march.is_on = false;
      for (const UnitIndex index : group.members)
        sim.state.units[index].progress.best_distance_left = kUnmeasured;
    }
    if (group.march.is_on) armies.push_back(&group);
  }
  const auto place_of = [](const Group* group) {
    return std::pair(leader_of(*group).x + leader_of(*group).y, group->members.front());
  };
  std::sort(armies.begin(), armies.end(),
            [&](const Group* a, const Group* b) { return place_of(a) < place_of(b); });
  const auto count = std::ssize(armies);
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    Group& group = *armies.begin()[i];
    Fixed wanted;
    for (std::ptrdiff_t j = std::max<std::ptrdiff_t>(i - kArmiesLookedAt, 0);
         j < std::min(i + kArmiesLookedAt, count); ++j) {
      const Group& other = *armies.begin()[j];
      if (j == i || std::min(group.members.size(), other.members.size()) < kLeastArmy) continue;
      const Fixed needed = sidestep_for(group, other).value_or(Fixed{});
      if (magnitude(needed) > magnitude(wanted)) wanted = needed;
    }
    step_aside(sim, group, wanted);
  }
  for (Group* group : armies) move_leader(sim, *group);
}

}  // namespace hullwalk::detail
