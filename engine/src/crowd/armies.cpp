// Lets two groups that meet head on go round each other as wholes, each by half of the way.

#include <algorithm>

#include "crowd/stages.hpp"

namespace hullwalk::detail {
namespace {

Army army_on_the_march(Group& group) {
  return {&group, group.route.point_at(group.march.leader), heading_of(group, group.march.leader),
          group.half_width + group.radius, group.half_depth + group.radius};
}

/// None if its members are strung out, since they then meet others one by one. A few strays are
/// left out.
std::optional<Army> loose_army(const Simulation& sim, Group& group) {
  std::int64_t x = 0;
  std::int64_t y = 0;
  ArcLength left = 0;
  for (const UnitIndex index : group.members) {
    const Unit& unit = sim.state.units[index];
    x += unit.at().x.raw();
    y += unit.at().y.raw();
    left += std::min(unit.corridor.distance_left, group.route.length());
  }
  const auto count = std::ssize(group.members);
  Army army{&group,
            {Fixed::from_raw(x / count), Fixed::from_raw(y / count)},
            heading_of(group, group.route.length() - left / count)};
  const Fixed longest = share_of(group.radius, 4 * floor_sqrt(count), 1);
  std::ptrdiff_t strays = 0;
  for (const UnitIndex index : group.members) {
    const Offset offset = offset_between(army.centre, sim.state.units[index].at());
    const Fixed aside = magnitude(projection(offset, perp_right(army.heading))) + group.radius;
    const Fixed along = magnitude(projection(offset, army.heading)) + group.radius;
    if (std::max(aside, along) > longest) {
      ++strays;
      continue;
    }
    army.half_width = std::max(army.half_width, aside);
    army.half_depth = std::max(army.half_depth, along);
  }
  return strays <= count / 16 ? std::optional(army) : std::nullopt;
}

/// By how much an army falls short of a sidestep, once it has gone so far ahead.
Fixed room_lacking(const Simulation& sim, const Army& army, Fixed ahead, Offset side,
                   Fixed sidestep) {
  const GrownWorld<Fixed> obstacles(sim.world.data(), army.group->radius, army.group->movement);
  const Point there = within_limits(army.centre + offset_along(army.heading, ahead));
  if (!can_follow_path(obstacles, std::array{army.centre, there}, {})) return {};
  const Fixed reach = sidestep + army.half_width - army.group->radius;
  return reach - free_distance(obstacles, there, side, reach);
}

/// How far to its right an army must go, for one that is coming toward it.
std::optional<Fixed> sidestep_for(const Simulation& sim, const Army& army, const Army& other) {
  const Offset apart = offset_between(army.centre, other.centre);
  const Fixed ahead = projection(apart, army.heading);
  const Fixed aside = projection(apart, perp_right(army.heading));
  const Fixed depths = army.half_depth + other.half_depth;
  const Fixed radii = army.group->radius + other.group->radius;
  const Fixed widths =
      army.half_width + other.half_width + lane_width(army.heading, radii) - radii + kOneCell;
  if (projection(other.heading, army.heading) * 4 > -kOneCell * 3 || ahead < -depths ||
      ahead > depths + widths * 2 + kTuning.army_sight || magnitude(aside) >= widths)
    return std::nullopt;
  // Both keep right, unless each is well to the left already.
  const Fixed whole = aside * 4 > widths ? aside - widths : aside + widths;
  // It goes half of the way, and as much further as a wall keeps the other from going.
  const Fixed half = share_of(magnitude(whole), 1, 2);
  const Fixed lacking =
      room_lacking(sim, other, std::max(share_of(ahead, 1, 2), Fixed{}),
                   whole > Fixed{} ? perp_right(other.heading) : -perp_right(other.heading), half);
  return whole > Fixed{} ? half + lacking : -half - lacking;
}

/// A loose group has no leader to move, so its members veer, if there is room all the way.
Offset veer_of(const Simulation& sim, const Army& army, const Army& other, Fixed sidestep) {
  const GrownWorld<Fixed> obstacles(sim.world.data(), army.group->radius, army.group->movement);
  const Offset side = sidestep > Fixed{} ? perp_right(army.heading) : -perp_right(army.heading);
  const Fixed room = magnitude(sidestep) + army.half_width;
  const Fixed ahead =
      std::max(projection(offset_between(army.centre, other.centre), army.heading), Fixed{});
  const Point meeting =
      within_limits(army.centre + offset_along(army.heading, share_of(ahead, 1, 2)));
  const Point aside = within_limits(meeting + offset_along(side, room));
  if (!can_follow_path(obstacles, std::array{army.centre, meeting, aside, army.centre}, {}))
    return {};
  const Fixed way =
      std::max(share_of(ahead - army.half_depth - other.half_depth, 1, 2), kOneCell * 2);
  return scaled(side, std::min(magnitude(sidestep) + kOneCell, way).raw(), way.raw());
}

}  // namespace

Offset heading_of(const Group& group, ArcLength arc_length) {
  return group.route.heading_at(arc_length, kTuning.easing_distance + group.half_width);
}

void let_armies_pass(Simulation& sim) {
  constexpr std::ptrdiff_t kArmiesLookedAt = 32;
  std::vector<Army>& armies = sim.scratch.armies;
  armies.clear();
  for (auto& [number, group] : sim.state.groups) {
    group.wanted_sidestep = {};
    group.veer = {};
    if (group.members.size() < kTuning.least_army) continue;
    if (const std::optional<Army> army =
            group.march.is_on ? army_on_the_march(group) : loose_army(sim, group))
      armies.push_back(*army);
  }
  const auto place_of = [](const Army& army) {
    return std::pair(army.centre.x + army.centre.y, army.group->members.front());
  };
  std::sort(armies.begin(), armies.end(),
            [&](const Army& a, const Army& b) { return place_of(a) < place_of(b); });
  const auto count = std::ssize(armies);
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    const Army& army = armies.begin()[i];
    Group& group = *army.group;
    for (std::ptrdiff_t j = std::max<std::ptrdiff_t>(i - kArmiesLookedAt, 0);
         j < std::min(i + kArmiesLookedAt, count); ++j) {
      const Army& other = armies.begin()[j];
      const Fixed needed = j == i ? Fixed{} : sidestep_for(sim, army, other).value_or(Fixed{});
      if (magnitude(needed) <= magnitude(group.wanted_sidestep)) continue;
      group.wanted_sidestep = needed;
      if (!group.march.is_on) group.veer = veer_of(sim, army, other, needed);
    }
  }
}

}  // namespace hullwalk::detail
