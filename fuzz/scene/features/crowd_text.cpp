// Writes the statements of a crowd.

#include "scene/features/crowd.hpp"
#include "scene/features/crowd_words.hpp"

namespace hullwalk::farm {
namespace {

std::string units_text(const UnitList& units) {
  std::string text;
  for (std::size_t i = 0; i < units.size(); ++i) {
    const std::size_t first = i;
    while (i + 1 < units.size() && units[i + 1] == units[i] + 1) ++i;
    text += (first == 0 ? " " : ",") + std::to_string(units[first]) +
            (i > first ? "-" + std::to_string(units[i]) : "");
  }
  return text;
}

struct CommandWriter {
  Spelling spelling;

  std::string place(Vec at) const {
    return ' ' + spelling.number(at.x) + ' ' + spelling.number(at.y);
  }

  std::string operator()(const SetUpCrowd& crowd) const {
    std::string text = crowd.is_bumping ? "crowd bumping" : "crowd steering";
    if (crowd.slip_after != SetUpCrowd().slip_after)
      text += " slip=" + std::to_string(crowd.slip_after);
    return text;
  }
  std::string operator()(const AddUnit& unit) const {
    const AddUnit usual;
    std::string text = "unit " + std::to_string(unit.number) + place(unit.at);
    if (unit.radius != usual.radius) text += " radius=" + spelling.number(unit.radius);
    if (unit.speed != usual.speed) text += " speed=" + spelling.number(unit.speed);
    if (!unit.costs.changes().empty()) text += " costs=" + spelling.costs(unit.costs);
    if (unit.team != usual.team) text += " team=" + std::to_string(unit.team);
    if (unit.mass != usual.mass) text += " mass=" + std::to_string(unit.mass);
    if (unit.acceleration != 0) text += " accel=" + spelling.number(unit.acceleration);
    if (unit.turn_rate != 0) text += " turn=" + spelling.number(unit.turn_rate);
    return text;
  }
  std::string operator()(const MoveUnits& order) const {
    std::string text = "order" + units_text(order.units) + place(order.goal);
    if (order.shape != MoveUnits().shape)
      (text += " formation=") += kFormationWords[static_cast<std::size_t>(order.shape)];
    if (order.to) text += " to=" + spelling.point(*order.to);
    if (order.range != 0) text += " range=" + spelling.number(order.range);
    if (order.facing) text += " facing=" + spelling.point(*order.facing);
    if (order.queue != MoveUnits::Queue::off)
      (text += " queue=") += kQueueWords[static_cast<std::size_t>(order.queue)];
    return text;
  }
  std::string operator()(const ChaseUnit& chase) const {
    std::string text = "chase" + units_text(chase.units) + ' ' + std::to_string(chase.target);
    if (chase.range != 0) text += " range=" + spelling.number(chase.range);
    return text;
  }
  std::string operator()(const ChangeUnits& change) const {
    std::string text = "set" + units_text(change.units);
    if (change.speed) text += " speed=" + spelling.number(*change.speed);
    if (change.radius) text += " radius=" + spelling.number(*change.radius);
    if (change.costs) {
      // The usual costs have no changes to list, so one of them stands for all.
      const std::string costs = spelling.costs(*change.costs);
      text += " costs=" + (costs.empty() ? spelling.terrain(kLandKind) + ":1" : costs);
    }
    if (change.team) text += " team=" + std::to_string(*change.team);
    if (change.at) text += " at=" + spelling.point(*change.at);
    return text;
  }
  std::string operator()(const MeetTransport& meeting) const {
    return "meet" + units_text(meeting.units) + ' ' + std::to_string(meeting.transport);
  }
  std::string operator()(const StopUnits& stop) const {
    return std::string(kStopWords[static_cast<std::size_t>(stop.task)]) + units_text(stop.units);
  }
  std::string operator()(const RemoveUnits& removal) const {
    return "remove" + units_text(removal.units);
  }
};

}  // namespace

std::string command_text(const Command& command, Spelling spelling) {
  return std::visit(CommandWriter{spelling}, command);
}

std::string tick_text(const Tick& tick) {
  return tick.count ? "tick " + std::to_string(*tick.count) : "settle";
}

}  // namespace hullwalk::farm
