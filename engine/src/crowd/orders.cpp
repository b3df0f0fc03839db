#include <algorithm>
#include <utility>

#include "crowd/simulation.hpp"
#include "hullwalk/queries.hpp"

namespace hullwalk::detail {
namespace {

const std::bitset<kTerrainKinds>& open_kinds(const Simulation& sim, const Unit& unit) {
  return sim.world.data().shut_to(unit.movement).open_kinds;
}

void start_afresh(Unit& unit) {
  unit.path.clear();
  unit.detour.clear();
  unit.to_go = unit.least_to_go = kUnmeasured;
  unit.stalled = 0;
  unit.bumps = unit.long_ways_round = 0;
  unit.is_slipping = false;
}

/// The widest member that is closest to the middle of them all.
const Unit& choose_guide(const Simulation& sim, const Group& group) {
  std::int64_t x = 0;
  std::int64_t y = 0;
  for (const UnitIndex index : group.members) {
    x += sim.state.units[index].at.x.raw();
    y += sim.state.units[index].at.y.raw();
  }
  const auto count = static_cast<std::int64_t>(group.members.size());
  const Point middle{Fixed::from_raw(x / count), Fixed::from_raw(y / count)};
  const auto rank = [&](UnitIndex index) {
    const Unit& unit = sim.state.units[index];
    return std::tuple(-unit.radius, squared_gap(unit.at, middle), index);
  };
  return sim.state
      .units[*std::min_element(group.members.begin(), group.members.end(),
                               [&](UnitIndex a, UnitIndex b) { return rank(a) < rank(b); })];
}

/// Where it will be once it is moved out of an obstacle, or else on its own side of a pinch.
Traveller as_traveller(const Simulation& sim, UnitIndex index) {
  const Unit& unit = sim.state.units[index];
  const bool is_on_pinch = is_pinch(sim.ground_of(unit).blocked_quadrants(to_vec<Fixed>(unit.at)));
  const Point at = is_on_pinch && sim.sees(unit, unit.came_from) ? unit.came_from : unit.at;
  return {nearest_free_point(sim.world, at, unit.radius, unit.movement)->value_or(at), unit.radius,
          unit.movement};
}

void order_as_one(Simulation& sim, Group group, std::uint32_t formation_id) {
  const std::uint32_t order = ++sim.state.orders;
  for (const UnitIndex index : group.members) {
    Unit& unit = sim.state.units[index];
    come_to_rest(unit, UnitState::moving);
    unit.order = order;
    unit.formation = formation_id;
    unit.activity = Activity::idle;
    unit.goal = unit.spot = group.goal;
    unit.falls_short = false;
    unit.leeway = unit.ground_given = {};
    unit.is_alone = true;
  }
  if (plan_group(sim, group)) sim.state.groups.emplace(order, std::move(group));
}

}  // namespace

void come_to_rest(Unit& unit, UnitState state, GiveUpReason reason) {
  unit.state = state;
  unit.reason = reason;
  start_afresh(unit);
}

void give_order(Simulation& sim, std::vector<UnitIndex> units, Point goal, Formation formation,
                std::uint32_t formation_id) {
  std::sort(units.begin(), units.end());
  units.erase(std::unique(units.begin(), units.end()), units.end());
  // Ships cannot follow an army. The most restricted leads all who can go wherever it can.
  while (!units.empty()) {
    const Unit& guide =
        sim.state
            .units[*std::min_element(units.begin(), units.end(), [&](UnitIndex a, UnitIndex b) {
              const Unit& first = sim.state.units[a];
              const Unit& second = sim.state.units[b];
              return first.movement != second.movement &&
                     open_kinds(sim, first).count() < open_kinds(sim, second).count();
            })];
    const auto followers = std::stable_partition(units.begin(), units.end(), [&](UnitIndex index) {
      return (open_kinds(sim, guide) & ~open_kinds(sim, sim.state.units[index])).any();
    });
    order_as_one(sim,
                 {.members = {followers, units.end()},
                  .goal = goal,
                  .formation = formation,
                  .movement = guide.movement},
                 formation_id);
    units.erase(followers, units.end());
  }
}

bool arrange_meeting(Simulation& sim, std::vector<UnitIndex> passengers, UnitIndex transport) {
  const Rendezvous& meeting =
      sim.router.find_rendezvous(sim.world, as_traveller(sim, passengers.front()),
                                 as_traveller(sim, transport), sim.route_options);
  if (meeting.status != Status::reached) return false;
  const Point landing = meeting.passenger.back();
  const std::uint32_t formation_id = sim.state.orders + 1;
  give_order(sim, {transport}, meeting.transport.back(), Formation::box, formation_id);
  give_order(sim, std::move(passengers), landing, Formation::box, formation_id);
  return true;
}

bool plan_group(Simulation& sim, Group& group) {
  for (const UnitIndex index : group.members) {
    start_afresh(sim.state.units[index]);
    sim.state.units[index].is_alone = true;
  }
  if (group.members.size() < 2) {
    for (const UnitIndex index : group.members) set_out_alone(sim, sim.state.units[index]);
    return false;
  }
  const Unit& guide = choose_guide(sim, group);
  group.radius = guide.radius;
  const Point start =
      nearest_free_point(sim.world, guide.at, group.radius, group.movement)->value_or(guide.at);
  const Path& path = sim.route({start, group.goal, group.radius, guide.came_from, group.movement});
  if (path.points.empty()) return false;
  group.course.assign(path.points);
  group.watch.assign(sim.world, path.points, group.radius);
  sim.drop_segments(group, 0);
  group.rear_leg = 0;
  for (const UnitIndex index : group.members) {
    Unit& unit = sim.state.units[index];
    unit.is_alone = false;
    unit.falls_short = path.status != Status::reached;
    unit.segment = group.course.segment_at(0);
  }
  form_ranks(sim, group);
  choose_spots(sim, group);
  return true;
}

void set_out_alone(Simulation& sim, Unit& unit) {
  unit.detour.clear();
  const Path* path = &sim.route(Simulation::query_of(unit, unit.spot));
  if (path->status != Status::reached) {
    if (unit.spot != unit.goal) path = &sim.route(Simulation::query_of(unit, unit.goal));
    unit.falls_short = path->status != Status::reached;
    if (!path->points.empty()) unit.spot = path->points.back();
  }
  unit.path.points = path->points;
  unit.path.next = 1;
  unit.watch.assign(sim.world, path->points, unit.radius);
  // Its own path is measured otherwise than the flow. Only once, or it could go in circles for
  // ever.
  if (!std::exchange(unit.is_alone, true)) unit.least_to_go = length_along(path->points);
}

}  // namespace hullwalk::detail
