// Gives units their orders: at once, from their queues, or as a repeat that changes nothing.

#include <algorithm>
#include <map>
#include <set>

#include "crowd/stages.hpp"
#include "hullwalk/queries.hpp"

namespace hullwalk::detail {
namespace {

/// Returns the unit at a position that a query can start from: out of any obstacle, and on its own
/// side of a pinch.
Traveller as_traveller(const Simulation& sim, UnitIndex index) {
  const Body& body = sim.state.units[index].body;
  const bool is_on_pinch =
      is_pinch(sim.obstacles_for(body).blocked_quadrants(to_vec<Fixed>(body.position)));
  const Point at =
      is_on_pinch && sim.can_move_to(body, body.came_from) ? body.came_from : body.position;
  return {nearest_free_point(sim.world, at, body.radius, body.movement)->value_or(at), body.radius,
          body.movement};
}

void set_out(Unit& unit) {
  reset_way(unit);
  unit.orders.state = UnitState::moving;
  unit.orders.reason = GiveUpReason::none;
  unit.orders.activity = Activity::idle;
  unit.orders.is_between_orders = false;
  unit.orders.repeat_ticks = 0;
  unit.contact.deferring_ticks = unit.contact.reversals = unit.contact.newcomer_ticks = 0;
  unit.contact.right_of_way = 0;
  unit.progress.distance_given = {};
  unit.place.has_lent_its_spot = false;
  // This is enough for nearly any detour, so that a tick need not allocate for one.
  unit.corridor.detour.points.reserve(32);
}

/// The units keep their queues.
void assign(Simulation& sim, const std::vector<UnitIndex>& units, const Destination& destination) {
  CrowdState& state = sim.state;
  const std::uint32_t number = ++state.orders;
  if (state.open_stream == 0 || state.open_stream_goal != destination.goal)
    state.open_stream = number;
  state.open_stream_goal = destination.goal;
  std::uint16_t mass = 0;
  for (const UnitIndex index : units) mass = std::max(mass, state.units[index].body.mass);
  for (const UnitIndex index : units) {
    Unit& unit = state.units[index];
    set_out(unit);
    unit.orders.number = number;
    unit.orders.stream = state.open_stream;
    unit.orders.unit_count = static_cast<std::uint32_t>(units.size());
    unit.orders.formation = destination.formation == Formation::loose ? 0 : number;
    unit.orders.destination = destination;
    unit.orders.mass = mass;
    unit.orders.longest_retreat =
        kTuning.longest_retreat +
        std::min(distance_between(unit.at(), clamped(unit.at(), bounding_rect(destination.goal,
                                                                              destination.corner))),
                 kLongestRetreat - kTuning.longest_retreat);
    unit.place = {destination.goal, false};
  }
}

bool is_repeat(const Simulation& sim, const std::vector<UnitIndex>& units,
               const Destination& destination) {
  const Orders& first = sim.state.units[units.front()].orders;
  const bool is_same_chase = destination.is_chase() &&
                             first.destination.chased == destination.chased &&
                             first.destination.range == destination.range;
  return first.number != 0 && first.unit_count == units.size() &&
         (first.destination == destination || is_same_chase) &&
         std::all_of(units.begin(), units.end(), [&](UnitIndex index) {
           const Unit& unit = sim.state.units[index];
           const Orders& orders = unit.orders;
           const bool has_lost_its_place =
               !unit.is_under_way() && !unit.place.is_claimed && destination.is_point();
           return orders.number == first.number && orders.state != UnitState::gave_up &&
                  !has_lost_its_place && orders.queue.empty();
         });
}

/// A comrade that has arrived may have pushed it a little way off.
bool is_as_good_as_on_its_spot(const Simulation& sim, UnitIndex index) {
  const Unit& unit = sim.state.units[index];
  if (!unit.orders.destination.is_point()) return goal_of(sim, unit).is_reached_at(unit.at());
  return unit.at() == unit.place.spot ||
         (distance_between(unit.at(), unit.place.spot) <= unit.radius() * 4 &&
          is_near_any(sim, index, cell_fraction(1, 8), [&](const Unit& other) {
            return other.orders.number == unit.orders.number && !other.is_under_way();
          }));
}

/// Those that had arrived arrive again. To set out at once would change how they give way.
void repeat_order(Simulation& sim, const std::vector<UnitIndex>& units) {
  for (const UnitIndex index : units) {
    Unit& unit = sim.state.units[index];
    if (unit.is_under_way()) continue;
    unit.orders.state = UnitState::moving;
    unit.orders.repeat_ticks = kTuning.ticks_to_heed_a_repeat;
    if (unit.orders.destination.is_chase()) heed_repeat(unit);
  }
}

}  // namespace

void give_order(Simulation& sim, const std::vector<UnitIndex>& units,
                const Destination& destination, Queueing queueing) {
  if (units.empty()) return;
  if (queueing == Queueing::replace && is_repeat(sim, units, destination))
    return repeat_order(sim, units);
  const std::uint32_t queued_number = queueing == Queueing::replace ? 0 : ++sim.state.orders;
  std::vector<UnitIndex> starting;
  for (const UnitIndex index : units) {
    Unit& unit = sim.state.units[index];
    // A chase never ends by itself.
    const bool starts =
        queueing == Queueing::replace || !unit.is_under_way() || unit.orders.destination.is_chase();
    if (starts) {
      starting.push_back(index);
      unit.orders.queue.clear();
    }
    if (starts && queueing != Queueing::patrol) continue;
    // The point of a patrol that it is heading for comes round again last.
    std::vector<QueuedOrder>& queue = unit.orders.queue;
    const bool is_patrolling = !queue.empty() && queue.back().is_patrol &&
                               queue.back().destination == unit.orders.destination;
    queue.insert(queue.end() - (is_patrolling ? 1 : 0),
                 {destination, queued_number, queueing == Queueing::patrol});
  }
  if (starting.empty()) return;
  assign(sim, starting, destination);
  plan_order(sim, starting);
}

bool arrange_meeting(Simulation& sim, const std::vector<UnitIndex>& passengers,
                     UnitIndex transport) {
  sim.route_options.guarantees_cost = false;
  const Rendezvous& meeting =
      sim.router.find_rendezvous(sim.world, as_traveller(sim, passengers.front()),
                                 as_traveller(sim, transport), sim.route_options);
  if (meeting.status != Status::reached) return false;
  const Point landing = meeting.passenger.back();
  const Point mooring = meeting.transport.back();
  std::vector<UnitIndex> walkers = passengers;
  std::sort(walkers.begin(), walkers.end());
  walkers.erase(std::unique(walkers.begin(), walkers.end()), walkers.end());
  std::erase(walkers, transport);

  Unit& ship = sim.state.units[transport];
  assign(sim, {transport}, {mooring, mooring, {}, Formation::box});
  ship.orders.queue.clear();
  ship.place.is_claimed = true;
  plan_own_path(sim, ship);
  if (walkers.empty()) return true;
  assign(sim, walkers, {landing, landing, {}, Formation::box});
  for (const UnitIndex index : walkers) {
    sim.state.units[index].orders.queue.clear();
    sim.state.units[index].orders.formation = ship.orders.formation;
  }
  plan_order(sim, walkers, {grown(bounding_rect(mooring, mooring), ship.radius())});
  return true;
}

void stop_unit(Unit& unit, Activity activity) {
  reset_way(unit);
  unit.orders = {.activity = activity, .destination = {unit.at(), unit.at()}};
  unit.place = {unit.at()};
  unit.contact.right_of_way = 0;
  unit.contact.newcomer_ticks = 0;
}

void heed_repeat(Unit& unit) {
  if (unit.orders.repeat_ticks == 0) return;
  set_out(unit);
  unit.corridor.needs_route = true;
}

void update_repeats(Simulation& sim) {
  for (UnitIndex index = 0; index < sim.state.units.size(); ++index) {
    Unit& unit = sim.state.units[index];
    if (unit.orders.repeat_ticks == 0) continue;
    if (unit.place.is_claimed && is_as_good_as_on_its_spot(sim, index)) {
      report_end_of_order(sim, unit, GiveUpReason::none);
    } else if (unit.orders.repeat_ticks > 1 && unit.place.is_claimed &&
               unit.orders.destination.is_point()) {
      --unit.orders.repeat_ticks;
    } else {
      heed_repeat(unit);
    }
  }
}

void start_queued_orders(Simulation& sim) {
  std::vector<Unit>& units = sim.state.units;
  if (std::none_of(units.begin(), units.end(),
                   [](const Unit& unit) { return unit.orders.is_between_orders; }))
    return;
  std::set<std::uint32_t> marching;
  for (const Unit& unit : units) {
    if (unit.is_walking() && unit.orders.formation != 0) marching.insert(unit.orders.formation);
  }
  std::map<std::uint32_t, std::vector<UnitIndex>> ready;
  for (UnitIndex index = 0; index < units.size(); ++index) {
    const Orders& orders = units[index].orders;
    if (orders.is_between_orders && !marching.contains(orders.formation))
      ready[orders.queue.front().number].push_back(index);
  }
  for (const auto& [number, starting] : ready) {
    if (!sim.may_search()) return;
    const QueuedOrder next = units[starting.front()].orders.queue.front();
    for (const UnitIndex index : starting) {
      std::vector<QueuedOrder>& queue = units[index].orders.queue;
      queue.erase(queue.begin());
      if (next.is_patrol) queue.push_back(next);
    }
    assign(sim, starting, next.destination);
    plan_order(sim, starting);
  }
}

}  // namespace hullwalk::detail
