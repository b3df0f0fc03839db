// Places round a rectangle, within a range, or against another unit. A unit claims one as it comes
// close, since workers come and go, and waits at a distance if all are taken.

#include <algorithm>

#include "base/slots.hpp"
#include "crowd/stages.hpp"
#include "hullwalk/queries.hpp"

namespace hullwalk::detail {
namespace {

constexpr std::uint64_t kTicksBetweenClaims = 8;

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

class RingClaim {
 public:
  RingClaim(Simulation& sim, UnitIndex index, const Goal& goal)
      : sim_(sim),
        unit_(sim.state.units[index]),
        goal_(goal),
        entry_(goal.entry_from(unit_.at())),
        pitch_(unit_.radius() * 2 + cell_fraction(1, 16)),
        reach_(kTuning.claiming_distance + unit_.radius() * 8) {
    sim.scratch.bodies.clear();
    sim.neighbours.for_each_near(
        entry_, reach_ + kTuning.claiming_distance * 2, [&](UnitIndex other_index) {
          const Unit& other = sim.state.units[other_index];
          if (other_index == index ||
              distance_between(other.at(), entry_) > reach_ + kTuning.claiming_distance * 2)
            return;
          const bool is_a_rival = other.is_walking() && !other.orders.destination.is_point();
          if (is_a_rival && unit_.orders.destination.is_chase() &&
              other.orders.destination.chased == unit_.orders.destination.chased)
            ++rivals_;
          const bool holds_its_place = is_a_rival ? other.place.is_claimed : !other.is_walking();
          if (holds_its_place)
            sim.scratch.bodies.push_back(
                grown(bounding_rect(is_a_rival ? other.place.spot : other.at(),
                                    is_a_rival ? other.place.spot : other.at()),
                      other.radius() + unit_.radius()));
        });
  }

  std::optional<Point> find() {
    // Archers spread along the edge of their range, and get no closer than they must.
    constexpr std::int32_t kPlacesToEachSide = 12;
    const Offset across =
        perp_right(with_length(offset_between(unit_.at(), entry_), pitch_ + unit_.radius()));
    for (std::int32_t i = -kPlacesToEachSide; i <= kPlacesToEachSide && goal_.range > pitch_ * 2;
         ++i)
      consider(goal_.entry_from(within_limits(unit_.at() + scaled(across, i, 1))));
    if (best_ && !unit_.orders.destination.is_chase()) return best_;
    // The corners of this ring are just within range.
    const Fixed offset = share_of(goal_.range, 7, 10);
    const bool has_corners =
        offset >= unit_.radius() || unit_.orders.destination.is_chase() || goal_.range == Fixed{};
    for_each_on_sides(grown(goal_.rect, has_corners ? offset : goal_.range),
                      has_corners ? Fixed{} : goal_.range, pitch_, entry_, reach_,
                      [&](Point place) { consider(place); });
    return best_;
  }

 private:
  void consider(Point place) {
    // When many come at once, the first must go round, since the last could not.
    constexpr int kManyRivals = 8;
    const std::int64_t cost = (rivals_ >= kManyRivals && goal_.range <= pitch_ * 2 ? -1 : 1) *
                              squared_distance(unit_.at(), place);
    const auto covers_it = [&](const Rect& room) {
      return room.x0 < place.x && place.x < room.x1 && room.y0 < place.y && place.y < room.y1;
    };
    if ((best_ && cost >= best_cost_) || !in_range(place) || !goal_.is_reached_at(place) ||
        distance_between(place, entry_) > reach_ ||
        std::any_of(sim_.scratch.bodies.begin(), sim_.scratch.bodies.end(), covers_it) ||
        !sim_.fits(unit_.body, place) || !*is_reachable(sim_.world, query_from(unit_.body, place)))
      return;
    best_ = place;
    best_cost_ = cost;
  }

