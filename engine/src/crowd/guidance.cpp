// Which point each unit makes for: a detour's, its station, the flow's or its own path's.

#include "crowd/simulation.hpp"

namespace hullwalk::detail {
namespace {

// From further off it goes by the flow, which knows what terrain costs.
constexpr Fixed kLongestSight = Fixed::from_int(20);
// A segment grows leaves up to this many tiles. A unit that is further off still goes alone.
constexpr std::size_t kMostTilesInASegment = 30;
constexpr Fixed kLeastMargin = Fixed::from_int(6);
constexpr Fixed kWidestMargin = Fixed::from_int(14);

Mileage gap_between(Point a, Point b) { return length_of(between(a, b)).raw(); }

/// The next waypoint. Many may be after the same corner, so one that can be cut is cut.
std::optional<Point> follow(const Simulation& sim, const Unit& unit, Itinerary& way) {
  const Fixed near = unit.radius * 2 + unit.speed * 2;
  while (!way.is_over()) {
    const Point next = way.points[way.next];
    const bool may_cut =
        &way == &unit.path && way.next + 1 < way.points.size() &&
        (unit.bumps > 0 || squared_gap(unit.at, next) <= Number<Fixed>::times(near, near));
    if (next != unit.at && !(may_cut && sim.sees(unit, way.points[way.next + 1]))) return next;
    ++way.next;
  }
  return std::nullopt;
}

/// By way of its next waypoint, since the rest may lead round something that a route knows nothing
/// of.
bool rejoin_path(Simulation& sim, Unit& unit) {
  std::vector<Point>& points = unit.path.points;
  const Point waypoint = points[unit.path.next];
  const Path& path = sim.route(Simulation::query_of(unit, waypoint));
  if (path.status != Status::reached ||
      is_pinch(sim.ground_of(unit).blocked_quadrants(to_vec<Fixed>(waypoint))))
    return false;
  points.erase(points.begin(), points.begin() + unit.path.next + 1);
  points.insert(points.begin(), path.points.begin(), path.points.end());
  unit.path.next = 1;
  unit.watch.assign(sim.world, points, unit.radius);
  return true;
}

void guide_alone(Simulation& sim, Unit& unit, Intent& intent) {
  intent.aim = follow(sim, unit, unit.path);
  // Steering and giving way take a unit off its path.
  const bool is_lost =
      intent.aim ? unit.bumps > 1 && !sim.sees(unit, *intent.aim) : unit.at != unit.spot;
  if (is_lost) {
    if (!intent.aim || !rejoin_path(sim, unit)) set_out_alone(sim, unit);
    intent.aim = follow(sim, unit, unit.path);
  }
  const std::span<const Point> rest =
      std::span(unit.path.points)
          .subspan(std::min<std::size_t>(unit.path.next, unit.path.points.size()));
  unit.to_go = rest.empty() ? 0 : gap_between(unit.at, rest.front()) + length_along(rest);
}

Segment& segment_of(Simulation& sim, Group& group, std::uint32_t number) {
  if (const auto known = group.segments.find(number); known != group.segments.end())
    return known->second;
  if (!sim.spare_segments.empty()) {
    sim.spare_segments.back().key() = number;
    group.segments.insert(std::move(sim.spare_segments.back()));
    sim.spare_segments.pop_back();
  }
  const Fixed margin = std::clamp(Fixed::from_int(group.half_width.to_int(Rounding::ceil)),
                                  kLeastMargin, kWidestMargin);
  Segment& segment = group.segments[number];
  segment.tiles.reserve(kMostTilesInASegment);
  group.course.make_segment(sim.world.data(), number, group.radius, group.movement, margin,
                            segment);
  for (const UnitIndex index : group.members) {
    const Unit& unit = sim.state.units[index];
    if (unit.segment == number && !segment.tiles.empty() &&
        segment.tiles.size() < kMostTilesInASegment / 2 &&
        gap_between(unit.at, group.course.point_at(group.course.target_of(number))) <
            3 * Course::kServed) {
      add_tiles_round(sim.world.data(), unit.at, unit.radius + kOneCell, segment.tiles);
    }
  }
  return segment;
}

/// Adds the tiles on a unit's own way to the segment's target. False if that cannot help.
bool grow_leaves(Simulation& sim, const Group& group, const Unit& unit, Segment& segment) {
  const Point target = group.course.point_at(group.course.target_of(unit.segment));
  const Path& path = sim.route(Simulation::query_of(unit, target));
  if (path.status != Status::reached) return false;
  Course& way = sim.way_to_segment;
  way.assign(path.points);
  std::vector<TileIndex>& tiles = sim.tiles_with_leaves;
  tiles = segment.tiles;
  for (Mileage mileage = 0; mileage <= way.length() && tiles.size() <= kMostTilesInASegment;
       mileage += Mileage{2} * kOneCell.raw()) {
    add_tiles_round(sim.world.data(), way.point_at(mileage), unit.radius + kOneCell * 2, tiles);
  }
  if (tiles.size() == segment.tiles.size() || tiles.size() > kMostTilesInASegment) return false;
  segment.tiles = tiles;
  return true;
}

bool guide_by_flow(Simulation& sim, Group& group, Unit& unit, Intent& intent) {
  const GrownWorld<Fixed> ground = sim.ground_of(unit);
  const Quadrants closed = closed_quadrants(ground, unit.at, unit.came_from);
  // Ends: each round moves on to the next segment, or adds tiles to this one.
  while (true) {
    Segment& segment = segment_of(sim, group, unit.segment);
    if (segment.tiles.empty()) return false;
    const Field& field = sim.flows.field(segment, Gauge::of(group.radius, group.movement),
                                         Gauge::of(unit.radius, unit.movement));
    const std::optional<FlowStep> step = follow_flow(field, ground, unit.at, unit.radius, closed);
    if (!step) {
      if (!grow_leaves(sim, group, unit, segment)) return false;
      continue;
    }
    const Mileage to_target =
        Mileage{step->distance} * (Fixed::kOne / kFlowPerCell) / field.least_cost;
    if (unit.segment > 0 && to_target <= Course::kOverlap) {
      --unit.segment;
      continue;
    }
    unit.to_go = to_target + group.course.length() - group.course.target_of(unit.segment);
    // The flow leads to the middle of the spots, and its own may lie round a corner. One that gets
    // there before the march leaves too, since standing there would count as being held up.
    const Mileage last_stretch =
        group.is_marching ? 0 : gap_between(unit.spot, group.course.points().back());
    if (unit.to_go <= last_stretch + kOneCell.raw()) return false;
    intent.aim = step->aim;
    intent.field = &field;
    const bool is_ahead =
        group.is_marching && unit.to_go < group.course.length() - group.mileage_of_rank(unit.rank);
    if (is_ahead) intent.pace = Fixed::from_raw(group.speed.raw() * 2 / 3);
    return true;
  }
}

void guide_to_station(const Simulation& sim, const Group& group, Unit& unit, Intent& intent) {
  intent.aim = intent.station;
  unit.to_go = gap_between(unit.at, intent.station);
  if (!group.is_marching) return;
  const Mileage mileage = group.mileage_of_rank(unit.rank);
  const Offset heading = group.course.heading_at(mileage, kEasing);
  const Fixed lag = part_along(between(unit.at, intent.station), heading);
  unit.segment = group.course.segment_at(mileage - std::max<Mileage>(lag.raw(), 0));
  unit.to_go = group.course.length() - mileage + lag.raw();
  // It makes for a point ahead of its station, so it neither turns back nor twitches, and keeps
  // level by its pace.
  const Point ahead =
      intent.station + along(heading, group.pitch + group.speed * 4 + std::max(-lag, Fixed{}));
  if (!sim.sees(unit, ahead)) {
    if (lag <= Fixed{}) intent.aim.reset();
    return;
  }
  intent.aim = ahead;
  intent.pace = std::clamp(Fixed::from_raw(group.speed.raw() * 15 / 16 + lag.raw() / 16),
                           Fixed::from_raw(group.speed.raw() / 4), unit.speed);
}

}  // namespace

void look_for_station(Simulation& sim, UnitIndex index) {
  const Unit& unit = sim.state.units[index];
  const Group* group = sim.group_of(unit);
  if (group == nullptr) return;
  Intent& intent = sim.intents[index];
  if (!group->is_marching) intent.station = unit.spot;
  const Fixed sight = kLongestSight + group->half_width;
  intent.sees_station =
      squared_gap(unit.at, intent.station) <= Number<Fixed>::times(sight, sight) &&
      sim.sees(unit, intent.station);
}

void guide(Simulation& sim, UnitIndex index) {
  Unit& unit = sim.state.units[index];
  if (!unit.is_under_way()) return;
  Intent& intent = sim.intents[index];
  intent.pace = unit.speed;
  Group* group = sim.group_of(unit);
  if (group != nullptr && intent.sees_station) guide_to_station(sim, *group, unit, intent);
  if (group != nullptr && !intent.aim && !guide_by_flow(sim, *group, unit, intent))
    set_out_alone(sim, unit);
  if (unit.is_alone) guide_alone(sim, unit, intent);
  if (const std::optional<Point> round = follow(sim, unit, unit.detour)) {
    intent.aim = round;
    intent.pace = unit.speed;
  }
}

}  // namespace hullwalk::detail
