// How a crowd's journeys end.

#include <fmt/core.h>

#include <algorithm>

#include "oracles/crowd_watch.hpp"
#include "oracles/ferry_oracle.hpp"
#include "oracles/optimum.hpp"
#include "oracles/passage.hpp"
#include "scene/scene_text.hpp"

namespace hullwalk::farm {
namespace {

// A journey is absurd if it is this many times the longest way that any of its group had to go, and
// then some for giving way.
constexpr double kAbsurdFactor = 3;
constexpr double kCellsOfJostling = 100;
// Time enough to ask, and for the other to get over having just turned back.
constexpr std::uint64_t kTicksToGiveWay = 15;
// How far off, beside their radii, a busy unit can be what hems another in.
constexpr double kCellsOfAJam = 32;

/// Between the places of a formation.
double pitch_in_cells(Coord widest) { return std::max(3 * in_cells(widest), 0.5) + 0.001; }

}  // namespace

void CrowdWatch::check_state(Watched& unit, const UnitReport& report) {
  if (unit.state == State::waiting &&
      (report.state == State::slipping || report.state == State::hemmed_in))
    check_courtesy(unit);
  if (report.state == State::slipping) {
    if (unit.state != State::slipping &&
        (rules_.slip_after == 0 || tick_ - unit.patient_since < rules_.slip_after))
      fail(invariant::kCrowdOverlap, "slips-early", unit,
           "slips past others without having waited");
    unit.patient_since = tick_;
  } else if ((!unit.order || !unit.is_under_way()) && report.state != State::no_room) {
    if (UnitReport::is_under_way(report.state))
      fail(invariant::kCrowdArrival, "restless", unit, "sets out with no order");
  } else if (report.state == State::arrived) {
    check_arrival(unit, report.goal_spot());
  } else if (!UnitReport::is_under_way(report.state)) {
    check_giving_up(unit, report.state);
  }
}

void CrowdWatch::check_arrival(Watched& unit, Vec spot) {
  const Order& order = *unit.order;
  const auto others = static_cast<double>(order.origins.size() - 1);
  const double extent = (others == 0 ? 0 : others + 1) * pitch_in_cells(order.widest);
  const auto is_packed_against = [&](const auto& entry) {
    const Watched& other = entry.second;
    const Box room = Box::around(other.at, other.at).grown(unit.radius() + other.radius());
    if (&other == &unit || !room.grown(unit.birth.speed + kCell / 4).holds(unit.at)) return false;
    return (other.is_busy && room.holds(spot)) ||
           (other.order == unit.order && !other.is_under_way() &&
            distance_in_cells(unit.at, spot) <= extent + pitch_in_cells(order.widest));
  };
  if (order.command.kind == Command::Kind::order &&
      distance_in_cells(spot, order.command.at) > extent) {
    unit.is_stuck = true;
    fail(invariant::kCrowdArrival, "far-spot", unit,
         "has arrived at a spot far from its goal " + to_text(order.command.at));
  } else if (unit.at != spot && std::none_of(units_.begin(), units_.end(), is_packed_against)) {
    unit.is_stuck = true;
    fail(invariant::kCrowdArrival, "short-of-spot", unit,
         "has arrived neither at its spot " + to_text(spot) + " nor against its group");
  }
  if (order.command.kind == Command::Kind::meet) check_landing(unit, spot, extent);
  check_journey(unit);
}

void CrowdWatch::check_landing(Watched& unit, Vec spot, double extent) {
  Order& order = *unit.order;
  // The landing cell is any of those under the unit.
  const double reach = extent + 2 * in_cells(order.widest) + 1;
  const auto is_near = [&](const Box& shore) {
    return distance_in_cells(spot, shore.closest_to(spot)) <= reach;
  };
  const auto& shores = ground_.terrain().cells_of_kind(kLandingKind);
  if (!order.first_spot) order.first_spot = spot;
  if (distance_in_cells(spot, *order.first_spot) <= 2 * reach &&
      (order.edits != edits_ || std::any_of(shores.begin(), shores.end(), is_near)))
    return;
  unit.is_stuck = true;
  fail(invariant::kCrowdArrival, "far-landing", unit,
       "has arrived at a spot far from a landing place that it shares with the others");
}

bool CrowdWatch::has_been_near_the_busy(const Watched& unit) const {
  const auto is_near = [&](Vec post) {
    return distance_in_cells(unit.at, post) <= kCellsOfAJam + 4 * in_cells(unit.radius());
  };
  return std::any_of(
             units_.begin(), units_.end(),
             [&](const auto& entry) { return entry.second.is_busy && is_near(entry.second.at); }) ||
         std::any_of(posts_left_.begin(), posts_left_.end(), [&](const auto& post) {
           return post.second >= unit.order->tick && is_near(post.first);
         });
}

/// The landing is chosen for the first passenger and the transport, among cells, when they are
/// told.
void CrowdWatch::check_failed_meeting(Watched& unit) {
  const Command& command = unit.order->command;
  const auto passenger = units_.find(command.units.front());
  const auto transport = units_.find(command.transport);
  if (passenger == units_.end() || transport == units_.end() ||
      passenger->second.order != transport->second.order ||
      (&unit != &passenger->second && &unit != &transport->second) || unit.order->edits != edits_ ||
      !ground_.terrain().rects().empty())
    return;
  const auto berth_of = [&](const Watched& one) {
    return Berth{ground_.seen_by(one.birth.costs),
                 {.start = one.at, .radius = one.radius(), .from = one.came_from}};
  };
  const std::optional<Vec> landing =
      common_landing(ground_.terrain(), berth_of(passenger->second), berth_of(transport->second));
  unit.is_stuck = landing.has_value();
  if (landing)
    fail(invariant::kCrowdStuck, "could-meet", unit,
         "gives up on a meeting, though both can reach " + to_text(*landing));
}

void CrowdWatch::check_giving_up(Watched& unit, State reason) {
  Ground& seen = ground_.seen_by(unit.birth.costs);
  if (reason == State::no_room) {
    unit.is_stuck = !seen.zones(unit.radius()).faces().empty();
    if (unit.is_stuck)
      fail(invariant::kCrowdStuck, "has-room", unit, "finds no room, though there is some");
    return;
  }
  if (reason == State::hemmed_in) {
    unit.is_stuck = true;
    if (rules_.slip_after != 0 && !has_been_near_the_busy(unit))
      fail(invariant::kCrowdStuck, "hemmed-in", unit, "gives up among units that could give way");
    return;
  }
  if (unit.order->command.kind == Command::Kind::meet) return check_failed_meeting(unit);
  const Vec goal = unit.order->command.at;
  if (space_of(unit).free_diagonals(goal).empty()) return;
  const std::vector<Vec> exits = space_of(unit).exits({.start = unit.at, .from = unit.came_from});
  unit.is_stuck = closest_point(seen.zones(unit.radius()).reachable(unit.at, exits), goal) == goal;
  if (unit.is_stuck)
    fail(invariant::kCrowdStuck, "reachable", unit,
         "gives up on " + to_text(goal) + ", which it can reach");
}

/// Slipping would hide that nobody gives way. It is judged only where there can be no doubt: all
/// has stood still for a while, and the unit's one neighbour has been idle and has room behind it.
void CrowdWatch::check_courtesy(const Watched& unit) {
  if (tick_ - still_since_ < kTicksToGiveWay) return;
  const auto is_in_stride_of = [](const Watched& one, const Watched& other) {
    const Coord reach = one.radius() + other.radius() + one.birth.speed + kCell / 4;
    return &other != &one && Box::around(one.at, one.at).grown(reach).holds(other.at);
  };
  std::vector<const Watched*> near;
  for (const auto& [number, other] : units_) {
    if (is_in_stride_of(unit, other)) near.push_back(&other);
  }
  if (near.size() != 1) return;
  const Watched& idler = *near.front();
  if (tick_ - idler.idle_since < kTicksToGiveWay || idler.is_busy || idler.state == State::no_room)
    return;
  for (const auto& [number, other] : units_) {
    // A faster one waits for it from further off, and it cannot step aside for both.
    const bool waits_for_it = other.is_under_way() && is_in_stride_of(other, idler);
    if (&other != &unit && (is_in_stride_of(idler, other) || waits_for_it)) return;
  }
  const Vec apart = idler.at - unit.at;
  const Coord radii = unit.radius() + idler.radius();
  const bool is_beside = std::abs(apart.x) >= radii;
  if (is_beside == (std::abs(apart.y) >= radii)) return;
  const Vec back = is_beside ? Vec{sign(apart.x) * kCell, 0} : Vec{0, sign(apart.y) * kCell};
  if (!find_trespass(space_of(idler), Polyline{idler.came_from, idler.at, idler.at + back}))
    fail(invariant::kCrowdStuck, "ignored", unit,
         fmt::format("has waited in vain for idle unit {}, which has room", idler.number));
}

/// Only among cells that have stayed as they were: anything else could have made the way longer.
void CrowdWatch::check_journey(const Watched& unit) {
  const Order& order = *unit.order;
  const Terrain& terrain = ground_.terrain();
  const double spare =
      kCellsOfJostling + static_cast<double>(order.origins.size()) * pitch_in_cells(order.widest);
  if (order.command.kind != Command::Kind::order || order.edits != edits_ ||
      order.has_met_the_busy || !terrain.rects().empty() || !terrain.paints().empty() ||
      unit.travelled <=
          spare + kAbsurdFactor * distance_in_cells(order.origins.front(), order.command.at))
    return;
  const std::optional<double> longest =
      longest_grid_way(terrain, order.widest, order.origins, order.command.at);
  if (!longest || unit.travelled <= spare + kAbsurdFactor * *longest) return;
  fail(invariant::kCrowdJourney, "absurd", unit,
       fmt::format("has walked {:.0f} cells where {:.0f} would do", unit.travelled, *longest));
}

void CrowdWatch::check_settled(const Answer& answer) {
  // At the limit on any statement, a slow unit may just have had too little time.
  if (answer.ticks >= kMostTicks) return;
  for (const auto& [number, unit] : units_) {
    if (unit.is_under_way())
      fail(invariant::kCrowdStuck, "never-settles", unit, "is still under way");
  }
}

std::size_t CrowdWatch::stuck() const {
  return static_cast<std::size_t>(std::count_if(
      units_.begin(), units_.end(),
      [](const auto& entry) { return entry.second.is_stuck || entry.second.is_under_way(); }));
}

}  // namespace hullwalk::farm
