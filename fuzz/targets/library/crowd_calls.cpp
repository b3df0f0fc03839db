#include <algorithm>

#include "targets/library/session.hpp"

namespace hullwalk::farm {
namespace {

Error add_unit(Session& session) {
  UnitOptions options{session.point(), session.length(1), session.length(1), session.movement()};
  if (session.input.ConsumeBool()) {
    options.team = session.input.ConsumeIntegralInRange<std::uint16_t>(0, 2);
    options.mass = session.input.ConsumeIntegralInRange<std::uint16_t>(0, 2);
    options.acceleration = session.length(1);
    options.turn_rate = session.length(1);
  }
  const Result<UnitId> id = session.any_crowd().add_unit(options);
  if (id) session.units.push_back(*id);
  return id.error();
}

std::vector<UnitId> some_units(Session& session) {
  std::vector<UnitId> ids(session.input.ConsumeIntegralInRange<std::size_t>(0, 5));
  for (UnitId& id : ids) id = session.any_of(session.units);
  return ids;
}

Error give_order(Session& session) {
  const std::vector<UnitId> ids = some_units(session);
  const Point goal = session.point();
  return session.any_crowd().order(
      ids, goal, static_cast<Formation>(session.input.ConsumeIntegralInRange(0, 3)));
}

Error give_full_order(Session& session) {
  FuzzedDataProvider& input = session.input;
  const std::vector<UnitId> ids = some_units(session);
  MoveOrder order{session.point(), static_cast<Formation>(input.ConsumeIntegralInRange(0, 3))};
  if (input.ConsumeBool()) order.goal_corner = session.point();
  if (input.ConsumeBool()) order.range = session.length(4);
  if (input.ConsumeBool()) order.facing = session.point();
  order.queueing = static_cast<Queueing>(input.ConsumeIntegralInRange(0, 2));
  return session.any_crowd().give_order(ids, order);
}

Error chase_unit(Session& session) {
  const std::vector<UnitId> ids = some_units(session);
  const UnitId target = session.any_of(session.units);
  return session.any_crowd().chase(ids, target, session.length(3));
}

Error change_unit(Session& session) {
  FuzzedDataProvider& input = session.input;
  UnitChange change;
  if (input.ConsumeBool()) change.position = session.point();
  if (input.ConsumeBool()) change.radius = session.length(2);
  if (input.ConsumeBool()) change.speed = session.length(1);
  if (input.ConsumeBool()) change.movement = session.movement();
  if (input.ConsumeBool()) change.team = input.ConsumeIntegralInRange<std::uint16_t>(0, 2);
  if (input.ConsumeBool()) change.mass = input.ConsumeIntegral<std::uint16_t>();
  if (input.ConsumeBool()) change.acceleration = session.length(1);
  if (input.ConsumeBool()) change.turn_rate = session.length(1);
  return session.any_crowd().change_unit(session.any_of(session.units), change);
}

Error find_units(Session& session) {
  const Crowd& crowd = session.any_crowd();
  const Point low = session.point();
  const Point high = session.point();
  std::vector<UnitId> found;
  crowd.for_each_unit_in({low.x, low.y, high.x, high.y}, [&](UnitId id) {
    require(crowd.status(id) && (found.empty() || found.back().slot < id.slot),
            "units are found once each, by rising slot");
    found.push_back(id);
  });
  for (const UnitId id : session.units) {
    const Result<UnitStatus> status = crowd.status(id);
    if (!status) continue;
    const Point at = status->position;
    const bool is_inside = low.x <= at.x && at.x <= high.x && low.y <= at.y && at.y <= high.y;
    require(!is_inside || std::find(found.begin(), found.end(), id) != found.end(),
            "a unit in an area is found there");
  }
  return Error::none;
}

Error order_meeting(Session& session) {
  const std::vector<UnitId> ids = some_units(session);
  return session.any_crowd().order_meeting(ids, session.any_of(session.units));
}

Error stop_units(Session& session) {
  const std::vector<UnitId> ids = some_units(session);
  return session.any_crowd().stop(
      ids, static_cast<Activity>(session.input.ConsumeIntegralInRange(0, 3)));
}

Error remove_unit(Session& session) {
  return session.any_crowd().remove_unit(session.any_of(session.units));
}

Error play_ticks(Session& session) {
  Crowd& crowd = session.any_crowd();
  const std::uint64_t end = crowd.ticks() + session.input.ConsumeIntegralInRange(1U, 20U);
  while (crowd.ticks() < end) {
    crowd.tick();
    for (const CrowdEvent& event : crowd.events())
      require(event.state ==
                  (event.reason == GiveUpReason::none ? UnitState::arrived : UnitState::gave_up),
              "an event tells of an arrival, or of giving up for a reason");
  }
  const auto check_arrow = [](Point from, Point /*to*/) {
    require(from.x > Fixed{} && from.y > Fixed{}, "flow is drawn in the world");
  };
  crowd.draw_flow(session.input.ConsumeIntegralInRange(0, 3), check_arrow);
  crowd.draw_flow_of(session.any_of(session.units), 2, check_arrow);
  std::size_t under_way = 0;
  for (const UnitId id : session.units) {
    const Result<UnitStatus> status = crowd.status(id);
    const std::string_view state = accepted(status.error()) ? to_string(status->state) : "gone";
    const bool is_under_way = state == "moving" || state == "waiting";
    require(is_under_way || crowd.route_of(id).empty(), "a unit at rest has no route");
    require(!status || (state == "gave-up") == (to_string(status->reason) != "none"),
            "a unit gives up for a reason");
    under_way += is_under_way ? 1 : 0;
  }
  require(under_way == crowd.stats().under_way, "the stats count those under way");
  return Error::none;
}

}  // namespace

Crowd& Session::any_crowd() {
  if (crowd) return *crowd;
  const CrowdRules rules{input.PickValueInArray({CrowdMode::steering, CrowdMode::bumping}),
                         input.ConsumeIntegralInRange<std::uint32_t>(0, 30),
                         input.ConsumeIntegralInRange<std::uint32_t>(0, 60),
                         input.ConsumeBool() ? input.ConsumeIntegral<std::uint8_t>() : 0U};
  return crowd.emplace(world, rules,
                       CrowdResources{{input.ConsumeIntegralInRange<std::size_t>(1, 2)}});
}

void command_crowd(Session& session) {
  const std::uint64_t before = session.any_crowd().hash();
  const Error error = session.input.PickValueInArray(
      {add_unit, add_unit, give_order, give_order, order_meeting, stop_units, remove_unit,
       play_ticks, play_ticks, give_full_order, give_full_order, chase_unit, change_unit,
       find_units})(session);
  require(accepted(error) || session.any_crowd().hash() == before,
          "a refused order changes nothing");
}

}  // namespace hullwalk::farm
