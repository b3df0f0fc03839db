#include "bridge.hpp"

using namespace hullwalk;
using namespace hullwalk::c;

struct HullwalkCrowd {
  std::shared_ptr<const World> world;
  Crowd crowd;
  std::vector<UnitId> chosen{};
  std::vector<HullwalkPoint> route{};
  std::vector<HullwalkCrowdEvent> events{};
  std::vector<HullwalkUnitId> found{};
  std::vector<std::uint8_t> saved{};
};

namespace {

static_assert(static_cast<int>(CrowdMode::bumping) == HULLWALK_BUMPING &&
              static_cast<int>(Formation::box) == HULLWALK_BOX &&
              static_cast<int>(Activity::holding) == HULLWALK_HOLDING &&
              static_cast<int>(Queueing::patrol) == HULLWALK_PATROL &&
              static_cast<int>(UnitState::gave_up) == HULLWALK_GAVE_UP &&
              static_cast<int>(GiveUpReason::no_room) == HULLWALK_NO_ROOM);

UnitId unit_from_c(HullwalkUnitId id) { return {id.slot, id.generation}; }
HullwalkUnitId unit_to_c(UnitId id) { return {id.slot, id.generation}; }

UnitChange change_from_c(const HullwalkUnitChange& given) {
  const auto if_named = [&](std::uint32_t bit, auto value) {
    return (given.fields & bit) != 0 ? std::optional(value) : std::nullopt;
  };
  return {if_named(HULLWALK_CHANGE_POSITION, from_c(given.position)),
          if_named(HULLWALK_CHANGE_RADIUS, Fixed::from_raw(given.radius)),
          if_named(HULLWALK_CHANGE_SPEED, Fixed::from_raw(given.speed)),
          if_named(HULLWALK_CHANGE_MOVEMENT, ClassId{given.movement}),
          if_named(HULLWALK_CHANGE_TEAM, given.team),
          if_named(HULLWALK_CHANGE_MASS, given.mass),
          if_named(HULLWALK_CHANGE_ACCELERATION, Fixed::from_raw(given.acceleration)),
          if_named(HULLWALK_CHANGE_TURN_RATE, Fixed::from_raw(given.turn_rate))};
}

MoveOrder order_from_c(const HullwalkMoveOrder& given) {
  MoveOrder order{.goal = from_c(given.goal),
                  .formation = static_cast<Formation>(given.formation),
                  .range = Fixed::from_raw(given.range),
                  .facing = from_c(given.facing),
                  .queueing = static_cast<Queueing>(given.queueing)};
  if (given.has_goal_corner) order.goal_corner = from_c(given.goal_corner);
  return order;
}

std::optional<CrowdResources> resources_from_c(const HullwalkCrowdResources& given) {
  const std::optional<Parallelism> parallelism = from_c(given.parallelism);
  if (!parallelism) return std::nullopt;
  return CrowdResources{
      *parallelism, given.flow_cache_bytes != 0 ? given.flow_cache_bytes : kDefaultFlowCacheBytes,
      from_c(given.on_failure, given.context)};
}

/// Checks a command's arguments, converts its units, and passes them to `act`.
template <class Act>
HullwalkError command(HullwalkCrowd* crowd, const HullwalkUnitId* units, std::size_t count,
                      bool is_choice_valid, const Act& act) {
  const auto call = [&]() -> HullwalkError {
    if (!is_choice_valid) return HULLWALK_ERROR_BAD_CHOICE;
    if (count > kMaxUnits) return HULLWALK_ERROR_TOO_MANY_UNITS;
    crowd->chosen.clear();
    for (const HullwalkUnitId id : std::span(units, count))
      crowd->chosen.push_back(unit_from_c(id));
    return to_c(act(crowd->chosen));
  };
  return guarded(call, crowd, is_array(units, count));
}

}  // namespace

HullwalkError hullwalk_crowd_create(const HullwalkWorld* world, const HullwalkCrowdRules* rules,
                                    const HullwalkCrowdResources* resources,
                                    HullwalkCrowd** crowd) {
  return hullwalk_crowd_create_with_budget(world, rules, kAutomaticSearchBudget, resources, crowd);
}

HullwalkError hullwalk_crowd_create_with_budget(const HullwalkWorld* world,
                                                const HullwalkCrowdRules* rules,
                                                uint32_t search_budget,
                                                const HullwalkCrowdResources* resources,
                                                HullwalkCrowd** crowd) {
  const auto call = [&]() -> HullwalkError {
    const HullwalkCrowdRules given = or_default(rules);
    const std::optional<CrowdResources> converted_resources =
        resources_from_c(or_default(resources));
    if (!converted_resources || !is_valid_choice(given.mode, CrowdMode::bumping))
      return HULLWALK_ERROR_BAD_CHOICE;
    CrowdRules converted{.mode = static_cast<CrowdMode>(given.mode),
                         .search_budget = search_budget};
    if (given.slip_after != 0) converted.slip_after = given.slip_after;
    if (given.never_slips) converted.slip_after = 0;
    if (given.give_up_after != 0) converted.give_up_after = given.give_up_after;
    *crowd =
        new HullwalkCrowd{world->shared, Crowd(*world->shared, converted, *converted_resources)};
    return HULLWALK_OK;
  };
  return guarded(call, world, crowd);
}

