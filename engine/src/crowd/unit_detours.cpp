// Detours round other units. A blocked unit treats its neighbours as rectangles, and runs a short
// edge walk to a point further along its route.
//
// Klingers, "25+ Years of Pathfinding Problems with C++", Meeting C++, 2025.

#include <algorithm>

#include "crowd/ring.hpp"
#include "crowd/stages.hpp"

namespace hullwalk::detail {
namespace {

constexpr Fixed kRejoinAfter = Fixed::from_int(5);
constexpr Fixed kSearchMargin = Fixed::from_int(3);

/// Returns the point that the unit would get to after moving `reach`, if nobody were in its way.
Point rejoining_point(const Simulation& sim, const Unit& unit, const Intent& intent, Fixed reach) {
  Point at = unit.at();
  const auto go_toward = [&](Point next) {
    const Offset leg = clamp_length(offset_between(at, next), reach);
    at = at + leg;
    reach = at == next ? reach - length_of(leg) : Fixed{};
  };
  const WaypointList& path = unit.corridor.path;
  if (unit.corridor.group == 0) {
    for (std::size_t i = path.next; i < path.points.size() && reach > Fixed{}; ++i)
      go_toward(path.points[i]);
  } else if (intent.field != nullptr) {
    const GrownWorld<Fixed> obstacles = sim.obstacles_for(unit.body);
    while (reach > Fixed{}) {
      const auto step = follow_flow(*intent.field, obstacles, at, unit.radius(),
                                    closed_quadrants(obstacles, at, {}));
      if (!step || step->target == at) break;
      go_toward(step->target);
    }
  } else {
    go_toward(intent.slot == unit.place.spot
                  ? intent.slot
                  : within_limits(unit.at() + offset_along(intent.heading, reach)));
  }
  return at;
}

/// One that is being overtaken would otherwise drift into a detour that runs right along it.
Rect room_left_for(const Unit& other, const Unit& unit) {
  constexpr int kTicksAhead = 16;
  const Rect now = other.body.rect();
  if (!unit.overtakes(other)) return now;
  const Point later = within_limits(
      other.at() + clamp_length(scaled(other.body.velocity, kTicksAhead, 1), other.radius()));
  const Rect swept = grown(bounding_rect(other.at(), later), other.radius());
  return covers(grown(swept, unit.radius()), unit.at()) ? now : swept;
}

/// Walks round the units within reach. It leaves out those that the unit already overlaps, since it
/// could not start inside them.
const Path& walk_round_units(Simulation& sim, UnitIndex index, Point goal, Fixed reach,
                             bool only_firm, std::optional<Fixed> margin) {
  const Unit& unit = sim.state.units[index];
  const bool counts_movers = sim.state.rules.mode == CrowdMode::bumping;
  sim.scratch.bodies.clear();
  sim.neighbours.for_each_near(unit.at(), reach + unit.radius(), [&](UnitIndex other_index) {
    const Unit& other = sim.state.units[other_index];
    if (other_index == index || overlaps(unit.body, other.body) ||
        !overlaps(unit.body, other.body, reach))
      return;
    const bool stands =
        !other.is_walking() || other.contact.deferring_ticks > 0 || other.place.waits_for_one;
    const bool is_firm = other.is_firm_for(unit) ? stands || other.contact.still_ticks > 0
                                                 : !other.is_walking() && unit.is_long_stalled();
    if (is_firm ||
        (!only_firm && (stands || (counts_movers && (other.orders.stream != unit.orders.stream ||
                                                     unit.overtakes(other))))))
      sim.scratch.bodies.push_back(room_left_for(other, unit));
  });
  // The work of a walk may depend on their order.
  std::sort(sim.scratch.bodies.begin(), sim.scratch.bodies.end(), [](const Rect& a, const Rect& b) {
    return std::tie(a.x0, a.y0, a.x1) < std::tie(b.x0, b.y0, b.x1);
  });
  const Path& path = sim.walker.find_path(
      sim.world, query_from(unit.body, goal),
      {.search_margin = margin, .work_budget = kTuning.most_work_for_a_detour, .verify = false},
      sim.scratch.bodies);
  sim.search_work += path.work + sim.scratch.bodies.size();
  return path;
}

bool is_spot_taken_for_good(const Simulation& sim, const Unit& unit) {
  bool is_taken = false;
  sim.neighbours.for_each_near(unit.place.spot, unit.radius(), [&](UnitIndex index) {
    const Unit& other = sim.state.units[index];
    is_taken = is_taken || (!other.would_give_way_to(unit) && stands_on_spot_of(other, unit));
  });
  return is_taken;
}

/// The edge walk knows nothing of costs.
bool is_on_cheap_ground(const Simulation& sim, const Body& body, const Path& path) {
  const WorldData& world = sim.world.data();
  const int dearest =
      std::max(cost_at(world, body, path.points.front()), cost_at(world, body, path.points.back()));
  return std::adjacent_find(path.points.begin(), path.points.end(), [&](Point from, Point to) {
           return cost_at(world, body, to) > dearest ||
                  !keeps_to_cheap_ground(world, body, from, to);
         }) == path.points.end();
}

Fixed most_added_for(const Unit& blocker) {
  return blocker.is_walking() ? kTuning.detour_round_mover : kTuning.detour_round_idler;
}

/// Where a detour should lead, and how much it may add to the way there.
struct DetourTerms {
  Point rejoin;
  Fixed most_added;
};

bool is_worth_taking(const Simulation& sim, const Unit& unit, const Unit& blocker, const Path& path,
                     DetourTerms terms) {
  if (path.points.size() < 2) return false;
  const Point end = path.points.back();
  const Fixed gain =
      distance_between(unit.at(), terms.rejoin) - distance_between(end, terms.rejoin);
  // A detour that stops short must end in sight of the rejoining point, since getting closer is no
  // gain behind a wall.
  const Fixed least_gain =
      blocker.is_walking() ? unit.radius() : (unit.radius() + blocker.radius()) * 2;
  const bool gets_past =
      path.status == Status::reached ||
      (gain > least_gain && !unit.is_thwarted() &&
       can_follow_path(sim.obstacles_for(unit.body), std::array{end, terms.rejoin}, {}));
  return gets_past && path_length(path.points) <= (gain + terms.most_added).raw();
}

/// The first corner of the unit's way beyond the units that a long detour avoids, or else its spot.
/// An edge walk all the way to a far goal would be dear.
Point end_of_long_detour(Simulation& sim, const Unit& unit) {
  const std::span<const Point> way = rest_of_way(sim, unit).corners;
  const auto first = std::find_if(way.begin(), way.end(), [&](Point corner) {
    return chebyshev_length(offset_between(unit.at(), corner)) >
           share_of(kTuning.long_detour_reach, 3, 2);
  });
  return way.end() - first >= 2 ? *first : unit.place.spot;
}

/// A path to the unit's spot that avoids all who will not give way; empty if there is none.
std::vector<Point> plan_long_detour(Simulation& sim, UnitIndex index) {
  const Unit& unit = sim.state.units[index];
  const Path& walk = walk_round_units(sim, index, end_of_long_detour(sim, unit),
                                      kTuning.long_detour_reach, true, std::nullopt);
  if (walk.status != Status::reached) return {};
  std::vector<Point> points = walk.points;
  if (points.back() == unit.place.spot) return points;
  const Path& rest = sim.plan_route(
      {points.back(), unit.place.spot, unit.radius(), points.end()[-2], unit.body.movement});
  if (rest.status != Status::reached) return {};
  points.insert(points.end(), rest.points.begin() + 1, rest.points.end());
  return points;
}

/// For a blocker that is under way. The unit waits until that has cost it as much as the detour
/// would, but not until it gives up.
bool is_dearer_than_waiting(const Unit& unit, ArcLength length) {
  const std::uint32_t stalled = unit.progress.stalled_ticks;
  return stalled < kTuning.longest_wait_for_a_mover &&
         length - unit.corridor.distance_left >
             (kTuning.long_detour_reach * 2).raw() + ArcLength{stalled} * unit.body.speed.raw();
}

/// Replaces the unit's path with one that avoids all who will not give way. It may be of any
/// length, unless the blocker is under way and so may soon be gone.
bool take_long_detour(Simulation& sim, UnitIndex index, bool is_blocker_walking = false) {
  Unit& unit = sim.state.units[index];
  Corridor& corridor = unit.corridor;
  std::vector<Point> points;
  if (corridor.long_detours < kTuning.most_long_detours) points = plan_long_detour(sim, index);
  if (points.empty() || (is_blocker_walking && is_dearer_than_waiting(unit, path_length(points)))) {
    corridor.detour_cooldown = kTuning.ticks_between_long_detours;
    return false;
  }
  corridor.shut_out_ticks = 0;
  ++corridor.long_detours;
  corridor.group = 0;
  corridor.detour.clear();
  corridor.swept_tiles.assign(sim.world, points, unit.radius());
  corridor.distance_left = path_length(points);
  corridor.path = {std::move(points), 1};
  // Progress is now measured along the longer path, but the count of stalled ticks keeps running.
  unit.progress.best_distance_left =
      std::max(unit.progress.best_distance_left, corridor.distance_left);
  return true;
}

/// Looks for a detour round the nearby units, and takes it if it is short enough.
bool find_detour(Simulation& sim, UnitIndex index, const Unit& blocker) {
  Unit& unit = sim.state.units[index];
  // A short detour is forgotten at the first bump, and a path is not.
  const bool tries_long_first =
      unit.progress.setbacks > 0 && !blocker.is_walking() && !blocker.would_give_way_to(unit);
  if (tries_long_first && take_long_detour(sim, index)) return true;
  const Fixed reach = kRejoinAfter + unit.radius() * 4 + blocker.radius() * 2;
  const Point rejoin = rejoining_point(sim, unit, sim.intents[index], reach);
  const Path& path = walk_round_units(sim, index, rejoin, reach + kSearchMargin * 2,
                                      unit.progress.is_slipping, kSearchMargin + blocker.radius());
  // A friend that has made no room for so long cannot.
  const bool is_firm =
      blocker.is_firm_for(unit) || (!blocker.is_walking() && unit.is_long_stalled());
  if (is_worth_taking(sim, unit, blocker, path,
                      {rejoin, is_firm ? reach * 4 : most_added_for(blocker)}) &&
      (is_firm || is_on_cheap_ground(sim, unit.body, path))) {
    unit.corridor.detour.points = path.points;
    unit.corridor.detour.next = 1;
    unit.corridor.is_detour_needed = is_firm && !blocker.is_walking();
    unit.corridor.shut_out_ticks = 0;
    return true;
  }
  if (!is_firm ||
      (blocker.is_walking() && blocker.contact.still_ticks <= kTuning.ticks_before_asking))
    return false;
  // It would go back to what it has already found shut.
  if (unit.corridor.long_detours > 0 && !blocker.is_firm_for(unit)) return false;
  if (!tries_long_first && take_long_detour(sim, index, blocker.is_walking())) return true;
  if (!blocker.would_give_way_to(unit) && !is_spot_taken_for_good(sim, unit))
    unit.corridor.shut_out_ticks =
        kTuning.ticks_between_long_detours + kTuning.ticks_between_detours;
  return false;
}

}  // namespace

void detour_after_bump(Simulation& sim, UnitIndex index) {
  const Intent& intent = sim.intents[index];
  if (intent.takes_long_detour && sim.may_search()) take_long_detour(sim, index);
  if (intent.detours_round && sim.may_search())
    find_detour(sim, index, sim.state.units[*intent.detours_round]);
}

void detour_in_advance(Simulation& sim, UnitIndex index) {
  Intent& intent = sim.intents[index];
  Unit& unit = sim.state.units[index];
  Corridor& corridor = unit.corridor;
  if (!intent.obstructor || corridor.detour_cooldown > 0 || !sim.may_search()) return;
  corridor.detour_cooldown = kTuning.ticks_between_detours;
  if (!find_detour(sim, index, sim.state.units[*intent.obstructor])) return;
  const WaypointList& way = corridor.detour.is_over() ? corridor.path : corridor.detour;
  if (way.is_over()) return;
  intent.aim = offset_between(unit.at(), way.points[way.next]);
  intent.step = clamp_length(intent.aim, intent.speed);
}

void reconsider_detour(Unit& unit) {
  if (!unit.corridor.is_detour_needed) unit.corridor.detour.clear();
}

}  // namespace hullwalk::detail
