#include "scene/roster.hpp"

#include <algorithm>

#include "base/overloaded.hpp"

namespace hullwalk::farm {

std::string Roster::admit(const Command& command) {
  const auto missing = [](std::uint32_t unit) {
    return "there is no unit " + std::to_string(unit);
  };
  for (const std::uint32_t unit : units_told(command)) {
    if (!has(unit)) return missing(unit);
  }
  std::string problem;
  match(
      command,
      [&](const SetUpCrowd&) {
        if (has_begun_) problem = "'crowd' must come once, before all units";
      },
      [&](const AddUnit& unit) {
        if (has(unit.number)) problem = "there already is a unit " + std::to_string(unit.number);
        if (unit.number >= units_.size()) units_.resize(unit.number + 1);
        units_[unit.number] = true;
      },
      [&](const MeetTransport& meeting) {
        if (!has(meeting.transport)) problem = missing(meeting.transport);
      },
      [&](const ChaseUnit& chase) {
        if (!has(chase.target)) problem = missing(chase.target);
        if (std::binary_search(chase.units.begin(), chase.units.end(), chase.target))
          problem = "unit " + std::to_string(chase.target) + " cannot chase itself";
      },
      [&](const RemoveUnits& removal) {
        for (const std::uint32_t unit : removal.units) units_[unit] = false;
      },
      [](const MoveUnits&) {}, [](const StopUnits&) {}, [](const ChangeUnits&) {});
  has_begun_ = has_begun_ || problem.empty();
  return problem;
}

}  // namespace hullwalk::farm
