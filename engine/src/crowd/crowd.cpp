// The public face of a crowd: it checks each call, and hands it to a part of the mover.

#include "hullwalk/crowd.hpp"

#include <algorithm>
#include <array>

#include "crowd/archive.hpp"
#include "crowd/stages.hpp"

namespace hullwalk {
namespace {

Error validate_unit(const World& world, const UnitOptions& options) {
  const Error error = validate(world, {.start = options.position, .movement = options.movement});
  if (error != Error::none) return error;
  if (options.radius <= Fixed{} || options.radius > kMaxUnitRadius)
    return Error::unit_radius_out_of_range;
  if (options.speed < kMinSpeed || options.speed > kMaxSpeed) return Error::speed_out_of_range;
  const auto [least, most] = std::minmax(options.acceleration, options.turn_rate);
  return least < Fixed{} || most > kMaxSpeed ? Error::turn_out_of_range : Error::none;
}

void draw_field(const detail::FlowField& field, std::int32_t spacing,
                const std::function<void(Point, Point)>& draw) {
  using namespace detail;
  for (std::size_t i = 0; i < field.cells.size(); ++i) {
    const Node node = field.node_at(i);
    const FlowField::Cell& cell = field.cells[i];
    if (!cell.is_settled || node.x % std::max(spacing, 1) != 0 ||
        node.y % std::max(spacing, 1) != 0)
      continue;
    const Point centre = field.grid->centre(node);
    draw(centre, centre + Offset{cell_fraction(cell.dx, FlowField::kFlowLength),
                                 cell_fraction(cell.dy, FlowField::kFlowLength)});
  }
}

}  // namespace

struct Crowd::Parts : detail::Simulation {
  using Simulation::Simulation;

  bool contains(UnitId id) const { return state.contains(id); }
  bool contains(std::span<const UnitId> ids) const {
    return std::all_of(ids.begin(), ids.end(), [this](UnitId id) { return contains(id); });
  }

  /// Returns the index of a unit that is about to get a command. A command clears `no_room`, so the
  /// next tick must check again whether such a unit fits.
  detail::UnitIndex select(UnitId id) {
    if (state.unit(id).orders.reason == GiveUpReason::no_room) must_check_fit = true;
    // What the last tick spent must not hold back a call, which a loaded crowd could not know of.
    search_work = 0;
    return state.index_of(id);
  }
  std::vector<detail::UnitIndex> select(std::span<const UnitId> ids) {
    std::vector<detail::UnitIndex> indices;
    indices.reserve(ids.size());
    for (const UnitId id : ids) indices.push_back(select(id));
    return indices;
  }
  std::vector<detail::UnitIndex> select_each_once(std::span<const UnitId> ids) {
    std::vector<detail::UnitIndex> indices = select(ids);
    std::sort(indices.begin(), indices.end());
    indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
    return indices;
  }

  std::uint64_t last_search_work = 0;
  /// Whether `neighbours` has every unit, to within one step.
  bool is_grid_current = false;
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
  if (const Error error = validate_unit(parts_->world, options); error != Error::none) return error;
  detail::CrowdState& state = parts_->state;
  if (state.free_slots.empty() && state.slots.size() == kMaxUnits) return Error::too_many_units;
  const detail::UnitIndex index = enrol_unit(*parts_);
  detail::Unit& unit = state.units[index];
  unit.body = {options, options.position};
  stop_unit(unit, Activity::idle);
  unit.contact.newcomer_ticks = detail::kTuning.ticks_as_a_newcomer;
  parts_->must_check_fit = parts_->must_check_fit || !parts_->fits(unit.body, unit.at());

