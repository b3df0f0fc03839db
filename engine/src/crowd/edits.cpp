// Reacts to edits of the world: moves units out of new obstacles, replans the routes that are cut,
// and looks for ways that have opened.

#include <algorithm>

#include "crowd/stages.hpp"

namespace hullwalk::detail {
namespace {

/// Whether a path is now blocked from this leg on. The full check runs only if rectangles have
/// changed, or cells in the tiles that the path sweeps.
bool is_path_blocked(const Simulation& sim, bool checks_all, Route& swept_tiles,
                     std::span<const Point> points, std::size_t leg, Fixed radius,
                     ClassId movement) {
  const bool is_watched = swept_tiles.points().size() == points.size();
  if (leg >= points.size() || (is_watched && !checks_all && !swept_tiles.is_stale(sim.world, leg)))
    return false;
  swept_tiles.assign(sim.world, points, radius);
  return !can_follow_path({sim.world.data(), radius, movement}, points.subspan(leg), {});
}

void replan(Simulation& sim, Group& group) {
  std::vector<UnitIndex> members = std::exchange(group.members, {});
  std::erase_if(members,
                [&](UnitIndex index) { return sim.group_of(sim.state.units[index]) != &group; });
  plan_order(sim, std::move(members));
}

void check_routes_of_groups(Simulation& sim, bool checks_all, bool has_opened) {
  const std::uint32_t older_groups = sim.state.groups_made;
  for (auto& [number, group] : sim.state.groups) {
    if (number > older_groups) break;
    group.may_be_outdated = group.may_be_outdated || has_opened;
    if (is_path_blocked(sim, checks_all, group.swept_tiles, group.route.points(), group.rear_leg,
                        group.radius, group.movement))
      replan(sim, group);
  }
}

/// The cache drops the fields that an edit touches.
void forget_edited_fields(Simulation& sim, const WorldChanges& changes) {
  std::vector<TileIndex>& edited = sim.scratch.extended_tiles;
  edited.clear();
  for (const WorldChanges::Cell& cell : changes.cells)
    add_tiles_near(sim.world.data(), cell_centre(cell.x, cell.y), kOneCell, edited);
  const auto is_edited = [&](TileIndex tile) {
    return std::binary_search(edited.begin(), edited.end(), tile);
  };
  for (auto& [group_number, group] : sim.state.groups) {
    for (auto& [number, segment] : group.segments) {
      if (std::any_of(segment.tiles.begin(), segment.tiles.end(), is_edited))
        segment.counted_fields = 0;
    }
  }
}

bool may_have_opened(const WorldData& world, const WorldChanges& changes) {
  return changes.have_rects_changed ||
         std::any_of(changes.cells.begin(), changes.cells.end(),
                     [&](const WorldChanges::Cell& cell) {
                       return world.cell_at(cell.x, cell.y) != (cell.before | 1U);
                     });
}

/// What the rest of the unit's way costs now, or of its group's route.
ArcLength cost_left(Simulation& sim, const Unit& unit) {
  const WorldData& world = sim.world.data();
  const Corridor& corridor = unit.corridor;
  if (world.cost_range(unit.body.movement).is_uniform || corridor.distance_left == kUnmeasured)
    return corridor.distance_left;
  const RestOfWay rest = rest_of_way(sim, unit);
  return cost_of_way(world, unit.body, rest.from, rest.corners);
}

bool is_clearly_cheaper(ArcLength cost, ArcLength than) {
  return cost + cost / 16 + kOneCell.raw() < than;
}

bool is_going_straight(Simulation& sim, const Unit& unit) {
  return !unit.place.is_goal_unreachable &&
         !is_clearly_cheaper(distance_between(unit.at(), unit.place.spot).raw(),
                             cost_left(sim, unit));
}

/// Whether there is now a way to the goal that is clearly better than the one that is left.
bool is_outdated(Simulation& sim, const Unit& unit) {
  const Destination& destination = unit.orders.destination;
  if (unit.place.is_goal_unreachable)
    return !destination.is_point() ||
           sim.plan_route(query_from(unit.body, destination.goal)).status == Status::reached;
  const Path& path = sim.plan_route(query_from(unit.body, unit.place.spot));
  return path.status == Status::reached &&
         is_clearly_cheaper(cost_of_way(sim.world.data(), unit.body, unit.at(), path.points),
                            cost_left(sim, unit));
}

void look_for_openings(Simulation& sim) {
  const auto is_due = [&](const Unit& unit, bool& may_be_outdated) {
    return may_be_outdated &&
           (sim.state.ticks + unit.orders.number) % kTuning.ticks_to_find_openings == 0 &&
           sim.may_search() && std::exchange(may_be_outdated, false);
  };
  for (UnitIndex index = 0; index < sim.state.units.size(); ++index) {
    Unit& unit = sim.state.units[index];
    if (!is_due(unit, unit.corridor.may_be_outdated) || unit.corridor.long_detours > 0 ||
        is_going_straight(sim, unit) || !is_outdated(sim, unit))
      continue;
    if (unit.place.is_goal_unreachable) unit.place = {unit.orders.destination.goal, false};
    plan_own_path(sim, unit);
    unit.progress.best_distance_left = unit.corridor.distance_left;
  }
  for (auto& [number, group] : sim.state.groups) {
    if (group.members.empty() ||
        !is_due(sim.state.units[group.members.front()], group.may_be_outdated))
      continue;
    const auto rearmost =
        std::min_element(group.members.begin(), group.members.end(), [&](UnitIndex a, UnitIndex b) {
          return std::pair(-sim.state.units[a].radius(),
                           sim.state.units[b].corridor.distance_left) <
                 std::pair(-sim.state.units[b].radius(), sim.state.units[a].corridor.distance_left);
        });
    const Unit& unit = sim.state.units[*rearmost];
    // It may see its spot only for a moment, and then go back to the old route.
    group.may_be_outdated = is_going_straight(sim, unit);
    if (!group.may_be_outdated && is_outdated(sim, unit)) replan(sim, group);
  }
}

}  // namespace

void react_to_edits(Simulation& sim) {
  sim.memory.learn_classes();
  const WorldChanges changes = sim.memory.changes();
  const bool is_edited =
      !changes.has_ticked || changes.have_rects_changed || !changes.cells.empty();
  const bool checks_all = !changes.has_ticked || changes.have_rects_changed;
  const bool has_opened = may_have_opened(sim.world.data(), changes) || !changes.has_ticked;
  for (UnitIndex index = 0; index < sim.state.units.size() && (is_edited || sim.must_check_fit);
       ++index) {
    Unit& unit = sim.state.units[index];
    const bool has_moved = move_out_of_obstacles(sim, index);
    if (!unit.is_walking()) continue;
    Corridor& corridor = unit.corridor;
    if (has_moved) corridor.detour.clear();
    if (corridor.group != 0) continue;
    corridor.may_be_outdated = corridor.may_be_outdated || has_opened;
    if (has_moved ||
        (is_edited &&
         is_path_blocked(sim, checks_all, corridor.swept_tiles, corridor.path.points,
                         corridor.path.next - std::size_t{1}, unit.radius(), unit.body.movement))) {
      reset_way(unit);
      corridor.needs_route = true;
    }
  }
  sim.must_check_fit = false;
  if (is_edited) check_routes_of_groups(sim, checks_all, has_opened);
  if (!changes.cells.empty()) forget_edited_fields(sim, changes);
  sim.memory.catch_up(changes);
  look_for_openings(sim);
}

}  // namespace hullwalk::detail
