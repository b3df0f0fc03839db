// From the point that a unit makes for to the step that it tries.

#include "crowd/simulation.hpp"

namespace hullwalk::detail {
namespace {

constexpr Fixed kLookAhead = Fixed::from_int(2);
constexpr Fixed kElbowRoom = cells_of(1, 8);

/// What a unit sees of those round it.
struct Outlook {
  /// The nearest in its lane that stands or comes toward it.
  const Unit* obstacle = nullptr;
  std::pair<Fixed, UnitIndex> distance{kMaxCoordinate, 0};
  /// Away from the members of its formation that it overlaps.
  Offset crush{};
  bool is_treading_on_heels = false;
};

void note_comrade(const Unit& unit, const Unit& other, bool is_first, Offset heading,
                  Outlook& outlook) {
  if (!overlaps(unit, other)) return;
  const Offset away = between(other.at, unit.at);
  const Fixed depth = unit.radius + other.radius - std::max(magnitude(away.x), magnitude(away.y));
  // Two on one point part to opposite sides.
  const Offset apart = away != Offset{} ? away : to_the_right(is_first ? heading : -heading);
  outlook.crush = outlook.crush + with_length(apart, std::min(depth, cells_of(1, 4)));
  outlook.is_treading_on_heels =
      outlook.is_treading_on_heels || (other.is_under_way() && other.to_go < unit.to_go &&
                                       part_along(away, heading) * 2 < -unit.radius);
}

Outlook look_round(const Simulation& sim, UnitIndex index, Offset heading, Fixed reach) {
  const Unit& unit = sim.state.units[index];
  Outlook outlook;
  const Fixed half = Fixed::from_raw(reach.raw() / 2);
  sim.neighbours.for_each_near(
      unit.at + along(heading, half), unit.radius + half, [&](UnitIndex other_index) {
        const Unit& other = sim.state.units[other_index];
        if (other_index == index) return;
        if (unit.may_overlap(other))
          return note_comrade(unit, other, index < other_index, heading, outlook);
        const Offset offset = between(unit.at, other.at);
        const std::pair distance(part_along(offset, heading), other_index);
        const Fixed radii = unit.radius + other.radius;
        const bool is_going_along =
            other.is_under_way() && (other.order == unit.order || dot(other.velocity, heading) > 0);
        if (distance.first <= Fixed{} || distance.first > reach + radii ||
            distance >= outlook.distance || is_going_along ||
            magnitude(part_along(offset, to_the_right(heading))) >= lane_width(heading, radii) ||
            overlaps(unit, other)) {
          return;
        }
        outlook.obstacle = &other;
        outlook.distance = distance;
      });
  return outlook;
}

/// Toward the side of another unit. Two that meet head on both keep right, so neither has to guess.
std::optional<Offset> swerve(const Simulation& sim, const Unit& unit, const Unit& other,
                             Offset heading) {
  const Offset right = to_the_right(heading);
  const Fixed width = lane_width(heading, unit.radius + other.radius);
  const Fixed aside = part_along(between(unit.at, other.at), right);
  const bool prefers_left =
      aside > (other.is_under_way() ? Fixed::from_raw(width.raw() * 3 / 4) : Fixed{});
  for (const bool goes_left : {prefers_left, !prefers_left}) {
    const Fixed forward = std::max(part_along(between(unit.at, other.at), heading) - width,
                                   Fixed::from_raw(width.raw() / 2));
    const Offset past =
        along(heading, forward) +
        along(right, goes_left ? aside - width - kElbowRoom : aside + width + kElbowRoom);
    if (sim.sees(unit, unit.at + past)) return past;
    // Or the whole of a column would change sides as each met the wall.
    if (other.is_under_way() && !goes_left) break;
  }
  return std::nullopt;
}

}  // namespace

void steer(Simulation& sim, UnitIndex index) {
  const Unit& unit = sim.state.units[index];
  Intent& intent = sim.intents[index];
  if (!intent.aim) return;
  const Offset way = between(unit.at, *intent.aim);
  if (const std::optional<Offset> lane =
          unit.to_go > Mileage{4} * kLookAhead.raw() ? keep_right(sim, unit, way) : std::nullopt) {
    intent.aim = unit.at + *lane;
    intent.step = at_most(*lane, intent.pace);
    return;
  }
  intent.step = at_most(way, intent.pace);
  const bool is_closing_in =
      *intent.aim == unit.spot && length_of(way) <= unit.radius * 3 + unit.speed * 2;
  if (sim.state.rules.mode != CrowdMode::steering || unit.is_slipping || !unit.detour.is_over() ||
      is_closing_in || intent.step == way) {
    return;
  }
  const Offset heading = with_length(way, kOneCell);
  const Fixed reach = *intent.aim == unit.spot
                          ? std::min(kLookAhead, length_of(way) - unit.radius * 2)
                          : kLookAhead;
  const Outlook outlook = look_round(sim, index, heading, reach);
  Offset step = intent.step;
  if (outlook.obstacle != nullptr)
    step = with_length(swerve(sim, unit, *outlook.obstacle, heading).value_or(way), intent.pace);
  if (outlook.is_treading_on_heels) step = scaled(step, 5, 8);
  // Sideways alone, so that no crush can hold a unit back for good.
  const Offset right = to_the_right(heading);
  step = step + at_most(along(right, Fixed::from_raw(part_along(outlook.crush, right).raw() / 4)),
                        Fixed::from_raw(intent.pace.raw() / 2));
  // Half of its last move stays in the next, which takes the tremor out.
  if (dot(unit.velocity, step) > 0) step = scaled(step + unit.velocity, 1, 2);
  step = at_most(step, unit.speed);
  if (step != intent.step && step != Offset{} && sim.sees(unit, unit.at + step)) intent.step = step;
}

}  // namespace hullwalk::detail