void hullwalk_crowd_destroy(HullwalkCrowd* crowd) { delete crowd; }

HullwalkError hullwalk_crowd_add_unit(HullwalkCrowd* crowd, const HullwalkUnitOptions* unit,
                                      HullwalkUnitId* id) {
  const auto call = [&] {
    UnitOptions options{.position = from_c(unit->position), .movement = {unit->movement}};
    if (unit->radius != 0) options.radius = Fixed::from_raw(unit->radius);
    if (unit->speed != 0) options.speed = Fixed::from_raw(unit->speed);
    return with_value(crowd->crowd.add_unit(options),
                      [&](UnitId added) { *id = unit_to_c(added); });
  };
  return guarded(call, crowd, unit, id);
}

HullwalkError hullwalk_crowd_remove_unit(HullwalkCrowd* crowd, HullwalkUnitId id) {
  return guarded([&] { return crowd->crowd.remove_unit(unit_from_c(id)); }, crowd);
}

HullwalkError hullwalk_crowd_change_unit(HullwalkCrowd* crowd, HullwalkUnitId id,
                                         const HullwalkUnitChange* change) {
  const auto call = [&]() -> HullwalkError {
    if (change->fields >= 2 * HULLWALK_CHANGE_TURN_RATE) return HULLWALK_ERROR_BAD_CHOICE;
    return to_c(crowd->crowd.change_unit(unit_from_c(id), change_from_c(*change)));
  };
  return guarded(call, crowd, change);
}

HullwalkError hullwalk_crowd_order(HullwalkCrowd* crowd, const HullwalkUnitId* units, size_t count,
                                   HullwalkPoint goal, int32_t formation) {
  return command(crowd, units, count, is_valid_choice(formation, Formation::box),
                 [&](const auto& ids) {
                   return crowd->crowd.order(ids, from_c(goal), static_cast<Formation>(formation));
                 });
}

HullwalkError hullwalk_crowd_give_order(HullwalkCrowd* crowd, const HullwalkUnitId* units,
                                        size_t count, const HullwalkMoveOrder* order) {
  if (order == nullptr) return HULLWALK_ERROR_NULL_POINTER;
  return command(
      crowd, units, count,
      is_valid_choice(order->formation, Formation::box) &&
          is_valid_choice(order->queueing, Queueing::patrol),
      [&](const auto& ids) { return crowd->crowd.give_order(ids, order_from_c(*order)); });
}

HullwalkError hullwalk_crowd_chase(HullwalkCrowd* crowd, const HullwalkUnitId* units, size_t count,
                                   HullwalkUnitId target, HullwalkFixed range) {
  return command(crowd, units, count, true, [&](const auto& ids) {
    return crowd->crowd.chase(ids, unit_from_c(target), Fixed::from_raw(range));
  });
}

HullwalkError hullwalk_crowd_order_meeting(HullwalkCrowd* crowd, const HullwalkUnitId* passengers,
                                           size_t count, HullwalkUnitId transport) {
  return command(crowd, passengers, count, true, [&](const auto& ids) {
    return crowd->crowd.order_meeting(ids, unit_from_c(transport));
  });
}

HullwalkError hullwalk_crowd_stop(HullwalkCrowd* crowd, const HullwalkUnitId* units, size_t count,
                                  int32_t activity) {
  return command(
      crowd, units, count, is_valid_choice(activity, Activity::holding),
      [&](const auto& ids) { return crowd->crowd.stop(ids, static_cast<Activity>(activity)); });
}

HullwalkError hullwalk_crowd_tick(HullwalkCrowd* crowd) {
  const auto call = [&] {
    crowd->crowd.tick();
    return Error::none;
  };
  return guarded(call, crowd);
}

HullwalkError hullwalk_crowd_status(const HullwalkCrowd* crowd, HullwalkUnitId id,
                                    HullwalkUnitStatus* status) {
  const auto call = [&] {
    return with_value(crowd->crowd.status(unit_from_c(id)), [&](const UnitStatus& now) {
      *status = {to_c(now.position),
                 to_c(now.spot),
                 static_cast<std::int32_t>(now.state),
                 static_cast<std::int32_t>(now.reason),
                 now.formation,
                 now.is_slipping};
    });
  };
  return guarded(call, crowd, status);
}

HullwalkError hullwalk_crowd_motion(const HullwalkCrowd* crowd, HullwalkUnitId id,
                                    HullwalkUnitMotion* motion) {
  const auto call = [&] {
    return with_value(crowd->crowd.status(unit_from_c(id)), [&](const UnitStatus& now) {
      *motion = {to_c(now.velocity), to_c(now.facing)};
    });
  };
  return guarded(call, crowd, motion);
}

