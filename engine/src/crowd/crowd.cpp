#include <algorithm>

#include "crowd/archive.hpp"
#include "crowd/simulation.hpp"

namespace hullwalk {
namespace detail {
namespace {

/// Those that have come to rest, gone alone or had another order leave their groups.
void tidy_groups(Simulation& sim) {
  for (auto& [order, group] : sim.state.groups) {
    std::uint32_t rearmost = 0;
    std::erase_if(group.members, [&, &group = group](UnitIndex index) {
      const Unit& unit = sim.state.units[index];
      const bool has_left = sim.group_of(unit) != &group;
      if (!has_left) rearmost = std::max(rearmost, unit.segment);
      return has_left;
    });
    sim.drop_segments(group, group.members.empty() ? 0 : rearmost + 1);
    const std::size_t leg =
        group.course.leg_at(group.course.length() - (Mileage{rearmost} + 1) * Course::kServed);
    group.rear_leg = std::max(group.rear_leg, static_cast<std::uint32_t>(leg));
  }
  std::erase_if(sim.state.groups, [](const auto& entry) { return entry.second.members.empty(); });
}

void for_all_in_parallel(Simulation& sim, void (*stage)(Simulation&, UnitIndex)) {
  // Enough work to be worth waking a thread.
  constexpr std::size_t kUnitsInAJob = 256;
  const auto job = [&sim, stage](std::size_t number) {
    const std::size_t end = std::min((number + 1) * kUnitsInAJob, sim.state.units.size());
    for (std::size_t index = number * kUnitsInAJob; index < end; ++index)
      stage(sim, static_cast<UnitIndex>(index));
  };
  sim.pool.run((sim.state.units.size() + kUnitsInAJob - 1) / kUnitsInAJob, job);
}

void run_tick(Simulation& sim) {
  const auto count = static_cast<UnitIndex>(sim.state.units.size());
  sim.intents.assign(count, {});
  sim.flows.trim();
  tidy_groups(sim);
  react_to_edits(sim);
  sim.neighbours.rebuild(sim.state.units);
  for (auto& [order, group] : sim.state.groups) {
    if (!group.members.empty()) march(sim, group);
  }
  for_all_in_parallel(sim, look_for_station);
  for (UnitIndex index = 0; index < count; ++index) guide(sim, index);
  survey_traffic(sim);
  for_all_in_parallel(sim, steer);
  for (UnitIndex index = 0; index < count; ++index) take_turn(sim, index);
  for (UnitIndex index = 0; index < count; ++index) take_stock(sim, index);
  ++sim.state.ticks;
}

}  // namespace
}  // namespace detail

struct Crowd::Parts : detail::Simulation {
  using Simulation::Simulation;

  bool knows(UnitId id) const {
    return id.generation % 2 == 1 && id.slot < state.units.size() &&
           state.units[id.slot].generation == id.generation;
  }

  bool knows(std::span<const UnitId> ids) const {
    return std::all_of(ids.begin(), ids.end(), [this](UnitId id) { return knows(id); });
  }

  /// One that had no room is looked at again on the next tick, whatever it is told now.
  detail::UnitIndex call_on(UnitId id) {
    if (state.units[id.slot].reason == GiveUpReason::no_room) checked_against.reset();
    return id.slot;
  }

