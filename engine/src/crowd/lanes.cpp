// Where a unit walks across the breadth of its way. A route leads every unit along the same line,
// which would make a single file of a group, and drive two streams into each other.

#include <algorithm>

#include "crowd/stages.hpp"
#include "crowd/sweep.hpp"

namespace hullwalk::detail {
namespace {

/// How far a unit could move to each side of a point in a passage.
struct CrossSection {
  Point at;
  Fixed left;
  Fixed right;
  /// The unit is in the passage, and not only heading for it.
  bool is_reached;
};

constexpr int kProbes = 3;

Fixed distance_of_probe(const Unit& unit, int probe) {
  constexpr Fixed kBetweenProbes = Fixed::from_int(3);
  return unit.radius() * 2 + unit.body.speed + kBetweenProbes * probe;
}

/// The first one ahead of the unit. There is none in the open, or where two units cannot pass.
std::optional<CrossSection> find_passage(const Simulation& sim, const Unit& unit,
                                         const Intent& intent) {
  const GrownWorld<Fixed> obstacles = sim.obstacles_for(unit.body);
  const Fixed widest = kTuning.widest_passage;
  const Offset heading = intent.heading;
  for (int probe = 0; probe < kProbes; ++probe) {
    const Fixed ahead = distance_of_probe(unit, probe);
    if (probe > 0 && ahead.raw() >= unit.corridor.distance_left) break;
    Point at = within_limits(unit.at() + offset_along(heading, ahead));
    if (!sim.can_move_to(unit.body, at)) {
      // Its target may lie on the wall that it is to walk along.
      if (probe > 0 || distance_between(unit.at(), *intent.target) > ahead) break;
      at = *intent.target;
    }
    const Fixed right = free_distance(obstacles, at, perp_right(heading), widest);
    if (right == widest) continue;
    const Fixed left = free_distance(obstacles, at, -perp_right(heading), widest - right);
    if (left + right < widest && left + right >= unit.radius() * 2)
      return CrossSection{at, left, right, probe == 0};
  }
  return std::nullopt;
}

/// Whether its group's route leads through a passage close by. There, both groups must keep close.
bool is_near_a_passage(Simulation& sim, const Unit& unit) {
  constexpr ArcLength kBetweenProbes = 3 * ArcLength{Fixed::kOne};
  const GrownWorld<Fixed> obstacles = sim.obstacles_for(unit.body);
  const MeasuredPath& route = sim.group_of(unit)->route;
  const ArcLength arc_length = route.length() - unit.corridor.distance_left;
  const Fixed widest = kTuning.widest_passage;
  for (int probe = -3; probe <= 6; ++probe) {
    const ArcLength there =
        std::clamp<ArcLength>(arc_length + probe * kBetweenProbes, 0, route.length());
    const Point at = route.point_at(there);
    const Offset right = perp_right(route.heading_at(there, kOneCell));
    if (free_distance(obstacles, at, right, widest) + free_distance(obstacles, at, -right, widest) <
        widest)
      return true;
  }
  return false;
}

/// Two groups that meet along a wall both want to walk right beside it. The one that has it on its
/// left treats the ground there as a passage that is wide enough for both.
std::optional<CrossSection> find_wall_on_the_left(Simulation& sim, const Unit& unit,
                                                  Offset heading) {
  const Group* group = sim.group_of(unit);
  if (group == nullptr || group->members.size() < kTuning.least_army) return std::nullopt;
  const GrownWorld<Fixed> obstacles = sim.obstacles_for(unit.body);
  const Fixed lane =
      std::min(share_of(unit.radius(), 2 * floor_sqrt(std::ssize(group->members)), 1),
               kTuning.widest_passage);
  for (int probe = 0; probe < kProbes; ++probe) {
    const Point at =
        within_limits(unit.at() + offset_along(heading, distance_of_probe(unit, probe)));
    const Fixed left = free_distance(obstacles, at, -perp_right(heading), lane);
    if (left == lane) continue;
    if (!sim.can_move_to(unit.body, at)) break;
    return CrossSection{
        at, left, free_distance(obstacles, at, perp_right(heading), lane * 2 - left), probe == 0};
  }
  return std::nullopt;
}

bool is_oncoming(const Unit& other, const Unit& unit, Offset heading) {
  return other.is_walking() && other.body.team == unit.body.team &&
         other.orders.stream != unit.orders.stream &&
         projection(other.body.facing, heading) * 2 < -kOneCell;
}

bool sees_oncoming(const Simulation& sim, const Unit& unit, Offset heading,
                   const CrossSection& passage) {
  // Those that are still heading for the far end come from further out.
  constexpr Fixed kBeyondTheWalls = Fixed::from_int(4);
  const Fixed half =
      std::max(std::max(passage.left, passage.right) + unit.radius(), kBeyondTheWalls);
  const Fixed sight = std::min(kTuning.lane_sight, distance_between(unit.at(), unit.place.spot));
  const Fixed body = unit.radius() * 2;
  const std::int64_t largest_group = std::int64_t{kTuning.largest_group_for_a_lane} *
                                     (passage.left + passage.right + body).raw() / body.raw();
  bool sees = false;
  for (Fixed ahead = half; !sees && ahead - half < sight; ahead += half * 2) {
    const Point centre = within_limits(unit.at() + offset_along(heading, ahead));
    const auto look_at = [&](UnitIndex index) {
      const Unit& other = sim.state.units[index];
      if (sees || !is_oncoming(other, unit, heading) ||
          std::max(unit.orders.unit_count, other.orders.unit_count) > largest_group ||
          chebyshev_length(offset_between(centre, other.at())) > half)
        return;
      const Offset apart = offset_between(unit.at(), other.at());
      const Fixed aside = projection(apart, perp_right(heading));
      const Fixed along = projection(apart, heading);
      sees = along > Fixed{} && along < sight && aside >= -passage.left - kBeyondTheWalls &&
             aside <= passage.right + kBeyondTheWalls;
    };
    sim.neighbours.for_each_near(centre, half, look_at, NeighbourGrid::without_comrades_of(unit));
  }
  return sees;
}

bool has_a_comrade_on_its_left(const Simulation& sim, const Unit& unit, Offset heading) {
  const Fixed radius = unit.radius();
  bool has = false;
  sim.neighbours.for_each_near(unit.at(), radius * 5, [&](UnitIndex index) {
    const Unit& other = sim.state.units[index];
    const Offset apart = offset_between(unit.at(), other.at());
    const Fixed left = -projection(apart, perp_right(heading));
    has =
        has || (other.is_walking() && other.orders.stream == unit.orders.stream && left > radius &&
                left < radius * 4 && magnitude(projection(apart, heading)) < radius * 3);
  });
  return has;
}

/// Whether one that is going its way is in the way of that step.
bool must_fall_in(const Simulation& sim, const Unit& unit, Offset heading, Offset step) {
  bool must = false;
  sim.neighbours.for_each_near(
      unit.at(), unit.radius() + chebyshev_length(step), [&](UnitIndex index) {
        const Unit& other = sim.state.units[index];
        must =
            must || (&other != &unit && other.is_walking() && !is_oncoming(other, unit, heading) &&
                     runs_into(unit.body, step, other.body));
      });
  return must;
}

}  // namespace

void keep_to_lane(Simulation& sim, UnitIndex index) {
  Unit& unit = sim.state.units[index];
  Intent& intent = sim.intents[index];
  std::uint8_t& ticks = unit.corridor.lane_ticks;
  const bool looks = sim.is_due(index, kTuning.ticks_between_looks_for_oncoming);
  if (!looks && ticks == 0) return;
  if (ticks > 0) --ticks;
  if (unit.progress.stalled_ticks >= 2 * kTuning.ticks_to_settle) return;
  const Offset heading = intent.heading;
  std::optional<CrossSection> passage = find_passage(sim, unit, intent);
  const bool is_in_the_open = !passage;
  if (is_in_the_open) passage = find_wall_on_the_left(sim, unit, heading);
  if (!passage) return;
  const bool sees = looks && sees_oncoming(sim, unit, heading, *passage);
  if ((!sees && ticks == 0) || (is_in_the_open && is_near_a_passage(sim, unit))) return;
  if (sees) ticks = 2 * kTuning.ticks_between_looks_for_oncoming;

  const Fixed to_own_half =
      share_of(passage->right - passage->left + lane_width(heading, unit.radius() * 2), 1, 2);
  Fixed shift = std::min(passage->right, to_own_half + kTuning.passing_margin);
  const bool is_on_the_wrong_side = shift > share_of(unit.radius(), 1, 4);
  intent.is_in_own_lane = !is_on_the_wrong_side && passage->is_reached;
  // All would otherwise crowd along the middle, in single file.
  if (!is_on_the_wrong_side && passage->right > kTuning.shortest_step &&
      has_a_comrade_on_its_left(sim, unit, heading))
    shift = std::min(passage->right, unit.radius());
  if (shift <= Fixed{}) return;
  const Offset right = perp_right(heading);
  const Point target =
      passage->at +
      offset_along(right, passage->is_reached ? std::min(shift, unit.radius() * 2) : shift);
  if (target == unit.at() || !has_short_cut(sim, unit.body, target)) return;
  if (is_on_the_wrong_side &&
      must_fall_in(sim, unit, heading, offset_along(right, std::min(shift, unit.radius()))))
    intent.speed = std::max(share_of(intent.speed, 3, 8), Fixed::from_raw(1));
  intent.target = target;
  intent.heading = direction_of(offset_between(unit.at(), target));
}

void keep_abreast(const Simulation& sim, const Group& group, const Unit& unit, Intent& intent) {
  // A loose group walks closer together than a formation.
  const Fixed half = share_of(group.half_width, 3, 4);
  const MeasuredPath& route = group.route;
  const ArcLength ahead = route.length() - unit.corridor.distance_left + (kOneCell + half).raw();
  if (half == Fixed{} || ahead <= 0 || ahead + half.raw() >= route.length()) return;
  const Point centre = route.point_at(ahead);
  const Offset right = perp_right(route.heading_at(ahead, kOneCell * 2));
  const GrownWorld<Fixed> obstacles = sim.obstacles_for(unit.body);
  const Fixed to_left = free_distance(obstacles, centre, -right, half * 2);
  const Fixed to_right = free_distance(obstacles, centre, right, half * 2);
  const Fixed width = std::min(to_left + to_right, half * 2);
  if (std::min(to_left, to_right) >= half || width < unit.radius() * 2) return;
  const Fixed left_edge = to_left <= to_right ? -to_left : to_right - width;
  const Fixed file =
      share_of(width, (unit.place.slot.y + group.half_width).raw(), (group.half_width * 2).raw());
  const Point target = within_limits(centre + offset_along(right, left_edge + file));
  const Offset flow = direction_of(offset_between(unit.at(), *intent.target));
  if (projection(direction_of(offset_between(unit.at(), target)), flow) * 2 >= kOneCell &&
      has_short_cut(sim, unit.body, target))
    intent.target = target;
}

}  // namespace hullwalk::detail
