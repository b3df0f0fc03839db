#include "adapter/adapter_crowd.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <utility>

#pragma weak hullwalk_adapter_add_unit
#pragma weak hullwalk_adapter_remove_unit
#pragma weak hullwalk_adapter_order
#pragma weak hullwalk_adapter_stop_unit
#pragma weak hullwalk_adapter_tick
#pragma weak hullwalk_adapter_unit_state

namespace hullwalk::farm {

bool adapter_has_a_crowd() {
  return &hullwalk_adapter_add_unit != nullptr && &hullwalk_adapter_remove_unit != nullptr &&
         &hullwalk_adapter_order != nullptr && &hullwalk_adapter_stop_unit != nullptr &&
         &hullwalk_adapter_tick != nullptr && &hullwalk_adapter_unit_state != nullptr;
}

void AdapterCrowd::obey(const Command& command) {
  std::vector<int> told;
  for (const std::uint32_t number : units_told(command)) {
    told.push_back(static_cast<int>(number));
    // It is reported afresh, even if it ends as it was.
    members_.at(number).last_report.reset();
  }
  match(
      command,
      [&](const AddUnit& unit) {
        const double x = in_cells(unit.at.x);
        const double y = in_cells(unit.at.y);
        const QueryWithCosts birth{{x, y, x, y, in_cells(unit.radius), x, y}, unit.costs};
        hullwalk_adapter_add_unit(world_, static_cast<int>(unit.number), &birth,
                                  in_cells(unit.speed));
        members_.emplace(unit.number, Member{unit.speed});
      },
      [&](const MoveUnits& order) {
        hullwalk_adapter_order(world_, told.data(), static_cast<int>(told.size()),
                               in_cells(order.goal.x), in_cells(order.goal.y),
                               static_cast<HullwalkAdapterFormation>(order.shape));
      },
      [&](const StopUnits& stop) {
        for (const int number : told)
          hullwalk_adapter_stop_unit(world_, number, stop.task != StopUnits::Task::idle);
      },
      [&](const RemoveUnits& removal) {
        for (const int number : told) hullwalk_adapter_remove_unit(world_, number);
        for (const std::uint32_t number : removal.units) members_.erase(number);
      },
      [](const SetUpCrowd&) {}, [](const MeetTransport&) {}, [](const ChaseUnit&) {},
      [](const ChangeUnits&) {});
}

std::optional<UnitReport> AdapterCrowd::report_of(std::uint32_t number) const {
  using enum UnitReport::State;
  constexpr std::array kStates{moving, waiting, arrived, unreachable, hemmed_in, no_room};
  double x = 0;
  double y = 0;
  const auto state = static_cast<std::size_t>(
      hullwalk_adapter_unit_state(world_, static_cast<int>(number), &x, &y));
  const auto is_legal = [](double cells) {
    return cells >= in_cells(kLowestCoord) && cells <= in_cells(kHighestCoord);
  };
  if (state >= kStates.size() || !is_legal(x) || !is_legal(y)) return std::nullopt;
  UnitReport report{0,
                    number,
                    kStates[state],
                    {static_cast<std::int32_t>(std::lround(x * kCell)),
                     static_cast<std::int32_t>(std::lround(y * kCell))}};
  if (report.state == arrived) report.spot = report.at;
  return report;
}

Answer AdapterCrowd::play(const Tick& tick, const ReportSink& sink) {
  constexpr std::uint32_t kTicksPerChunk = 16;
  Coord slowest = kGreatestSpeed;
  for (const auto& [number, member] : members_) slowest = std::min(slowest, member.speed);
  const std::uint32_t most = tick.count.value_or(ticks_to_settle(size_, slowest));
  TickReply reply;
  for (bool goes_on = true; goes_on && reply.ticks < most;) {
    hullwalk_adapter_tick(world_);
    ++reply.ticks;
    goes_on = !tick.settles();
    for (auto& [number, member] : members_) {
      std::optional<UnitReport> report = report_of(number);
      if (!report) return {ErrorReply{fmt::format("unit {} has no legal place or state", number)}};
      goes_on = goes_on || UnitReport::is_under_way(report->state);
      if (std::exchange(member.last_report, report) == report) continue;
      report->tick = reply.ticks;
      reply.reports.push_back(*report);
    }
    if (sink && reply.ticks % kTicksPerChunk == 0) sink(std::exchange(reply.reports, {}));
  }
  return {std::move(reply)};
}

}  // namespace hullwalk::farm