  Simulation& sim_;
  const Unit& unit_;
  Goal goal_;
  Point entry_;
  Fixed pitch_;
  Fixed reach_;
  int rivals_ = 0;
  std::optional<Point> best_;
  std::int64_t best_cost_ = 0;
};

/// Keeps a chaser's order in step with its target. Returns false if that leaves nothing to claim.
bool follow_target(Simulation& sim, UnitIndex index) {
  Unit& unit = sim.state.units[index];
  Destination& destination = unit.orders.destination;
  if (!is_live(sim.state.units, destination.chased)) {
    if (unit.is_under_way()) sim.coming_events.push_back({{index, unit.generation}});
    stop_unit(unit, Activity::idle);
    return false;
  }
  const Body& target = sim.state.units[destination.chased.slot].body;
  const bool has_moved = destination.goal != target.position;
  destination.goal = destination.corner = target.position;
  Goal goal = goal_of(sim, unit);
  const bool may_be_left_behind = has_moved && unit.orders.state != UnitState::gave_up;
  if (!unit.is_under_way() &&
      (may_be_left_behind || (unit.orders.state == UnitState::arrived && unit.place.is_claimed &&
                              !goal.is_reached_at(unit.at())))) {
    unit.orders.state = UnitState::moving;
    unit.place.is_claimed = false;
    unit.corridor.needs_route = !has_moved;
  }
  if (!has_moved || !unit.is_under_way()) return unit.is_under_way();
  // It heads for where the target will be after this tick, and well into its range.
  goal.rect = {goal.rect.x0 + target.velocity.x, goal.rect.y0 + target.velocity.y,
               goal.rect.x1 + target.velocity.x, goal.rect.y1 + target.velocity.y};
  goal.range = share_of(goal.range, 1, 2);
  const Point spot = within_limits(goal.entry_from(unit.at()));
  unit.place.is_claimed = unit.place.is_goal_unreachable = false;
  if (can_retarget(sim, unit, spot) || (sim.state.ticks + index) % (2 * kTicksBetweenClaims) == 0)
    retarget(sim, unit, spot);
  // To keep pace with it is progress.
  if (unit.body.velocity != Offset{} || goal_of(sim, unit).is_reached_at(unit.at()))
    unit.progress.best_distance_left = kUnmeasured;
  return false;
}

bool is_spot_stood_on(const Simulation& sim, UnitIndex index) {
  const Unit& unit = sim.state.units[index];
  bool is_taken = false;
  sim.neighbours.for_each_near(unit.place.spot, unit.radius(), [&](UnitIndex other_index) {
    const Unit& other = sim.state.units[other_index];
    is_taken = is_taken || (!other.is_walking() &&
                            chebyshev_length(offset_between(other.at(), unit.place.spot)) <
                                unit.radius() + other.radius());
  });
  return is_taken;
}

}  // namespace

Goal goal_of(const Simulation& sim, const Unit& unit) {
  const Destination& destination = unit.orders.destination;
  const Rect rect = bounding_rect(destination.goal, destination.corner);
  if (!destination.is_chase() || !is_live(sim.state.units, destination.chased))
    return {rect, destination.range};
  const Rect room = grown(rect, unit.radius() + sim.state.units[destination.chased.slot].radius());
  return {bounding_rect(within_limits({room.x0, room.y0}), within_limits({room.x1, room.y1})),
          destination.range};
}

void update_ring_place(Simulation& sim, UnitIndex index) {
  Unit& unit = sim.state.units[index];
  if (unit.orders.destination.is_point() ||
      (unit.orders.destination.is_chase() ? !follow_target(sim, index) : !unit.is_walking()))
    return;
  const Goal goal = goal_of(sim, unit);
  if (unit.place.is_goal_unreachable || unit.corridor.needs_route ||
      (sim.state.ticks + index) % kTicksBetweenClaims != 0)
    return;
  if (unit.place.is_claimed
          ? !is_spot_stood_on(sim, index)
          : unit.corridor.distance_left >
                (kTuning.claiming_distance + unit.body.speed * kTicksBetweenClaims).raw())
    return;
  const std::optional<Point> place = RingClaim(sim, index, goal).find();
  unit.place.is_claimed = place.has_value();
  unit.place.waits_for_one = !place;
  if (!place) return;
  retarget(sim, unit, *place);
  unit.progress.best_distance_left = kUnmeasured;
}

}  // namespace hullwalk::detail
