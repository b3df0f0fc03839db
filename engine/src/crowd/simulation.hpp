#pragma once

#include "base/worker_pool.hpp"
#include "crowd/neighbour_grid.hpp"
#include "local/edge_walk.hpp"
#include "world/collision.hpp"

namespace hullwalk::detail {

/// What a unit intends to do on this tick.
struct Intent {
  /// The unit's slot in the marching formation, or else its spot, and whether it can go straight
  /// there.
  Point formation_slot{};
  bool sees_slot = false;
  /// The point that the unit heads for, and how fast.
  std::optional<Point> target{};
  Fixed desired_speed{};
  /// The flow field that gave the target, if one did.
  const FlowField* field = nullptr;
  Offset step{};
  bool is_processed = false;
};

/// The moving units of one order, seen as a stream of traffic.
struct Stream {
  std::uint32_t order;
  Rect extent;
  Offset heading;
};

/// The saved state of a crowd, and the scratch memory that the stages of a tick share.
struct Simulation {
  Simulation(const World& where, const CrowdResources& resources)
      : world(where),
        flows(where.data(), resources.flow_cache_bytes),
        pool(resources.parallelism),
        route_options{.on_failure = resources.on_failure, .guarantees_cost = false} {}

  GrownWorld<Fixed> obstacles_for(const Unit& unit) const {
    return {world.data(), unit.radius, unit.movement};
  }

  bool can_move_to(const Unit& unit, Point point) const {
    WorkMeter unmetered;
    const GrownWorld<Fixed> obstacles = obstacles_for(unit);
    return can_move_straight(
        obstacles, unit.at, closed_quadrants(obstacles, unit.at, unit.came_from), point, unmetered);
  }

  static Query query_of(const Unit& unit, Point goal) {
    return {unit.at, goal, unit.radius, unit.came_from, unit.movement};
  }

  const Path& plan_route(const Query& query) {
    ++routes_planned;
    return router.find_path(world, query, route_options);
  }

  Priority priority_of(UnitIndex index) const {
    return {state.units[index].order, state.units[index].distance_left, index};
  }

  Group* group_of(const Unit& unit) {
    const auto found = state.groups.find(unit.order);
    return found == state.groups.end() || unit.has_own_path || !unit.is_under_way()
               ? nullptr
               : &found->second;
  }

  /// Drops a group's segments from number `from` up, and keeps their memory for reuse.
  void drop_segments(Group& group, std::uint32_t from) {
    for (auto next = group.segments.lower_bound(from); next != group.segments.end();)
      spare_segments.push_back(group.segments.extract(next++));
  }

  const World& world;
  CrowdState state;

  std::vector<Intent> intents;
  NeighbourGrid neighbours;
  FlowCache flows;
  Router router;
  EdgeWalk<Fixed> walker;
  WorkerPool pool;
  RouteOptions route_options;
  std::vector<Segments::node_type> spare_segments;
  MeasuredPath path_to_segment;
  std::vector<TileIndex> extended_tiles;
  std::vector<Rect> bodies;
  std::vector<Stream> streams;
  /// Sorted pairs of a district of the map and a stream that is in sight of it.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> streams_in_sight;
  /// Sorted pairs of an order and a unit that is moving under it.
  std::vector<std::pair<std::uint32_t, UnitIndex>> moving_units;

  /// The world's revisions of cells and rectangles that the units have been checked against.
  std::optional<std::pair<std::uint64_t, std::uint64_t>> checked_revisions;
  std::uint64_t routes_planned = 0;
  std::uint64_t slips = 0;
};

// orders.cpp
/// Sends units to a goal, as one group or as several if their classes cannot share a route.
void give_order(Simulation& sim, std::vector<UnitIndex> units, Point goal, Formation formation,
                std::uint32_t formation_id);
/// Sends the passengers and the transport to one landing, as one formation. Returns false if they
/// share no landing.
bool arrange_meeting(Simulation& sim, std::vector<UnitIndex> passengers, UnitIndex transport);
/// Plans a group's route, ranks and spots from where its members are now. Returns false if there is
/// no route, or if there is only one member, which then gets its own path.
bool plan_group(Simulation& sim, Group& group);
/// Sets a unit's state, and clears its paths and its record of progress.
void reset_to_state(Unit& unit, UnitState state, GiveUpReason reason = GiveUpReason::none);
/// Gives a unit its own path to its spot, or to the goal if the spot is unreachable.
void plan_own_path(Simulation& sim, Unit& unit);

// formation.cpp
/// Gives each member a rank and a file in the formation.
void form_ranks(Simulation& sim, Group& group);
/// Gives each member a spot of its own round the end of the route.
void choose_spots(Simulation& sim, Group& group);
/// Moves the virtual leader on, and gives each member its slot for this tick.
void march(Simulation& sim, Group& group);

// tick.cpp
void run_tick(Simulation& sim);

// The stages of a tick, in their order.
void react_to_edits(Simulation& sim);
/// This stage and steer() write only the unit's own intent, so they can run on any thread.
void check_slot_visibility(Simulation& sim, UnitIndex index);
void guide(Simulation& sim, UnitIndex index);
void collect_streams(Simulation& sim);
void steer(Simulation& sim, UnitIndex index);
void move_unit(Simulation& sim, UnitIndex index);
void update_progress(Simulation& sim, UnitIndex index);

// traffic.cpp
/// Returns a direction that keeps the unit on the right half of a passage with oncoming traffic, or
/// nothing if it needs no correction.
std::optional<Offset> keep_right(const Simulation& sim, const Unit& unit, Offset to_target);

// unit_detours.cpp
/// Looks for a detour round the nearby units, and takes it if it is short enough. Returns false if
/// the unit should ask them to give way instead.
bool find_detour(Simulation& sim, UnitIndex index, const Unit& blocker);

/// How far a unit can go from a point along a heading, up to a limit.
inline Fixed free_distance(const GrownWorld<Fixed>& obstacles, Point from, Offset heading,
                           Fixed limit) {
  const Vec<Fixed> start = to_vec<Fixed>(from);
  const Offset reach = offset_along(heading, limit);
  if (!can_leave(obstacles.blocked_quadrants(start), reach)) return {};
  WorkMeter unmetered;
  Ray<Fixed> ray(obstacles, start, start + reach);
  return ray.is_clear(unmetered) ? limit : length_of(ray.contact().at - start);
}

constexpr bool overlaps(const Unit& a, const Unit& b, Fixed gap = {}) {
  const Fixed reach = a.radius + b.radius + gap;
  return magnitude(a.at.x - b.at.x) < reach && magnitude(a.at.y - b.at.y) < reach;
}

/// How far apart two square units must be, across a heading, to pass each other.
constexpr Fixed lane_width(Offset heading, Fixed radii) {
  return multiply(magnitude(heading.x) + magnitude(heading.y), radii, Rounding::ceil);
}

}  // namespace hullwalk::detail
