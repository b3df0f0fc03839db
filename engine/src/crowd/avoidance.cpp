// Turns a unit's target into the step that it will try. It samples a few directions, and scores
// each by how far it leads astray and how soon it would hit a neighbour. Units that merely queue
// ahead of it are left to the contacts.
//
// van den Berg, Lin and Manocha, "Reciprocal Velocity Obstacles for Real-Time Multi-Agent
//   Navigation", ICRA, 2008.

#include <algorithm>
#include <array>

#include "base/least_few.hpp"
#include "crowd/stages.hpp"
#include "crowd/sweep.hpp"

namespace hullwalk::detail {
namespace {

/// Scores and times are in these parts of one.
constexpr std::int64_t kUnity = 1024;

struct Neighbour {
  std::pair<Fixed, UnitIndex> distance{};
  Offset offset{};
  /// How far it moves while the unit covers its look-ahead.
  Offset travel{};
  Fixed reach{};

  bool operator<(const Neighbour& other) const { return distance < other.distance; }
};

using Neighbours = LeastFew<Neighbour, 8>;

/// The share of the way at which a unit that travels so would hit a neighbour; all of it if never.
std::int64_t time_to_collision(Offset travel, const Neighbour& other) {
  // Most neighbours are out of reach on one axis, which takes no division to tell.
  const auto stays_apart = [&](Fixed closing, Fixed gap) {
    return magnitude(gap) - other.reach >=
           (gap > Fixed{} ? std::max(closing, Fixed{}) : std::max(-closing, Fixed{}));
  };
  if (stays_apart(travel.x - other.travel.x, other.offset.x) ||
      stays_apart(travel.y - other.travel.y, other.offset.y))
    return kUnity;
  std::int64_t entry = 0;
  std::int64_t exit = kUnity;
  for (const Fixed Offset::*axis : {&Offset::x, &Offset::y}) {
    const std::int64_t closing = (travel.*axis - other.travel.*axis).raw();
    const std::int64_t gap = closing < 0 ? -(other.offset.*axis).raw() : (other.offset.*axis).raw();

    if (closing == 0) continue;
    entry = std::max(entry, (gap - other.reach.raw()) * kUnity / magnitude(closing));
    exit = std::min(exit, (gap + other.reach.raw()) * kUnity / magnitude(closing));
  }
  return entry < exit ? entry : kUnity;
}

/// Whether its step would take the room that a comrade ahead of it is about to need. Two that come
/// to a gate from both sides would otherwise wedge each other.
bool must_let_merge(const Simulation& sim, UnitIndex index) {
  const Unit& unit = sim.state.units[index];
  const Intent& ours = sim.intents[index];
  bool must = false;
  sim.neighbours.for_each_near(unit.at(), unit.radius() + kOneCell, [&](UnitIndex other_index) {
    const Unit& other = sim.state.units[other_index];
    const Intent& theirs = sim.intents[other_index];
    if (must || projection(ours.heading, theirs.heading) * 2 >= -kOneCell || !theirs.target ||
        other.orders.stream != unit.orders.stream || !overlaps(unit.body, other.body, kOneCell) ||
        other.progress.stalled_ticks >= kTuning.ticks_to_settle ||
        sim.priority_of(index) < sim.priority_of(other_index))
      return;
    Body there = other.body;
    there.position =
        other.at() + clamp_length(offset_between(other.at(), *theirs.target), kOneCell);
    must = !overlaps(unit.body, there) && runs_into(unit.body, ours.step, there);
  });
  return must;
}

bool is_worth_avoiding(const Simulation& sim, UnitIndex index, UnitIndex other_index) {
  const Unit& unit = sim.state.units[index];
  const Unit& other = sim.state.units[other_index];
  const Intent& ours = sim.intents[index];
  const Intent& theirs = sim.intents[other_index];
  const bool yields = other.would_give_way_to(unit);

  if (overlaps(unit.body, other.body) || (yields && unit.progress.is_slipping)) return false;
  const bool insists = yields && ((unit.avoidance.insisting_ticks > 0 && !unit.is_worker()) ||
                                  unit.progress.stalled_ticks > kTuning.ticks_to_settle);
  // One that stands at the same goal changes places with it.
  if (!other.is_walking())
    return !insists && !(unit.gathers_with(other) && unit.radius() == other.radius());
  if (yields && other.orders.stream == unit.orders.stream && unit.orders.destination.is_point())
    return !unit.is_in_formation() && is_much_slower(theirs.speed, ours.speed);
  if (yields && other.waits_for_others() && other.orders.stream != unit.orders.stream) return false;
  if (!theirs.target || is_in_conflict(ours, theirs)) return !insists;
  return theirs.speed * 8 < ours.speed * 7;
}

/// Halfway between what it did and what it wants. By its last step alone, two units would each
/// react to a swerve that the other is about to end.
Offset expected_step_of(const Simulation& sim, UnitIndex index) {
  const Unit& unit = sim.state.units[index];
  const Intent& intent = sim.intents[index];
  if (!unit.is_walking()) return unit.body.velocity;
  const Offset wanted = intent.target && !unit.waits_for_others()
                            ? offset_along(intent.heading, intent.speed)
                            : Offset{};
  return scaled(unit.body.velocity + wanted, 1, 2);
}

Neighbours neighbours_to_avoid(const Simulation& sim, UnitIndex index, Fixed look_ahead) {
  constexpr Fixed kFurthestTravel = Fixed::from_int(16);
  const Unit& unit = sim.state.units[index];
  const Intent& intent = sim.intents[index];
  Neighbours found;
  const Point centre = unit.at() + offset_along(intent.heading, share_of(look_ahead, 2, 3));
  const auto consider = [&](UnitIndex other_index) {
    const Body& other = sim.state.units[other_index].body;
    const Fixed radii = unit.radius() + other.radius;
    if (other_index == index ||
        chebyshev_length(offset_between(centre, other.position)) > radii + look_ahead ||
        !is_worth_avoiding(sim, index, other_index))
      return;
    const Offset offset = offset_between(unit.at(), other.position);
    const Fixed distance = chebyshev_length(offset);
    found.add({{distance - radii, other_index},
               offset,
               {},
               std::min(radii + kTuning.passing_margin, distance)});
  };
  // In a formation, no comrade is worth avoiding.
  sim.neighbours.for_each_near(
      centre, unit.radius() + look_ahead, consider,
      unit.is_in_formation() ? NeighbourGrid::without_comrades_of(unit) : MarkFilter{});
  if (found.empty()) return found;
  const Fixed fastest = share_of(kFurthestTravel, intent.speed.raw(), look_ahead.raw());
  for (Neighbour& one : found) {
    one.travel = scaled(clamp_length(expected_step_of(sim, one.distance.second), fastest),
                        look_ahead.raw(), intent.speed.raw());
  }
  return found;
}

/// The closest unit on the way that stands and will not make room.
std::optional<UnitIndex> obstructor_among(const Simulation& sim, const Unit& unit,
                                          const Neighbours& neighbours, Offset travel) {
  for (const Neighbour& one : neighbours) {
    const Unit& other = sim.state.units[one.distance.second];
    if (other.is_firm_for(unit) && other.body.velocity == Offset{} &&
        time_to_collision(travel, one) < kUnity)
      return one.distance.second;
  }
  return std::nullopt;
}

/// It grows as one over the time that is left, so that a near miss outweighs many distant ones.
std::int64_t cost_of_collision(const Neighbours& neighbours, Offset travel) {
  std::int64_t time = kUnity;
  for (const Neighbour& other : neighbours) time = std::min(time, time_to_collision(travel, other));
  if (time == kUnity) return 0;
  return kTuning.cost_of_collision + (kUnity - time) +
         kTuning.cost_of_collision * (kUnity - time) / (time + kUnity / 16);
}

bool may_swerve(const Simulation& sim, const Unit& unit, const Intent& intent, Offset aim) {
  return has_short_cut(sim, unit.body, unit.at() + aim) &&
         keeps_target_in_sight(sim, unit.body, clamp_length(aim, intent.speed), *intent.target);
}

/// Sets the intent's aim to the best direction in which the unit can go on for a while.
void steer(const Simulation& sim, UnitIndex index, Intent& intent, Fixed look_ahead) {
  // Sines and cosines of 0 to 90 degrees, in steps of 15. The last is not tried.
  constexpr std::array<std::int64_t, 7> kSines{0, 265, 512, 724, 887, 989, 1024};
  constexpr std::size_t kGentleAngles = 2;
  const Neighbours neighbours = neighbours_to_avoid(sim, index, look_ahead);
  if (neighbours.empty()) return;
  const Unit& unit = sim.state.units[index];
  const Offset last = unit.body.velocity == Offset{} ? Offset{} : direction_of(unit.body.velocity);
  Fixed reach = std::min(look_ahead, unit.radius() + intent.speed);
  if (intent.speed > unit.radius()) reach = std::min(reach, length_of(intent.aim));
  struct {
    std::int64_t cost = INT64_MAX;
    std::size_t angle = 0;
    int side = 0;
    Offset aim{};
  } best;
  for (std::size_t sample = 0; sample < 2 * kSines.size() - 3; ++sample) {
    const std::size_t angle = (sample + 1) / 2;
    const int side = sample == 0 ? 0 : (sample % 2 == 1 ? 1 : -1);
    const std::int64_t cosine = kSines[kSines.size() - 1 - angle];
    std::int64_t cost = kUnity - cosine + kSines[angle] * kTuning.cost_of_straying / kUnity +
                        (side * unit.avoidance.side < 0 ? kTuning.cost_of_changing_sides : 0) +
                        (side < 0 ? kTuning.cost_of_keeping_left : 0);
    if (cost >= best.cost) continue;
    const Offset direction = scaled(intent.heading, cosine, kUnity) +
                             scaled(perp_right(intent.heading), side * kSines[angle], kUnity);
    cost += (kOneCell - projection(last, direction)).raw() * kTuning.cost_of_turning / Fixed::kOne;
    if (cost >= best.cost) continue;
    cost += cost_of_collision(neighbours, offset_along(direction, look_ahead));
    const Offset aim = offset_along(direction, reach);
    if (cost < best.cost && (side == 0 || may_swerve(sim, unit, intent, aim)))
      best = {cost, angle, side, aim};
  }
  // To steer sharply is to feel one's way, which may end in a corner. A search sees all of it.
  if (best.angle == 0 || best.angle > kGentleAngles)
    intent.obstructor =
        obstructor_among(sim, unit, neighbours, offset_along(intent.heading, look_ahead));
  if (best.side == 0 || intent.obstructor) return;
  intent.aim = best.aim;
  intent.avoidance.side = static_cast<std::int8_t>(best.side);
}

}  // namespace

void avoid(Simulation& sim, UnitIndex index) {
  const Unit& unit = sim.state.units[index];
  Intent& intent = sim.intents[index];
  intent.avoidance.insisting_ticks = unit.avoidance.insisting_ticks;
  if (!intent.target || defer_to_seniors(sim, index)) return;
  intent.aim = offset_between(unit.at(), *intent.target);
  Fixed look_ahead = kTuning.look_ahead + intent.speed * 2;
  if (*intent.target == unit.place.spot) look_ahead = std::min(look_ahead, length_of(intent.aim));
  if (sim.state.rules.mode == CrowdMode::steering && unit.corridor.detour.is_over() &&
      !unit.is_thwarted() && !unit.is_shut_out() && look_ahead > intent.speed)
    steer(sim, index, intent, look_ahead);

  intent.step = clamp_length(intent.aim, intent.speed);
  if (!unit.progress.is_slipping && must_let_merge(sim, index)) intent.step = {};
}

}  // namespace hullwalk::detail
