#include "invariants/crowd/crowd_tracker.hpp"

#include <algorithm>
#include <utility>

namespace hullwalk::farm {
namespace {

bool have_one_goal(const TrackedOrder& a, const TrackedOrder& b) {
  if (a.chase() != nullptr && b.chase() != nullptr) return a.chase()->target == b.chase()->target;
  return a.move() != nullptr && b.move() != nullptr && a.move()->goal == b.move()->goal;
}

}  // namespace

CrowdTracker::CrowdTracker(Ground& ground, const Traits& traits, MovementRules& geometry)
    : crowd_{ground, traits, geometry} {
  for (const Invariant* invariant : invariants_with<CrowdCheckFactory>()) {
    if (!lacking_trait(*invariant, traits).empty()) continue;
    watch(std::get<CrowdCheckFactory>(invariant->check)());
    running_.back().invariant = invariant;
  }
}

void CrowdTracker::watch(std::shared_ptr<CrowdCheck> watcher) {
  watcher->begin_statement(crowd_);
  running_.push_back({nullptr, std::move(watcher)});
}

void CrowdTracker::note(const Edit& edit) {
  crowd_.edits.push_back(edit);
  crowd_.still_since = crowd_.tick;
}

void CrowdTracker::end_journey(TrackedUnit& unit) const {
  unit.totals = unit.totals_on(crowd_.tick);
  unit.set_out.reset();
}

/// Ends whatever the unit was doing.
TrackedUnit& CrowdTracker::interrupt(std::uint32_t number) {
  TrackedUnit& unit = crowd_.units.at(number);
  if (unit.is_busy) crowd_.posts_left.emplace_back(unit.body(), crowd_.tick);
  end_journey(unit);
  unit.order = nullptr;
  unit.waypoints.clear();
  unit.state = UnitReport::State::arrived;
  unit.is_busy = unit.is_stuck = false;
  unit.waiting_since = crowd_.tick;
  unit.travelled = 0;
  return unit;
}

void CrowdTracker::set_out(TrackedUnit& unit, const TrackedOrder& order) {
  // A unit that takes no notice of a repeat goes on waiting, or slipping.
  const bool may_go_on =
      crowd_.traits.ignores_repeats && unit.order && unit.is_under_way() &&
      unit.has_an_order_that([&](const TrackedOrder& one) { return have_one_goal(one, order); });
  const bool may_slip_on = may_go_on && unit.state == UnitReport::State::slipping;
  const std::uint64_t waiting_since = may_go_on ? unit.waiting_since : crowd_.tick;
  interrupt(unit.number());
  unit.set_out = crowd_.tick;
  unit.waiting_since = waiting_since;
  unit.state = may_slip_on ? UnitReport::State::slipping : UnitReport::State::waiting;
}

void CrowdTracker::give_order(TrackedOrder order, const UnitList& numbers) {
  order.edits = crowd_.edits.size();
  order.size = numbers.size();
  order.tick = crowd_.tick;
  const MoveUnits::Queue queue =
      order.move() != nullptr ? order.move()->queue : MoveUnits::Queue::off;
  order.is_queued = queue == MoveUnits::Queue::patrol;
  crowd_.census.has_had_chases_or_patrols |= order.is_queued || order.chase() != nullptr;
  const auto shared = std::make_shared<TrackedOrder>(std::move(order));
  for (const std::uint32_t number : numbers) {
    TrackedUnit& unit = crowd_.units.at(number);
    // A chase has no end to wait for.
    if (queue != MoveUnits::Queue::off && unit.order && unit.is_under_way() && !unit.is_chasing()) {
      unit.waypoints.push_back(unit.order);
      shared->is_queued = true;
    } else {
      set_out(unit, *shared);
    }
    unit.order = shared;
    ++unit.totals.orders;
    shared->classes.insert(unit.birth.costs);
    shared->widest_radius = std::max(shared->widest_radius, unit.radius());
  }
}

void CrowdTracker::change(const ChangeUnits& change) {
  ++crowd_.census.changes;
  for (const std::uint32_t number : change.units) {
    TrackedUnit& unit = crowd_.units.at(number);
    if (unit.is_busy) crowd_.posts_left.emplace_back(unit.body(), crowd_.tick);
    const AddUnit earlier = unit.birth;
    change.apply_to(unit.birth);
    if (change.at && *change.at != unit.at) unit.at = unit.came_from = unit.before = *change.at;
    crowd_.census.count_in(unit.birth);
    if (unit.order) {
      unit.order->has_changed_units = true;
      unit.order->classes.insert(unit.birth.costs);
      unit.order->widest_radius = std::max(unit.order->widest_radius, unit.radius());
    }
    for (const Running& one : running_) one.check->on_changed(unit, earlier);
  }
}

void CrowdTracker::remove(const RemoveUnits& removal) {
  ++crowd_.roster_changes;
  for (const std::uint32_t number : removal.units) {
    crowd_.census.removed += interrupt(number).totals;
    crowd_.units.erase(number);
  }
  for (const auto& [number, unit] : crowd_.units) {
    if (!unit.is_chasing() || crowd_.units.contains(unit.order->chase()->target)) continue;
    // No command has named the chaser, so its subject need not say again that it has no room.
    const bool has_no_room = unit.state == UnitReport::State::no_room;
    TrackedUnit& stopped = interrupt(number);
    if (has_no_room) stopped.state = UnitReport::State::no_room;
  }
}

void CrowdTracker::note(const Command& command) {
  crowd_.endless.note(command);
  crowd_.still_since = crowd_.tick;
  match(
      command, [&](const SetUpCrowd& rules) { crowd_.rules = rules; },
      [&](const AddUnit& birth) {
        ++crowd_.roster_changes;
        ++crowd_.census.units;
        crowd_.census.count_in(birth);
        const TrackedUnit& unit =
            crowd_.units.emplace(birth.number, TrackedUnit{birth}).first->second;
        for (const Running& one : running_) one.check->on_added(unit);
      },
      [&](const MoveUnits& order) { give_order({order}, order.units); },
      [&](const ChaseUnit& chase) { give_order({chase}, chase.units); },
      [&](const ChangeUnits& changes) { change(changes); },
      [&](const MeetTransport& meeting) {
        UnitList all = meeting.units;
        all.push_back(meeting.transport);
        give_order({meeting}, all);
      },
      [&](const StopUnits& stop) {
        for (const std::uint32_t number : stop.units)
          interrupt(number).is_busy = stop.task != StopUnits::Task::idle;
        crowd_.census.has_had_busy_units |= stop.task != StopUnits::Task::idle;
      },
      [&](const RemoveUnits& removal) { remove(removal); });
}

void CrowdTracker::begin_statement() {
  for (const Running& one : running_) one.check->begin_statement(crowd_);
  for (const auto& [number, unit] : crowd_.units) {
    if (!unit.order || !unit.is_under_way()) continue;
    auto& checkpoints = unit.order->checkpoints;
    if (checkpoints.empty() || checkpoints.back().edits != crowd_.edits.size())
      checkpoints.push_back({crowd_.edits.size(), crowd_.tick});
    checkpoints.back().walkers.try_emplace(
        number, TrackedOrder::Checkpoint::Walker{unit.at, unit.travelled});
  }
}

void CrowdTracker::play(std::span<const UnitReport> reports, std::uint32_t last_tick) {
  if (!std::exchange(is_in_statement_, true)) begin_statement();
  for (auto next = reports.begin(); ticks_played_ < last_tick;) {
    ++ticks_played_;
    ++crowd_.tick;
    const auto first = next;
    while (next != reports.end() && next->tick <= ticks_played_) ++next;
    if (first != next) play_tick({first, next});
  }
}

std::vector<Failure> CrowdTracker::judge(const Tick& statement, const TickReply& reply,
                                         CheckCounts& counts) {
  play(reply.reports, reply.ticks);
  is_in_statement_ = false;
  ticks_played_ = 0;

  std::multimap<std::uint64_t, Failure> by_tick;
  for (const auto& [invariant, check] : running_) {
    check->on_last_tick(statement, reply);
    if (invariant == nullptr) continue;
    if (MaybeFailure failure = record(*invariant, check->result(), counts))
      by_tick.emplace(check->failed_on(), std::move(*failure));
  }
  for (const Invariant* invariant : invariants_with<CrowdCheckFactory>()) {
    if (const std::string_view lack = lacking_trait(*invariant, crowd_.traits); !lack.empty())
      counts.add(*invariant, lack);
  }
  std::vector<Failure> failures;
  failures.reserve(by_tick.size());
  for (auto& [tick, failure] : by_tick) failures.push_back(std::move(failure));
  return failures;
}

void CrowdTracker::play_tick(std::span<const UnitReport> reports) {
  for (auto& [number, unit] : crowd_.units) {
    unit.before = unit.at;
    unit.was_slipping = unit.state == UnitReport::State::slipping;
    unit.was_moved_out = false;
    if (unit.is_under_way()) unit.idle_since = crowd_.tick;
  }
  for (const UnitReport& report : reports) {
    TrackedUnit& unit = crowd_.units.at(report.unit);
    if (report.place() != unit.at) move(unit, report.place());
  }
  for (const Running& one : running_) one.check->on_all_moved();
  // Who is at rest is known only once all are told.
  std::vector<UnitReport::State> earlier;
  earlier.reserve(reports.size());
  for (const UnitReport& report : reports)
    earlier.push_back(std::exchange(crowd_.units.at(report.unit).state, report.state));
  for (std::size_t i = 0; i < reports.size(); ++i) {
    if (earlier[i] == reports[i].state && earlier[i] != UnitReport::State::slipping) continue;
    TrackedUnit& unit = crowd_.units.at(reports[i].unit);
    unit.state = earlier[i];
    change_state(unit, reports[i]);
    unit.state = reports[i].state;
  }
}

void CrowdTracker::move(TrackedUnit& unit, Vec to) {
  crowd_.still_since = unit.last_moved = crowd_.tick;
  std::vector<Vec> exits;
  if (!crowd_.is_in_the_open(unit, to)) {
    if (crowd_.is_exact())
      exits = crowd_.space_of(unit).exits({.start = unit.at, .from = unit.came_from});
    if (crowd_.is_exact() ? exits.empty() : !crowd_.fits(unit, unit.at)) {
      for (const Running& one : running_) one.check->on_moved_out(unit, to);
      unit.was_moved_out = true;
      unit.came_from = unit.at = to;
      return;
    }
  }
  for (const Running& one : running_) one.check->on_step(unit, {to, exits});
  unit.travelled += distance_in_cells(unit.at, to);
  unit.totals.walked += distance_in_cells(unit.at, to);
  unit.totals.reversals += dot(to - unit.at, unit.at - unit.came_from) < 0 ? 1 : 0;
  unit.came_from = std::exchange(unit.at, to);
}

void CrowdTracker::change_state(TrackedUnit& unit, const UnitReport& report) {
  for (const Running& one : running_) one.check->on_new_state(unit, report.state);
  if (report.state == UnitReport::State::slipping) unit.waiting_since = crowd_.tick;
  crowd_.census.has_had_units_without_room |= report.state == UnitReport::State::no_room;
  // Even a unit with no order may find no room.
  const bool ends_something =
      (unit.order && unit.is_under_way()) || report.state == UnitReport::State::no_room;
  if (UnitReport::is_under_way(report.state) || !ends_something) return;
  crowd_.last_ending = crowd_.tick;
  for (const Running& one : running_) {
    if (report.state == UnitReport::State::arrived) {
      one.check->on_arrival(unit, report.goal_spot());
    } else {
      one.check->on_giving_up(unit, report.state);
    }
  }
  unit.totals.times_given_up += report.state != UnitReport::State::arrived ? 1 : 0;
  end_journey(unit);
}

std::size_t CrowdTracker::stuck() const {
  return static_cast<std::size_t>(
      std::count_if(crowd_.units.begin(), crowd_.units.end(), [&](const auto& entry) {
        return entry.second.is_stuck ||
               (entry.second.is_under_way() && !crowd_.endless.follows_a_patrol(entry.first));
      }));
}

}  // namespace hullwalk::farm
