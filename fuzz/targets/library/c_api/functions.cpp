// Each makes one call. Arguments may be worked out in any order, since it is the same every time.

#include <utility>

#include "targets/library/c_api/caller.hpp"

namespace hullwalk::farm {
namespace {

template <class Action>
HullwalkError if_accepted(HullwalkError error, const Action& act) {
  if (error == HULLWALK_OK) act();
  return error;
}

HullwalkError edit_cells(Caller& c) {
  if (c.input.ConsumeBool()) return hullwalk_world_paint(c.world(), c.cells(), c.up_to(3));
  return (c.input.ConsumeBool() ? hullwalk_world_clear : hullwalk_world_block)(c.world(),
                                                                               c.cells());
}

HullwalkError edit_rects(Caller& c) {
  if (c.input.ConsumeBool()) return hullwalk_world_remove_rect(c.world(), c.any_of(c.game.rects));
  auto* id = c.output<HullwalkRectId>();
  return if_accepted(hullwalk_world_add_rect(c.world(), c.rect(), id),
                     [&] { c.game.rects.push_back(*id); });
}

HullwalkError add_class(Caller& c) {
  std::array<std::uint8_t, HULLWALK_TERRAIN_KINDS> costs{};
  c.input.ConsumeData(costs.data(), 4);
  auto* id = c.output<HullwalkClass>();
  const auto count = static_cast<std::size_t>(c.up_to(4) | 1);
  const auto add =
      c.input.ConsumeBool() ? hullwalk_world_add_slowing_class : hullwalk_world_add_class;
  return if_accepted(add(c.world(), c.or_null(costs.data()), count, id),
                     [&] { c.game.seen.push_back(*id); });
}

HullwalkError copy_world(Caller& c) {
  auto* copy = c.output<HullwalkWorld*>();
  const auto see = [&] {
    std::uint64_t hash = 0;
    hullwalk_world_hash(*copy, &hash);
    hullwalk_world_destroy(*copy);
    c.game.seen.push_back(static_cast<std::int64_t>(hash));
  };
  if (c.input.ConsumeBool()) return if_accepted(hullwalk_world_clone(c.world(), copy), see);
  const std::uint8_t* bytes = nullptr;
  std::size_t size = 0;
  hullwalk_world_save(c.game.world, &bytes, &size);
  if (c.rarely()) size = c.input.ConsumeIntegralInRange<std::size_t>(1, size);
  return if_accepted(hullwalk_world_load(c.or_null(bytes), size, copy), see);
}

HullwalkError find_path(Caller& c) {
  const HullwalkQuery query = c.query();
  const HullwalkPathOptions options = c.path_options();
  auto* path = c.output<HullwalkPath>();
  return if_accepted(hullwalk_find_path(c.or_null(c.game.finder), c.or_null(&query),
                                        c.rarely() ? nullptr : &options, path),
                     [&] { c.game.see(*path); });
}

HullwalkError find_rendezvous(Caller& c) {
  auto* one = c.output<HullwalkPath>();
  auto* other = c.output<HullwalkPath>();
  return if_accepted(
      hullwalk_find_rendezvous(c.or_null(c.game.finder), c.traveller(), c.traveller(), one, other),
      [&] {
        c.game.see(*one);
        c.game.see(*other);
      });
}

HullwalkError ask_question(Caller& c) {
  const HullwalkQuery query = c.query();
  const HullwalkRect within = c.rect();
  const std::vector<HullwalkPoint> points = c.points();
  auto* answer = c.output<bool>();
  const auto ask = [&] {
    switch (c.input.ConsumeIntegralInRange(0, 5)) {
      case 0:
        return hullwalk_raycast(c.world(), c.or_null(&query), answer, c.output<HullwalkPoint>());
      case 1: return hullwalk_is_reachable(c.world(), c.or_null(&query), answer);
      case 2:
        return hullwalk_is_path_valid(c.world(), c.or_null(points.data()),
                                      c.rarely() ? SIZE_MAX : points.size(), query.radius,
                                      query.movement, answer);
      case 3:
        return hullwalk_nearest_free_point(c.world(), c.traveller(), answer,
                                           c.output<HullwalkPoint>());
      case 4:
        return hullwalk_random_reachable_point(c.world(), c.traveller(), 1,
                                               c.input.ConsumeBool() ? &within : nullptr, answer,
                                               c.output<HullwalkPoint>());
      default:
        return hullwalk_route_is_stale(c.or_null(c.game.route),
                                       static_cast<std::size_t>(c.up_to(3)), answer);
    }
  };
  return if_accepted(ask(), [&] { c.game.seen.push_back(*answer ? 1 : 0); });
}

HullwalkError watch_route(Caller& c) {
  const std::vector<HullwalkPoint> points = c.points();
  auto* route = c.output<HullwalkRoute*>();
  return if_accepted(
      hullwalk_route_create(c.world(), c.or_null(points.data()), points.size(), c.length(2), route),
      [&] { hullwalk_route_destroy(std::exchange(c.game.route, *route)); });
}

HullwalkError draw(Caller& c) {
  const HullwalkDrawLine line = [](void* game, HullwalkPoint from, HullwalkPoint to) {
    static_cast<CGame*>(game)->seen.push_back(std::int64_t{from.x} + to.y);
  };
  const HullwalkDrawZone zone = [](void* game, HullwalkRect run, std::uint32_t number) {
    static_cast<CGame*>(game)->seen.push_back(std::int64_t{run.x1} + number);
  };
  switch (c.input.ConsumeIntegralInRange(0, 4)) {
    case 0:
      return hullwalk_draw_portals(c.world(), c.length(1), c.movement(), c.or_null(line), &c.game);
    case 1:
      return hullwalk_draw_zones(c.world(), c.length(1), c.movement(), c.or_null(zone), &c.game);
    case 2: return hullwalk_draw_flow(c.crowd(), c.up_to(4), c.or_null(line), &c.game);
    case 3:
      return hullwalk_draw_flow_of(c.crowd(), c.any_of(c.game.units), c.up_to(4), c.or_null(line),
                                   &c.game);
    default: return hullwalk_world_prepare(c.world(), c.length(1), c.movement());
  }
}

HullwalkError submit_or_cancel(Caller& c) {
  HullwalkQueue* queue = c.or_null(c.game.queue);
  if (c.input.ConsumeBool()) return hullwalk_queue_cancel(queue, c.any_of(c.game.tickets));
  const HullwalkQuery query = c.query();
  const HullwalkPathOptions options = c.path_options();
  auto* ticket = c.output<HullwalkTicket>();
  return if_accepted(hullwalk_queue_submit(queue, c.or_null(&query), &options, c.up_to(2), ticket),
                     [&] { c.game.tickets.push_back(*ticket); });
}

HullwalkError tick_queue(Caller& c) {
  auto* deliveries = c.output<const HullwalkDelivery*>();
  auto* count = c.output<std::size_t>();
  return if_accepted(hullwalk_queue_tick(c.or_null(c.game.queue), deliveries, count), [&] {
    for (std::size_t i = 0; i < *count; ++i) c.game.see((*deliveries)[i].path);
  });
}

HullwalkError add_unit(Caller& c) {
  const HullwalkUnitOptions unit{c.point(), c.length(1), c.length(1), c.movement()};
  auto* id = c.output<HullwalkUnitId>();
  return if_accepted(hullwalk_crowd_add_unit(c.crowd(), c.or_null(&unit), id),
                     [&] { c.game.units.push_back(*id); });
}

HullwalkError command_units(Caller& c) {
  const std::vector<HullwalkUnitId> units = c.units();
  const std::size_t count = c.rarely() ? SIZE_MAX : units.size();
  switch (c.input.ConsumeIntegralInRange(0, 4)) {
    case 0:
      return hullwalk_crowd_stop(c.crowd(), c.or_null(units.data()), count,
                                 c.up_to(HULLWALK_HOLDING));
    case 1: return hullwalk_crowd_remove_unit(c.crowd(), units.front());
    case 2:
      return hullwalk_crowd_order_meeting(c.crowd(), c.or_null(units.data()), count,
                                          c.any_of(c.game.units));
    default:
      return hullwalk_crowd_order(c.crowd(), c.or_null(units.data()), count, c.point(),
                                  c.up_to(HULLWALK_BOX));
  }
}

HullwalkError order_or_chase(Caller& c) {
  const std::vector<HullwalkUnitId> units = c.units();
  const std::size_t count = c.rarely() ? SIZE_MAX : units.size();
  if (c.input.ConsumeBool())
    return hullwalk_crowd_chase(c.crowd(), c.or_null(units.data()), count, c.any_of(c.game.units),
                                c.length(3));
  const HullwalkMoveOrder order{c.point(),
                                c.point(),
                                c.length(2),
                                c.point(),
                                c.up_to(HULLWALK_BOX),
                                c.up_to(HULLWALK_PATROL),
                                c.input.ConsumeBool()};
  return hullwalk_crowd_give_order(c.crowd(), c.or_null(units.data()), count, c.or_null(&order));
}

HullwalkError change_unit(Caller& c) {
  const HullwalkUnitChange change{static_cast<std::uint32_t>(c.up_to(255)),
                                  c.point(),
                                  c.length(2),
                                  c.length(1),
                                  c.movement(),
                                  static_cast<std::uint16_t>(c.up_to(2)),
                                  static_cast<std::uint16_t>(c.up_to(2)),
                                  c.length(1),
                                  c.length(1)};
  return hullwalk_crowd_change_unit(c.crowd(), c.any_of(c.game.units), c.or_null(&change));
}

HullwalkError look_at_crowd(Caller& c) {
  auto* count = c.output<std::size_t>();
  if (c.input.ConsumeBool()) {
    auto* events = c.output<const HullwalkCrowdEvent*>();
    return if_accepted(hullwalk_crowd_events(c.crowd(), events, count), [&] {
      for (std::size_t i = 0; i < *count; ++i) c.game.seen.push_back((*events)[i].unit.slot);
    });
  }
  auto* units = c.output<const HullwalkUnitId*>();
  return if_accepted(hullwalk_crowd_units_in(c.crowd(), c.rect(), units, count), [&] {
    for (std::size_t i = 0; i < *count; ++i) c.game.seen.push_back((*units)[i].slot);
  });
}

HullwalkError tick_crowd(Caller& c) { return hullwalk_crowd_tick(c.crowd()); }

HullwalkError look_at_unit(Caller& c) {
  const HullwalkUnitId unit = c.any_of(c.game.units);
  if (c.input.ConsumeBool()) {
    auto* status = c.output<HullwalkUnitStatus>();
    return if_accepted(hullwalk_crowd_status(c.crowd(), unit, status), [&] {
      c.game.see({status->state, &status->position, 1, 0});
    });
  }
  if (c.input.ConsumeBool()) {
    auto* motion = c.output<HullwalkUnitMotion>();
    return if_accepted(hullwalk_crowd_motion(c.crowd(), unit, motion), [&] {
      c.game.see({motion->facing.x, &motion->velocity, 1, 0});
    });
  }
  auto* points = c.output<const HullwalkPoint*>();
  auto* count = c.output<std::size_t>();
  return if_accepted(hullwalk_crowd_route(c.crowd(), unit, points, count), [&] {
    c.game.see({0, *points, *count, 0});
  });
}

HullwalkError replace_crowd(Caller& c) {
  HullwalkCrowdResources resources{};
  resources.parallelism.threads = c.rarely() ? 257 : 0;
  resources.flow_cache_bytes = c.input.ConsumeIntegral<std::uint16_t>();
  auto* crowd = c.output<HullwalkCrowd*>();
  const auto replace = [&] { hullwalk_crowd_destroy(std::exchange(c.game.crowd, *crowd)); };
  if (c.rarely()) {
    const HullwalkCrowdRules rules{c.up_to(1), static_cast<std::uint32_t>(c.up_to(9)),
                                   static_cast<std::uint32_t>(c.up_to(9)), c.input.ConsumeBool()};
    const auto budget = static_cast<std::uint32_t>(c.up_to(99));
    return if_accepted(
        hullwalk_crowd_create_with_budget(c.world(), &rules, budget, &resources, crowd), replace);
  }
  const std::uint8_t* bytes = nullptr;
  std::size_t size = 0;
  hullwalk_crowd_save(c.game.crowd, &bytes, &size);
  if (c.rarely()) size = c.input.ConsumeIntegralInRange<std::size_t>(1, size);
  return if_accepted(hullwalk_crowd_load(c.world(), c.or_null(bytes), size, &resources, crowd),
                     replace);
}

}  // namespace

HullwalkError make_any_call(Caller& caller) {
  return caller.input.PickValueInArray(
      {edit_cells, edit_rects, add_class, find_path, find_rendezvous, ask_question, watch_route,
       draw, submit_or_cancel, tick_queue, add_unit, command_units, tick_crowd, look_at_unit,
       replace_crowd, copy_world, order_or_chase, change_unit, look_at_crowd})(caller);
}

}  // namespace hullwalk::farm
