// Chooses the point that each unit heads for on this tick. A detour comes first, then the unit's
// slot in its formation, then its group's flow field, and last a path of its own.

#include <algorithm>

#include "crowd/stages.hpp"
#include "crowd/sweep.hpp"

namespace hullwalk::detail {
namespace {

/// The corners of a long detour may be those of units that will not give way.
bool may_skip_to(const Simulation& sim, const Unit& unit, Point waypoint) {
  bool is_free = has_short_cut(sim, unit.body, waypoint);
  if (!is_free || unit.corridor.long_detours == 0) return is_free;
  const Offset way =
      clamp_length(offset_between(unit.at(), waypoint), kTuning.look_ahead + unit.radius() * 2);
  sim.neighbours.for_each_near(
      unit.at(), unit.radius() + chebyshev_length(way), [&](UnitIndex index) {
        const Unit& other = sim.state.units[index];
        is_free = is_free && (other.is_walking() || !other.is_firm_for(unit) ||
                              !runs_into(unit.body, way, other.body));
      });
  return is_free;
}

/// Returns the next waypoint. A unit skips a corner as soon as it can, since many units may be
/// heading for the same one.
std::optional<Point> next_waypoint(const Simulation& sim, const Unit& unit,
                                   WaypointList& waypoints) {
  const Fixed near = unit.radius() * 2 + unit.body.speed * 2;
  while (!waypoints.is_over()) {
    const Point next = waypoints.points[waypoints.next];
    const bool may_cut = &waypoints == &unit.corridor.path &&
                         waypoints.next + 1 < waypoints.points.size() &&
                         (unit.contact.blocked_ticks > 0 || unit.avoidance.side != 0 ||
                          squared_distance(unit.at(), next) <= Number<Fixed>::times(near, near));
    if (next != unit.at() &&
        !(may_cut && may_skip_to(sim, unit, waypoints.points[waypoints.next + 1])))
      return next;
    ++waypoints.next;
  }
  return std::nullopt;
}

ArcLength length_left(const Unit& unit) {
  const WaypointList& path = unit.corridor.path;
  if (path.is_over()) return 0;
  const std::span<const Point> rest = std::span(path.points).subspan(path.next);
  return distance_between(unit.at(), rest.front()).raw() + path_length(rest);
}

void take_path(const Simulation& sim, Unit& unit, std::span<const Point> points) {
  // This is enough for nearly any path, so only a unit's first one allocates.
  unit.corridor.path.points.reserve(8);
  unit.corridor.path.points.assign(points.begin(), points.end());
  unit.corridor.path.next = 1;
  unit.corridor.swept_tiles.assign(sim.world, points, unit.radius());
}

/// Plans a route back to the unit's next waypoint, and keeps the rest of its path. The rest may
/// lead round busy units, which a new route would know nothing of.
bool rejoin_path(Simulation& sim, Unit& unit) {
  WaypointList& path = unit.corridor.path;
  const Point waypoint = path.points[path.next];
  if (unit.corridor.long_detours == 0) return false;
  const Path& way_back = sim.plan_route(query_from(unit.body, waypoint));
  if (way_back.status != Status::reached ||
      is_pinch(sim.obstacles_for(unit.body).blocked_quadrants(to_vec<Fixed>(waypoint))))
    return false;
  path.points.erase(path.points.begin(),
                    path.points.begin() + static_cast<std::ptrdiff_t>(path.next) + 1);
  path.points.insert(path.points.begin(), way_back.points.begin(), way_back.points.end());
  path.next = 1;
  unit.corridor.swept_tiles.assign(sim.world, path.points, unit.radius());
  return true;
}

/// Returns false if steering or giving way has taken the unit so far off its path that it must
/// replan.
bool head_along_path(const Simulation& sim, Unit& unit, Intent& intent) {
  intent.target = next_waypoint(sim, unit, unit.corridor.path);
  unit.corridor.distance_left = length_left(unit);
  const int ticks_borne = unit.body.speed > unit.radius() ? 0 : 1;
  return intent.target ? unit.contact.blocked_ticks <= ticks_borne ||
                             sim.can_move_to(unit.body, *intent.target)
                       : unit.at() == unit.place.spot;
}

void follow_own_path(Simulation& sim, Unit& unit, Intent& intent) {
  Corridor& corridor = unit.corridor;
  if (corridor.needs_route && sim.may_search()) plan_own_path(sim, unit);
  if (corridor.needs_route) return;
  if (!head_along_path(sim, unit, intent) && sim.may_search()) {
    if (!intent.target || !rejoin_path(sim, unit)) plan_own_path(sim, unit);
    head_along_path(sim, unit, intent);
  }
}

void follow_slot(const Simulation& sim, const Group& group, Unit& unit, Intent& intent) {
  if (!group.march.is_on) {
    intent.target = intent.slot;
    // A formation arrives together.
    if (unit.is_in_formation()) intent.speed = std::min(intent.speed, share_of(group.speed, 3, 2));
    unit.corridor.distance_left = distance_between(unit.at(), intent.slot).raw();
    return;
  }
  const ArcLength arc_length = group.march.leader + unit.place.slot.x.raw();
  const Offset heading = group.route.heading_at(arc_length, kTuning.easing_distance);
  const Fixed lag = projection(offset_between(unit.at(), intent.slot), heading);
  // The unit heads for a point ahead of its slot, so that it never turns back or jitters. It keeps
  // level with the slot by changing its speed.
  const Point ahead =
      within_limits(intent.slot + offset_along(heading, spacing_of(unit.body) + group.speed * 4 +
                                                            std::max(-lag, Fixed{})));
  if (!has_short_cut(sim, unit.body, within_limits(ahead + offset_along(heading, kOneCell))))
    return;
  unit.corridor.segment = group.route.segment_at(arc_length - lag.raw());
  unit.corridor.distance_left = group.route.length() - arc_length + lag.raw();
  intent.target = ahead;
  intent.speed = std::clamp(share_of(group.speed, 15, 16) + share_of(lag, 1, 16),
                            std::min(share_of(group.speed, 1, 4), intent.speed), intent.speed);
}

/// A unit whose field must wait for a later tick goes on as it went.
void coast(const Simulation& sim, const Unit& unit, Intent& intent) {
  const Point ahead = within_limits(unit.at() + unit.body.velocity);
  if (ahead != unit.at() && has_short_cut(sim, unit.body, ahead)) intent.target = ahead;
}

void veer(const Simulation& sim, const Group& group, const Unit& unit, Intent& intent) {
  const Offset way = offset_between(unit.at(), *intent.target);
  if (intent.sees_slot && length_of(way) < kTuning.easing_distance * 2) return;
  const Point target = within_limits(
      unit.at() + with_length(direction_of(way) + group.veer, kTuning.easing_distance));
  if (has_short_cut(sim, unit.body, target)) intent.target = target;
}

/// A detour overrides the target.
void settle_target(Simulation& sim, UnitIndex index) {
  Unit& unit = sim.state.units[index];
  Intent& intent = sim.intents[index];
  if (const std::optional<Point> detour_point = next_waypoint(sim, unit, unit.corridor.detour)) {
    intent.target = detour_point;
    intent.speed = top_speed_of(sim, unit.body);
  }
  if (unit.place.waits_for_one && !unit.progress.is_slipping &&
      unit.corridor.distance_left <= kTuning.waiting_distance.raw())
    intent.target.reset();
  if (intent.target) intent.heading = direction_of(offset_between(unit.at(), *intent.target));
  if (intent.target && unit.corridor.detour.is_over()) keep_to_lane(sim, index);
  intent.has_corridor = true;
}

}  // namespace

void reset_way(Unit& unit) {
  Corridor& corridor = unit.corridor;
  corridor.group = corridor.segment = 0;
  corridor.path.clear();
  corridor.detour.clear();
  corridor.needs_route = corridor.may_be_outdated = false;
  corridor.distance_left = kUnmeasured;
  corridor.long_detours = corridor.shut_out_ticks = 0;
  corridor.lane_ticks = 0;
  unit.progress = {.distance_given = unit.progress.distance_given};
  unit.contact.blocked_ticks = unit.contact.still_ticks = 0;
}

void plan_own_path(Simulation& sim, Unit& unit) {
  Place& place = unit.place;
  const Goal goal = goal_of(sim, unit);
  Query to_goal = query_from(unit.body, {goal.rect.x0, goal.rect.y0});
  if (!unit.orders.destination.is_point()) to_goal.goal_corner = Point{goal.rect.x1, goal.rect.y1};
  to_goal.range = goal.range;
  const Path* path =
      &sim.plan_route(place.is_claimed ? query_from(unit.body, place.spot) : to_goal);
  if (place.is_claimed && path->status != Status::reached && path->status != Status::blocked) {
    place.is_claimed = false;
    path = &sim.plan_route(to_goal);
  }
  if (!place.is_claimed && !path->points.empty()) {
    place.is_goal_unreachable = path->status != Status::reached;
    if (place.is_goal_unreachable) place.waits_for_one = false;
    place.spot = path->points.back();
  }
  Corridor& corridor = unit.corridor;
  // A path measures distance differently from the flow, so progress starts anew. That happens only
  // once, or a unit could replan for ever without being counted as stalled.
  if (std::exchange(corridor.group, 0U) != 0)
    unit.progress.best_distance_left = path_length(path->points);
  corridor.needs_route = corridor.may_be_outdated = false;
  corridor.detour.clear();
  take_path(sim, unit, path->points);
  corridor.distance_left = length_left(unit);
}

RestOfWay rest_of_way(Simulation& sim, const Unit& unit) {
  const Corridor& corridor = unit.corridor;
  if (const Group* group = sim.group_of(unit)) {
    const MeasuredPath& route = group->route;
    const ArcLength passed =
        std::clamp<ArcLength>(route.length() - corridor.distance_left, 0, route.length());
    return {route.point_at(passed), std::span(route.points()).subspan(route.leg_at(passed) + 1)};
  }
  if (corridor.path.is_over()) return {unit.at(), {}};
  return {unit.at(), std::span(corridor.path.points).subspan(corridor.path.next)};
}

bool has_short_cut(const Simulation& sim, const Body& body, Point to) {
  return to == body.position || (sim.can_move_to(body, to) &&
                                 keeps_to_cheap_ground(sim.world.data(), body, body.position, to));
}

bool keeps_target_in_sight(const Simulation& sim, const Body& body, Offset step, Point target) {
  if (body.speed <= body.radius) return true;
  Body there = body;
  there.came_from = body.position;
  there.position = body.position + step;
  return has_short_cut(sim, there, target);
}

bool can_retarget(const Simulation& sim, const Unit& unit, Point spot) {
  const WaypointList& path = unit.corridor.path;
  if (unit.corridor.group != 0) return true;
  if (path.next + 1 >= path.points.size()) return has_short_cut(sim, unit.body, spot);
  const Point last_corner = path.points[path.points.size() - 2];
  return can_follow_path(sim.obstacles_for(unit.body), std::array{last_corner, spot},
                         path.points[path.points.size() - 3]) &&
         keeps_to_cheap_ground(sim.world.data(), unit.body, last_corner, spot);
}

void retarget(Simulation& sim, Unit& unit, Point spot) {
  Corridor& corridor = unit.corridor;
  const Point before = std::exchange(unit.place.spot, spot);
  if (spot == before || !unit.is_walking() || corridor.group != 0 || corridor.needs_route) return;
  corridor.detour.clear();
  if (corridor.path.points.empty() || !can_retarget(sim, unit, spot)) {
    corridor.needs_route = true;
  } else if (corridor.path.next + 1 >= corridor.path.points.size()) {
    take_path(sim, unit, std::array{unit.at(), spot});
  } else {
    corridor.path.points.back() = spot;
    corridor.swept_tiles.assign(sim.world, corridor.path.points, unit.radius());
  }
  if (unit.progress.best_distance_left != kUnmeasured && !corridor.needs_route)
    unit.progress.best_distance_left += length_left(unit) - corridor.distance_left;
  if (!corridor.needs_route) corridor.distance_left = length_left(unit);
}

void look_for_slot(Simulation& sim, UnitIndex index) {
  const Unit& unit = sim.state.units[index];
  const Group* group = sim.group_of(unit);
  if (group == nullptr) return;
  Intent& intent = sim.intents[index];
  intent.slot = unit.place.spot;
  if (group->march.is_on) place_slot(*group, unit, intent);
  const Fixed sight = kTuning.sight + group->half_width;
  intent.sees_slot =
      squared_distance(unit.at(), intent.slot) <= Number<Fixed>::times(sight, sight) &&
      has_short_cut(sim, unit.body, intent.slot);
}

void follow_known_corridor(Simulation& sim, UnitIndex index) {
  Unit& unit = sim.state.units[index];
  Intent& intent = sim.intents[index];
  intent.has_corridor = !unit.is_walking();
  if (intent.has_corridor) return;
  intent.speed = top_speed_of(sim, unit.body);
  const Group* group = sim.group_of(unit);
  if (group == nullptr) {
    if (!unit.corridor.needs_route && head_along_path(sim, unit, intent)) settle_target(sim, index);
    return;
  }
  if (intent.sees_slot) follow_slot(sim, *group, unit, intent);
  if (!intent.target && !follow_known_field(sim, *group, unit, intent)) return;
  if (group->veer != Offset{}) veer(sim, *group, unit, intent);
  settle_target(sim, index);
}

void follow_corridor(Simulation& sim, UnitIndex index) {
  Intent& intent = sim.intents[index];
  if (intent.has_corridor) return;
  Unit& unit = sim.state.units[index];
  if (Group* group = sim.group_of(unit)) {
    if (!follow_group_flow(sim, *group, unit, intent) && sim.may_search()) plan_own_path(sim, unit);
    if (!intent.target && unit.corridor.group != 0) coast(sim, unit, intent);
    if (intent.target && group->veer != Offset{}) veer(sim, *group, unit, intent);
  }
  if (unit.corridor.group == 0) follow_own_path(sim, unit, intent);
  settle_target(sim, index);
}

}  // namespace hullwalk::detail