HullwalkError hullwalk_crowd_events(HullwalkCrowd* crowd, const HullwalkCrowdEvent** events,
                                    size_t* count) {
  const auto call = [&] {
    crowd->events.clear();
    for (const CrowdEvent& event : crowd->crowd.events())
      crowd->events.push_back({unit_to_c(event.unit), static_cast<std::int32_t>(event.state),
                               static_cast<std::int32_t>(event.reason)});
    *events = crowd->events.data();
    *count = crowd->events.size();
    return Error::none;
  };
  return guarded(call, crowd, events, count);
}

HullwalkError hullwalk_crowd_units_in(HullwalkCrowd* crowd, HullwalkRect area,
                                      const HullwalkUnitId** units, size_t* count) {
  const auto call = [&] {
    crowd->found.clear();
    crowd->crowd.for_each_unit_in(from_c(area),
                                  [&](UnitId id) { crowd->found.push_back(unit_to_c(id)); });
    *units = crowd->found.data();
    *count = crowd->found.size();
    return Error::none;
  };
  return guarded(call, crowd, units, count);
}

HullwalkError hullwalk_crowd_route(HullwalkCrowd* crowd, HullwalkUnitId id,
                                   const HullwalkPoint** points, size_t* count) {
  const auto call = [&] {
    return with_value(crowd->crowd.status(unit_from_c(id)), [&](const UnitStatus& /*now*/) {
      copy_points(crowd->crowd.route_of(unit_from_c(id)), crowd->route);
      *points = crowd->route.data();
      *count = crowd->route.size();
    });
  };
  return guarded(call, crowd, points, count);
}

HullwalkError hullwalk_crowd_stats(const HullwalkCrowd* crowd, HullwalkCrowdStats* stats) {
  const auto call = [&] {
    const CrowdStats now = crowd->crowd.stats();
    *stats = {crowd->crowd.ticks(), now.under_way, now.routes_planned, now.slips};
    return Error::none;
  };
  return guarded(call, crowd, stats);
}

HullwalkError hullwalk_crowd_search_work(const HullwalkCrowd* crowd, uint64_t* work) {
  const auto call = [&] {
    *work = crowd->crowd.stats().search_work;
    return Error::none;
  };
  return guarded(call, crowd, work);
}

HullwalkError hullwalk_crowd_hash(const HullwalkCrowd* crowd, uint64_t* hash) {
  const auto call = [&] {
    *hash = crowd->crowd.hash();
    return Error::none;
  };
  return guarded(call, crowd, hash);
}

HullwalkError hullwalk_crowd_save(HullwalkCrowd* crowd, const uint8_t** bytes, size_t* size) {
  const auto call = [&] {
    crowd->saved = crowd->crowd.save();
    *bytes = crowd->saved.data();
    *size = crowd->saved.size();
    return Error::none;
  };
  return guarded(call, crowd, bytes, size);
}

HullwalkError hullwalk_crowd_load(const HullwalkWorld* world, const uint8_t* bytes, size_t size,
                                  const HullwalkCrowdResources* resources, HullwalkCrowd** crowd) {
  const auto call = [&]() -> HullwalkError {
    const std::optional<CrowdResources> converted_resources =
        resources_from_c(or_default(resources));
    if (!converted_resources || size > PTRDIFF_MAX) return HULLWALK_ERROR_BAD_CHOICE;
    return to_c(with_value(Crowd::load(*world->shared, {bytes, size}, *converted_resources),
                           [&](Crowd& loaded) {
                             *crowd = new HullwalkCrowd{world->shared, std::move(loaded)};
                           }));
  };
  return guarded(call, world, is_array(bytes, size), crowd);
}

HullwalkError hullwalk_draw_flow(const HullwalkCrowd* crowd, int32_t spacing, HullwalkDrawLine draw,
                                 void* context) {
  const auto call = [&]() -> HullwalkError {
    if (spacing < 1) return HULLWALK_ERROR_BAD_CHOICE;
    crowd->crowd.draw_flow(spacing,
                           [&](Point from, Point to) { draw(context, to_c(from), to_c(to)); });
    return HULLWALK_OK;
  };
  return guarded(call, crowd, draw);
}

HullwalkError hullwalk_draw_flow_of(const HullwalkCrowd* crowd, HullwalkUnitId id, int32_t spacing,
                                    HullwalkDrawLine draw, void* context) {
  const auto call = [&]() -> HullwalkError {
    if (spacing < 1) return HULLWALK_ERROR_BAD_CHOICE;
    if (!crowd->crowd.status(unit_from_c(id))) return HULLWALK_ERROR_STALE_ID;
    crowd->crowd.draw_flow_of(unit_from_c(id), spacing,
                              [&](Point from, Point to) { draw(context, to_c(from), to_c(to)); });
    return HULLWALK_OK;
  };
  return guarded(call, crowd, draw);
}