  parts_->is_grid_current = false;
  return unit.id;
}

Error Crowd::remove_unit(UnitId unit) {
  if (!parts_->contains(unit)) return Error::stale_id;
  discharge_unit(*parts_, unit);
  return Error::none;
}

Error Crowd::change_unit(UnitId unit, const UnitChange& change) {
  if (!parts_->contains(unit)) return Error::stale_id;
  detail::Unit& changed = parts_->state.units[parts_->state.index_of(unit)];
  const UnitOptions before = changed.body;
  const UnitOptions now{change.position.value_or(before.position),
                        change.radius.value_or(before.radius),
                        change.speed.value_or(before.speed),
                        change.movement.value_or(before.movement),
                        change.team.value_or(before.team),
                        change.mass.value_or(before.mass),
                        change.acceleration.value_or(before.acceleration),
                        change.turn_rate.value_or(before.turn_rate)};
  if (const Error error = validate_unit(parts_->world, now); error != Error::none) return error;
  heed_repeat(changed);
  static_cast<UnitOptions&>(changed.body) = now;
  parts_->is_grid_current = false;
  if (now.mass != before.mass) changed.orders.mass = now.mass;
  // Its spot was one among its former friends'.
  if (now.team != before.team && !changed.is_walking()) changed.place.spot = now.position;
  if (now.position == before.position && now.radius == before.radius &&
      now.movement == before.movement)
    return Error::none;
  parts_->must_check_fit = true;
  if (now.position != before.position) {
    changed.body.came_from = now.position;
    changed.body.velocity = {};
  }
  if (changed.orders.reason == GiveUpReason::no_room) stop_unit(changed, changed.orders.activity);
  if (!changed.is_walking()) {
    changed.place.spot = now.position;
    // This is no longer a place that its order gave it.
    if (now.position != before.position) changed.place.is_claimed = false;
    return Error::none;
  }
  reset_way(changed);
  changed.corridor.needs_route = true;
  if (now.radius != before.radius || changed.place.is_goal_unreachable)
    changed.place = {changed.orders.destination.goal, false};
  return Error::none;
}

Error Crowd::order(std::span<const UnitId> units, Point goal, Formation formation) {
  return give_order(units, {goal, formation});
}

Error Crowd::give_order(std::span<const UnitId> units, const MoveOrder& order) {
  if (!parts_->contains(units)) return Error::stale_id;
  const Point facing = order.facing.value_or(Point{});
  const Error error = validate({.start = facing,
                                .goal = order.goal,
                                .range = order.range,
                                .goal_corner = order.goal_corner});
  if (error != Error::none) return error;
  detail::Destination destination{order.goal, order.goal_corner.value_or(order.goal), order.range,
                                  order.formation,
                                  detail::with_length({facing.x, facing.y}, detail::kOneCell)};
  if (!destination.is_point()) destination.formation = Formation::loose;
  detail::give_order(*parts_, parts_->select_each_once(units), destination, order.queueing);
  return Error::none;
}

Error Crowd::chase(std::span<const UnitId> units, UnitId target, Fixed range) {
  if (!parts_->contains(units) || !parts_->contains(target)) return Error::stale_id;
  if (const Error error = validate({.range = range}); error != Error::none) return error;
  if (std::find(units.begin(), units.end(), target) != units.end()) return Error::chases_itself;
  const Point at = parts_->state.unit(target).at();
  detail::give_order(*parts_, parts_->select_each_once(units),
                     {.goal = at, .corner = at, .range = range, .chased = target},
                     Queueing::replace);
  return Error::none;
}

Error Crowd::order_meeting(std::span<const UnitId> passengers, UnitId transport) {
  if (!parts_->contains(passengers) || !parts_->contains(transport)) return Error::stale_id;
  if (passengers.empty()) return Error::none;
  if (arrange_meeting(*parts_, parts_->select(passengers), parts_->select(transport)))
    return Error::none;
  for (const std::span<const UnitId> units : {passengers, std::span<const UnitId>(&transport, 1)}) {
    stop(units);
    for (const UnitId id : units)
      end_order(*parts_, parts_->state.index_of(id), GiveUpReason::unreachable);
  }
  return Error::none;
}

Error Crowd::stop(std::span<const UnitId> units, Activity activity) {
  if (!parts_->contains(units)) return Error::stale_id;
  for (const UnitId id : units) stop_unit(parts_->state.units[parts_->select(id)], activity);
  return Error::none;
}

void Crowd::tick() {
  detail::run_tick(*parts_);
  parts_->last_search_work = parts_->search_work;
  parts_->is_grid_current = true;
}

Result<UnitStatus> Crowd::status(UnitId id) const {
  if (!parts_->contains(id)) return Error::stale_id;
  const detail::Unit& unit = parts_->state.unit(id);
  const detail::Body& body = unit.body;
  return UnitStatus{body.position,
                    unit.place.spot,
                    unit.orders.state,
                    unit.orders.reason,
                    unit.orders.formation,
                    unit.progress.is_slipping,
                    {body.velocity.x, body.velocity.y},
                    {body.facing.x, body.facing.y}};
}

std::span<const CrowdEvent> Crowd::events() const { return parts_->events; }

void Crowd::for_each_unit_in(const Rect& area, const std::function<void(UnitId)>& visit) const {
  using namespace detail;
  const std::vector<Unit>& units = parts_->state.units;
  std::vector<UnitId> found;
  const auto consider = [&](UnitIndex index) {
    if (units[index].exists() && touch(units[index].body.rect(), area))
      found.push_back(units[index].id);
  };
  const std::int64_t side = std::max(std::int64_t{area.x1.raw()} - area.x0.raw(),
                                     std::int64_t{area.y1.raw()} - area.y0.raw());
  const std::int64_t cells = side / Fixed::kOne + 1;
  // For a large area, it is quicker to look at every unit than at every bucket.
  if (parts_->is_grid_current && side >= 0 && cells * cells < std::ssize(units) &&
      in_range(Point{area.x0, area.y0})) {
    const Fixed half = Fixed::from_raw(side / 2 + 1);
    parts_->neighbours.for_each_near({area.x0 + half, area.y0 + half}, half, consider);

  } else {
    for (UnitIndex index = 0; index < units.size(); ++index) consider(index);
  }
  std::sort(found.begin(), found.end(), [](UnitId a, UnitId b) { return a.slot < b.slot; });
  for (const UnitId id : found) visit(id);
}

std::span<const Point> Crowd::route_of(UnitId id) const {
  if (!parts_->contains(id)) return {};
  const detail::Unit& unit = parts_->state.unit(id);
  const detail::Group* group = parts_->group_of(unit);
  return group != nullptr ? group->route.points() : unit.corridor.path.points;
}

void Crowd::draw_flow(std::int32_t spacing, const std::function<void(Point, Point)>& draw) const {
  std::vector<const detail::FlowField*> drawn;
  for (const detail::Intent& intent : parts_->intents) {
    if (intent.field != nullptr &&
        std::find(drawn.begin(), drawn.end(), intent.field) == drawn.end())
      draw_field(*drawn.emplace_back(intent.field), spacing, draw);
  }
}

void Crowd::draw_flow_of(UnitId id, std::int32_t spacing,
                         const std::function<void(Point, Point)>& draw) const {
  if (!parts_->contains(id)) return;
  const detail::UnitIndex index = parts_->state.index_of(id);
  if (index < parts_->intents.size() && parts_->intents[index].field != nullptr)
    draw_field(*parts_->intents[index].field, spacing, draw);
}

std::uint64_t Crowd::ticks() const { return parts_->state.ticks; }

CrowdStats Crowd::stats() const {
  const std::vector<detail::Unit>& units = parts_->state.units;
  const auto under_way = std::count_if(
      units.begin(), units.end(), [](const detail::Unit& unit) { return unit.is_under_way(); });
  return {static_cast<std::size_t>(under_way), parts_->routes_planned, parts_->slips,
          parts_->flows.stats(), parts_->last_search_work};
}

std::uint64_t Crowd::hash() const { return hash_crowd(parts_->state, parts_->memory.changes()); }

std::vector<std::uint8_t> Crowd::save() const {
  return save_crowd(parts_->state, parts_->memory.changes(), parts_->world.data());
}

Result<Crowd> Crowd::load(const World& world, std::span<const std::uint8_t> saved,
                          const CrowdResources& resources) {
  Crowd crowd(world, {}, resources);
  detail::WorldChanges changes;
  const Error error = load_crowd(saved, world.data(), crowd.parts_->state, changes);
  if (error != Error::none) return error;
  crowd.parts_->memory.restore(changes);
  return {std::move(crowd)};
}

}  // namespace hullwalk
