#include "invariants/promises/journey_promise.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include "invariants/promises/passage.hpp"

namespace hullwalk::farm {
namespace {

bool do_all_share_a_goal(const CrowdState& crowd, Vec goal) {
  return crowd.census.units == crowd.units.size() &&
         std::all_of(crowd.units.begin(), crowd.units.end(), [&](const auto& entry) {
           const TrackedUnit& unit = entry.second;
           return unit.totals.orders == 1 && unit.order && unit.order->move() != nullptr &&
                  unit.order->move()->goal == goal && !unit.order->has_area();
         });
}

Journey straight_journey(const CrowdState& crowd, const TrackedUnit& unit) {
  // A group is about one of these broad. It may form up, go round another, and spread at its goal.
  constexpr double kBreadthsOfRoom = 3;
  const TrackedOrder& order = *unit.order;
  const TrackedOrder::Checkpoint& since = order.checkpoints.back();
  const TrackedOrder::Checkpoint::Walker& walker = since.walkers.at(unit.number());
  Journey journey{walker.at, crowd.tick - since.tick, unit.travelled - walker.travelled,
                  order.edits != crowd.edits.size(), crowd.census.units == 1};
  journey.longest = journey.cost = journey.length =
      distance_in_cells(walker.at, order.move()->goal);
  if (journey.is_alone) return journey;
  const bool is_oblong = order.is_formation() && order.move()->shape != MoveUnits::Shape::box;
  journey.room = (kBreadthsOfRoom + (is_oblong ? 1 : 0)) *
                 std::sqrt(static_cast<double>(crowd.census.units)) *
                 room_for_a_unit(crowd.census.widest_radius);
  return journey;
}

}  // namespace

double Journey::misled_cells(const TrackedUnit& unit) const {
  return follows_an_edit ? 2 * kTicksToNoticeAnEdit * in_cells(unit.birth.speed) : 0;
}

std::string_view JourneyPromise::why_not_covered(const TrackedUnit& /*unit*/,
                                                 const Journey& journey) const {
  return journey.follows_an_edit && !crowd().traits.takes_openings
             ? "the map has changed, and the subject lacks the trait takes-openings"
             : "";
}

void JourneyPromise::on_last_tick(const Tick& /*statement*/, const TickReply& /*reply*/) {
  for (const auto& [number, unit] : crowd().units) judge(unit);
}

void JourneyPromise::judge(const TrackedUnit& unit) {
  if (!unit.set_out || unit.order->checkpoints.empty() || result().failure()) return;
  if (const std::string_view reason = unit.order->why_no_single_way(); !reason.empty())
    return skip(reason);
  if (unit.order->has_area()) return skip("the order names a range, and no spot");
  Journey journey = straight_journey(crowd(), unit);
  if (const std::string_view reason = why_not_covered(unit, journey); !reason.empty())
    return skip(reason);
  if (!breach_in(unit, journey)) return pass();
  if (const std::string_view reason = work_out_ideal(unit, journey); !reason.empty())
    return skip(reason);
  const std::optional<Breach> breach = breach_in(unit, journey);
  breach ? fail(breach->witness, unit, breach->what) : pass();
}

/// A group may keep to a route that suits its widest member.
OptimalPath JourneyPromise::best_route(const TrackedUnit& unit, Vec from) const {
  const auto route_for = [&](Coord radius) {
    return crowd().geometry.cheapest_path({.start = from,
                                           .goal = unit.order->move()->goal,
                                           .radius = radius,
                                           .costs = unit.birth.costs},
                                          crowd().traits.tolerance,
                                          std::numeric_limits<double>::infinity());
  };
  OptimalPath own = route_for(unit.radius());
  if (!own.cost || unit.order->widest_radius == unit.radius()) return own;
  OptimalPath wide = route_for(unit.order->widest_radius);
  return wide.cost || !wide.gave_up.empty() ? wide : own;
}

double JourneyPromise::length_of_route(const TrackedUnit& unit, const OptimalPath& route) const {
  return route.cost.value_or(0) / crowd().ground.cell_costs(unit.birth.costs).cheapest();
}

std::string_view JourneyPromise::work_out_ideal(const TrackedUnit& unit, Journey& journey) {
  const TrackedOrder& order = *unit.order;
  if (crowd().census.has_had_busy_units) return "busy units may have been in the way";
  if (crowd().census.has_had_units_without_room)
    return "units that fit nowhere may have been in the way";
  if (const std::string_view reason = crowd().census.why_no_ideal(); !reason.empty()) return reason;
  if (order.classes.size() > 1) return "the group's units differ in where they can go";
  const OptimalPath route = best_route(unit, journey.from);
  if (!route.cost) return route.gave_up.empty() ? "the goal is out of reach" : route.gave_up;
  journey.cost = *route.cost;
  journey.longest = journey.length = length_of_route(unit, route);
  journey.corners = route.points.size();
  if (journey.is_alone) return {};

  const std::optional<int> lanes = fewest_lanes(crowd(), unit, route.points);
  const bool is_one_way = do_all_share_a_goal(crowd(), order.move()->goal);
  if (lanes && *lanes < 2 && !is_one_way) return "units may have to back out of a passage";
  if (lanes && !is_one_way && !crowd().traits.has_crowd_that(&Traits::gives_way))
    return "units that do not give way may shut a passage";
  if (lanes) {
    journey.queue = (is_one_way ? 1 : 2) * static_cast<double>(crowd().census.units) *
                    in_cells(2 * crowd().census.widest_radius) / std::max(*lanes, 1);
  }
  if (!order.is_formation()) return {};
  const auto [longest, is_new] = longest_.try_emplace({unit.order, order.checkpoints.size()});
  if (is_new) {
    for (const auto& [number, walker] : order.checkpoints.back().walkers) {
      const OptimalPath theirs = best_route(unit, walker.at);
      longest->second = theirs.cost ? std::max(longest->second, length_of_route(unit, theirs))
                                    : std::numeric_limits<double>::infinity();
    }
  }
  journey.longest = longest->second;
  return {};
}

}  // namespace hullwalk::farm
