#include "triage/restart.hpp"

#include <fmt/format.h>
#include <map>
#include "base/errors.hpp"
#include "scene/terrain.hpp"
#include "scene/transform.hpp"
#include "subjects/crowd_inspector.hpp"

namespace hullwalk::farm {

namespace {

/// By unit, the statements that say what it is to do: its latest command, and those queued after.
using StandingCommands = std::map<std::uint32_t, std::vector<std::size_t>>;

void note_command(StandingCommands& standing, const Command& command, std::size_t index) {
  // The unit is added as these have left it.
  if (std::holds_alternative<ChangeUnits>(command)) return;
  const auto* order = std::get_if<MoveUnits>(&command);
  for (const std::uint32_t unit : units_told(command)) {
    if (order == nullptr || order->queue == MoveUnits::Queue::off) standing[unit].clear();
    standing[unit].push_back(index);
  }
}

bool holds_at_rest(const Statement& statement) {
  return as<StopUnits>(statement) != nullptr || as<ChaseUnit>(statement) != nullptr;
}

}  // namespace

Scene restarted_at(const Scene& scene, std::size_t statement) {
  const std::unique_ptr<CrowdInspector> crowd =
      CrowdInspector::create(scene.size, [] { return true; });
  Scene result = Terrain::before(scene, statement).to_scene();
  StandingCommands standing;
  for (std::size_t i = 0; i < statement; ++i) {
    crowd->play(scene.statements[i]);
    const auto* command = as<Command>(scene.statements[i]);
    if (command == nullptr) continue;
    if (std::holds_alternative<SetUpCrowd>(*command)) result.statements.emplace_back(*command);
    note_command(standing, *command, i);
  }
  std::map<std::size_t, UnitList> told;
  for (const std::uint32_t number : crowd->units()) {
    CrowdInspector::Unit unit = crowd->unit(number).value();
    unit.birth.at = unit.at;
    result.statements.emplace_back(unit.birth);
    const std::vector<std::size_t>& commands = standing[number];
    if (commands.empty() ||
        !(UnitReport::is_under_way(unit.state) || holds_at_rest(scene.statements[commands.back()])))
      continue;
    for (const std::size_t index : commands) told[index].push_back(number);
  }
  for (auto& [index, units] : told) {
    Command command = *as<Command>(scene.statements[index]);
    *unit_list_of(command) = std::move(units);
    result.statements.emplace_back(std::move(command));
  }
  result.statements.insert(result.statements.end(),
                           scene.statements.begin() + static_cast<std::ptrdiff_t>(statement),
                           scene.statements.end());
  repair(result);
  return result;
}

std::pair<Scene, std::size_t> split_after_tick(const Scene& scene, std::uint64_t tick) {
  std::uint64_t played = 0;
  const std::unique_ptr<CrowdInspector> crowd =
      CrowdInspector::create(scene.size, [&] { return ++played < tick; });
  for (std::size_t i = 0; i < scene.statements.size(); ++i) {
    const auto* ticks = as<Tick>(scene.statements[i]);
    if (ticks != nullptr && tick == 0) return {scene, i};
    const std::uint64_t before = played;
    crowd->play(scene.statements[i]);
    if (ticks == nullptr || played < tick) continue;
    Scene split = scene;
    const auto first = static_cast<std::uint32_t>(played - before);
    if (ticks->count != first) {
      if (ticks->count) split.statements[i] = Tick{*ticks->count - first};
      split.statements.insert(split.statements.begin() + static_cast<std::ptrdiff_t>(i),
                              Tick{first});
    }
    return {std::move(split), i + 1};
  }
  throw InputError(fmt::format("the replay ends on tick {}", played));
}

}  // namespace hullwalk::farm
