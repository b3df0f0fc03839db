#pragma once

// What the stages of a tick share. stages.hpp declares them, and tick.cpp runs them.

#include <optional>
#include <vector>

#include "base/worker_pool.hpp"
#include "crowd/islands.hpp"
#include "crowd/neighbour_grid.hpp"
#include "crowd/state.hpp"
#include "crowd/tuning.hpp"
#include "crowd/world_memory.hpp"
#include "hullwalk/router.hpp"
#include "local/edge_walk.hpp"
#include "world/collision.hpp"

namespace hullwalk::detail {

/// What a unit intends to do on this tick.
struct Intent {
  /// Its slot in the marching formation, or else its spot, and whether it can go straight there.
  Point slot{};
  bool sees_slot = false;
  bool lags_behind_slot = false;
  /// It is deep in a pile, and sits this tick out.
  bool is_buried = false;

  // From the corridor.
  bool has_corridor = false;
  std::optional<Point> target{};
  /// Toward the target, one cell long.
  Offset heading{};
  Fixed speed{};
  const FlowField* field = nullptr;
  /// It is in its own half of a passage, and friends come the other way.
  bool is_in_own_lane = false;

  // From avoidance: the step, and the point that it leads toward.
  Offset step{};
  Offset aim{};
  Avoidance avoidance{};
  /// A unit that stands in its way and will not move, and that it cannot steer past.
  std::optional<UnitIndex> obstructor{};
  bool keeps_deferring = false;
  /// It is idle, and is getting out of another unit.
  bool is_parting = false;

  bool is_turning = false;

  // For resolving contacts.
  /// A step that no obstacle is in the way of, and whether no unit can be in the way of any.
  Offset open_step{};
  bool is_alone = false;
  bool has_tried = false;
  bool has_moved = false;
  bool is_moving_others = false;
  bool was_asked = false;
  bool is_cornered = false;

  // What an island leaves for later, since it takes a search or concerns the whole crowd.
  std::optional<UnitIndex> detours_round{};
  bool takes_long_detour = false;
  bool has_finished = false;
};

inline bool is_in_conflict(const Intent& ours, const Intent& theirs) {
  return projection(ours.heading, theirs.heading) * 2 < kOneCell;
}

/// A group as one body.
struct Army {
  Group* group = nullptr;
  Point centre{};
  Offset heading{};
  Fixed half_width{};
  Fixed half_depth{};
};

struct Simulation {
  Simulation(const World& where, const CrowdResources& resources)
      : world(where),
        memory(where.data()),
        flows(where.data(), resources.flow_cache_bytes),
        pool(resources.parallelism),
        route_options{.on_failure = resources.on_failure} {}

  GrownWorld<Fixed> obstacles_for(const Body& body) const {
    return {world.data(), body.radius, body.movement};
  }
  bool fits(const Body& body, Point at) const {
    return obstacles_for(body).blocked_quadrants(to_vec<Fixed>(at)) != kAllQuadrants;
  }
  bool can_move_to(const Body& body, Point point) const {
    if (is_open_ground(world.data(), body.movement,
                       grown(bounding_rect(body.position, point), body.radius)))
      return true;
    WorkMeter unmetered;
    const GrownWorld<Fixed> obstacles = obstacles_for(body);
    return can_move_straight(obstacles, body.position,
                             closed_quadrants(obstacles, body.position, body.came_from), point,
                             unmetered);
  }

  bool may_search() const {
    const std::uint64_t budget =
        state.rules.search_budget == kAutomaticSearchBudget
            ? std::max<std::uint64_t>(
                  kTuning.least_search_budget,
                  (state.slots.size() - state.free_slots.size()) * kTuning.search_budget_for_a_unit)
            : state.rules.search_budget;
    return budget == 0 || search_work < budget;
  }
  const Path& plan_route(const Query& query) {
    ++routes_planned;
    route_options.guarantees_cost =
        !world.data().rects.empty() ||
        distance_between(query.start, query.goal) <= kTuning.longest_guaranteed_route;
    const Path& path = router.find_path(world, query, route_options);
    search_work += path.work;
    return path;
  }

  /// Spreads a chore over the ticks.
  bool is_due(UnitIndex index, std::uint64_t period) const {
    return (state.ticks + index) % period == 0;
  }

  Priority priority_of(UnitIndex index) const { return Priority(state.units[index], index); }
  Group* group_of(const Unit& unit) {
    const auto found =
        unit.corridor.group == 0 ? state.groups.end() : state.groups.find(unit.corridor.group);
    return found == state.groups.end() ? nullptr : &found->second;
  }
  /// Drops a group's segments from number `from` up, and keeps their memory for reuse.
  void drop_segments(Group& group, std::uint32_t from) {
    for (auto next = group.segments.lower_bound(from); next != group.segments.end();)
      scratch.spare_segments.push_back(group.segments.extract(next++));
  }

  const World& world;
  CrowdState state;
  WorldMemory memory;
  std::vector<Intent> intents;
  NeighbourGrid neighbours;
  Islands islands;
  FlowCache flows;
  Router router;
  EdgeWalk<Fixed> walker;
  WorkerPool pool;
  RouteOptions route_options;

  std::vector<CrowdEvent> events;
  std::vector<CrowdEvent> coming_events;
  /// A unit may stand in an obstacle though the world has not changed.
  bool must_check_fit = true;
  std::uint64_t routes_planned = 0;
  std::uint64_t slips = 0;
  std::uint64_t search_work = 0;

  /// Memory that a stage keeps only so that it need not allocate.
  struct Scratch {
    std::vector<Segments::node_type> spare_segments;
    MeasuredPath path_to_segment;
    std::vector<TileIndex> extended_tiles;
    std::vector<Rect> bodies;
    std::vector<Priority> moving_order;
    std::vector<UnitIndex> indices;
    std::vector<Army> armies;
  } scratch;
};

/// Whether another unit that counts is closer than the gap.
template <class Predicate>
bool is_near_any(const Simulation& sim, UnitIndex index, Fixed gap, const Predicate& counts) {
  const Unit& unit = sim.state.units[index];
  bool found = false;
  sim.neighbours.for_each_near(unit.at(), unit.radius() + gap, [&](UnitIndex other_index) {
    const Unit& other = sim.state.units[other_index];
    found =
        found || (other_index != index && overlaps(unit.body, other.body, gap) && counts(other));
  });
  return found;
}

inline Query query_from(const Body& body, Point goal) {
  return {body.position, goal, body.radius, body.came_from, body.movement};
}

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

}  // namespace hullwalk::detail