  void order(std::span<const UnitId> ids, Point goal, Formation formation,
             std::uint32_t formation_id) {
    std::vector<detail::UnitIndex> slots;
    slots.reserve(ids.size());
    for (const UnitId id : ids) slots.push_back(call_on(id));
    give_order(*this, std::move(slots), goal, formation, formation_id);
  }
};

std::string_view to_string(UnitState state) {
  constexpr std::array<std::string_view, 4> kNames{"arrived", "moving", "waiting", "gave-up"};
  return kNames[static_cast<std::size_t>(state)];
}

std::string_view to_string(GiveUpReason reason) {
  constexpr std::array<std::string_view, 4> kNames{"none", "unreachable", "hemmed-in", "no-room"};
  return kNames[static_cast<std::size_t>(reason)];
}

Crowd::Crowd(const World& world, const CrowdRules& rules, const CrowdResources& resources)
    : parts_(std::make_unique<Parts>(world, resources)) {
  parts_->state.rules = rules;
}

Crowd::Crowd(Crowd&& other) noexcept = default;
Crowd& Crowd::operator=(Crowd&& other) noexcept = default;
Crowd::~Crowd() = default;

Result<UnitId> Crowd::add_unit(const UnitOptions& options) {
  const Error error =
      validate(parts_->world, {.start = options.position, .movement = options.movement});
  if (error != Error::none) return error;
  if (options.radius <= Fixed{} || options.radius > kMaxUnitRadius)
    return Error::unit_radius_out_of_range;
  if (options.speed < kMinSpeed || options.speed > kMaxSpeed) return Error::speed_out_of_range;
  detail::CrowdState& state = parts_->state;
  if (state.free_slots.empty()) {
    if (state.units.size() == kMaxUnits) return Error::too_many_units;
    state.free_slots.push_back(static_cast<detail::UnitIndex>(state.units.size()));
    state.units.emplace_back();
  }
  const detail::UnitIndex slot = state.free_slots.back();
  state.free_slots.pop_back();
  detail::Unit& unit = state.units[slot];
  unit = {unit.generation + 1, options.position, options.position,
          options.radius,      options.speed,    options.movement};
  unit.goal = unit.spot = options.position;
  if (parts_->ground_of(unit).blocked_quadrants(detail::to_vec<Fixed>(unit.at)) ==
      detail::kAllQuadrants)
    parts_->checked_against.reset();
  return UnitId{slot, unit.generation};
}

Error Crowd::remove_unit(UnitId unit) {
  if (!parts_->knows(unit)) return Error::stale_id;
  parts_->state.units[unit.slot] = {unit.generation + 1};
  parts_->state.free_slots.push_back(unit.slot);
  return Error::none;
}

Error Crowd::order(std::span<const UnitId> units, Point goal, Formation formation) {
  if (!parts_->knows(units)) return Error::stale_id;
  if (!in_range(goal)) return Error::coordinate_out_of_range;
  parts_->order(units, goal, formation,
                formation == Formation::loose ? 0 : parts_->state.orders + 1);
  return Error::none;
}

Error Crowd::order_meeting(std::span<const UnitId> passengers, UnitId transport) {
  if (!parts_->knows(passengers) || !parts_->knows(transport)) return Error::stale_id;
  if (passengers.empty()) return Error::none;
  const auto traveller = [&](UnitId id) {
    const detail::Unit& unit = parts_->state.units[id.slot];
    return Traveller{unit.at, unit.radius, unit.movement};
  };
  const Rendezvous& meeting = parts_->router.find_rendezvous(
      parts_->world, traveller(passengers.front()), traveller(transport));
  if (meeting.status == Status::reached) {
    // As one formation, since they end on one cell.
    const std::uint32_t formation_id = parts_->state.orders + 1;
    parts_->order({&transport, 1}, meeting.transport.back(), Formation::box, formation_id);
    parts_->order(passengers, meeting.passenger.back(), Formation::box, formation_id);
    return Error::none;
  }
  for (const std::span<const UnitId> units : {passengers, std::span<const UnitId>(&transport, 1)}) {
    stop(units);
    for (const UnitId id : units)
      come_to_rest(parts_->state.units[id.slot], UnitState::gave_up, GiveUpReason::unreachable);
  }
  return Error::none;
}

Error Crowd::stop(std::span<const UnitId> units, Activity activity) {
  if (!parts_->knows(units)) return Error::stale_id;
  for (const UnitId id : units) {
    detail::Unit& unit = parts_->state.units[parts_->call_on(id)];
    come_to_rest(unit, UnitState::arrived);
    unit.activity = activity;
    unit.order = unit.formation = 0;
    unit.goal = unit.spot = unit.at;
  }
  return Error::none;
}

void Crowd::tick() { detail::run_tick(*parts_); }

Result<UnitStatus> Crowd::status(UnitId id) const {
  if (!parts_->knows(id)) return Error::stale_id;
  const detail::Unit& unit = parts_->state.units[id.slot];
  return UnitStatus{unit.at, unit.spot, unit.state, unit.reason, unit.formation, unit.is_slipping};
}

std::span<const Point> Crowd::route_of(UnitId id) const {
  if (!parts_->knows(id)) return {};
  const detail::Unit& unit = parts_->state.units[id.slot];
  const detail::Group* group = parts_->group_of(unit);
  return group != nullptr ? group->course.points() : unit.path.points;
}

void Crowd::draw_flow(std::int32_t spacing, const std::function<void(Point, Point)>& draw) const {
  using namespace detail;
  std::vector<const Field*> drawn;
  for (const Intent& intent : parts_->intents) {
    if (intent.field == nullptr ||
        std::find(drawn.begin(), drawn.end(), intent.field) != drawn.end())
      continue;
    const Field& field = *drawn.emplace_back(intent.field);
    for (std::size_t i = 0; i < field.cells.size(); ++i) {
      const Node node = field.node_at(i);
      const Field::Cell& cell = field.cells[i];
      if (!cell.is_settled || node.x % std::max(spacing, 1) != 0 ||
          node.y % std::max(spacing, 1) != 0)
        continue;
      const Point centre = field.grid->centre(node);
      draw(centre, centre + Offset{cells_of(cell.dx, Field::kFlowLength),
                                   cells_of(cell.dy, Field::kFlowLength)});
    }
  }
}

std::uint64_t Crowd::ticks() const { return parts_->state.ticks; }

CrowdStats Crowd::stats() const {
  const std::vector<detail::Unit>& units = parts_->state.units;
  const auto under_way = std::count_if(
      units.begin(), units.end(), [](const detail::Unit& unit) { return unit.is_under_way(); });
  return {static_cast<std::size_t>(under_way), parts_->routes_planned, parts_->slips,
          parts_->flows.stats()};
}

std::uint64_t Crowd::hash() const { return hash_crowd(parts_->state); }

std::vector<std::uint8_t> Crowd::save() const {
  return save_crowd(parts_->state, parts_->world.data());
}

Result<Crowd> Crowd::load(const World& world, std::span<const std::uint8_t> saved,
                          const CrowdResources& resources) {
  Crowd crowd(world, {}, resources);
  const Error error = load_crowd(saved, world.data(), crowd.parts_->state);
  if (error != Error::none) return error;
  return {std::move(crowd)};
}

}  // namespace hullwalk
