#include "drivers/skirmish.hpp"

#include <algorithm>
#include <numeric>

#include "drivers/driver.hpp"
#include "drivers/fit.hpp"
#include "drivers/game_orders.hpp"
#include "drivers/gates.hpp"
#include "drivers/puzzles.hpp"
#include "scene/transform.hpp"

namespace hullwalk::farm {
namespace {

AddUnit any_unit(Random& random, std::uint32_t number, Vec at, Coord radius) {
  AddUnit unit{number, at};
  if (radius != 0) unit.radius = std::min(radius, kLargestUnitRadius);
  if (random.one_in(6))
    unit.radius = random.pick<Coord>({kCell / 8, kCell / 4, kCell / 2, kCell * 3 / 4});
  unit.speed = random.pick<Coord>(
      {kCell / 8, kCell / 8, kCell / 4, kCell / 4, kCell * 3 / 10, kCell / 2, 3 * kCell});
  return unit;
}

/// For some of the first `count` units.
Command any_command(Random& random, std::uint32_t count, Vec goal) {
  enum class Kind : std::uint8_t { order, work, fight, stop, meet, remove };
  using enum Kind;
  const Kind kind = random.one_in(6) ? random.pick({work, fight, stop, stop, meet, remove}) : order;
  const auto first = static_cast<std::uint32_t>(random.one_in(3) ? 0 : random.below(count));
  UnitList units(kind == order ? 1 + random.below(count - first) : 1);
  std::iota(units.begin(), units.end(), first);
  switch (kind) {
    case work: return StopUnits{units, StopUnits::Task::work};
    case fight: return StopUnits{units, StopUnits::Task::fight};
    case stop: return StopUnits{units};
    case meet: return MeetTransport{units, count - 1};
    case remove: return RemoveUnits{units};
    case order: break;
  }
  return MoveUnits{units, goal, static_cast<MoveUnits::Shape>(random.below(4))};
}

}  // namespace

Scene make_skirmish(Random& random) {
  Traits traits = Traits::any_scene();
  traits.size = 72 * kCell;
  traits.terrain = traits.ferries = true;
  const Scene ground = random.one_in(2) ? make_puzzle(random, traits) : make_gates(random, traits);

  // Each of its paths becomes a few units at its start, or an order to its goal.
  Scene scene{ground.size, {SetUpCrowd{.is_bumping = random.one_in(2)}}};
  const auto most_units = random.pick<std::uint32_t>({1, 2, 6, 6, 20});
  std::uint32_t count = 0;
  for (const Statement& statement : ground.statements) {
    const auto* query = as<PathQuery>(statement);
    if (query == nullptr) {
      scene.statements.push_back(statement);
      continue;
    }
    for (std::size_t i = 0, more = 1 + random.below(6); i < more && count < most_units; ++i) {
      const Vec at = i == 0
                         ? query->start
                         : random.point_in(Box::around(query->start, query->start).grown(2 * kCell),
                                           kCell / 4);
      AddUnit unit = any_unit(random, count++, at, query->radius);
      unit.costs = query->costs;
      if (query->ferry && random.one_in(2)) {
        unit.costs.set(kLandKind, 0);
        unit.costs.set(kWaterKind, 1);
      }
      scene.statements.emplace_back(std::move(unit));
    }
    scene.statements.emplace_back(any_command(random, count, query->goal));
    if (!random.one_in(3))
      scene.statements.emplace_back(Tick{static_cast<std::uint32_t>(random.between(1, 40))});
  }
  scene.statements.emplace_back(kSettle);
  repair(scene);
  return scene;
}

void change_crowd(Random& random, Scene& scene, const Box& area) {
  std::uint32_t count = 0;
  for (const AddUnit* unit : every<AddUnit>(scene)) count = std::max(count, unit->number + 1);
  std::vector<Vec*> places;
  for (Command* command : every<Command>(scene)) {
    if (Vec* place = place_of(*command)) places.push_back(place);
  }
  const Vec point = random.point_in(area, random.pick<Coord>({kCell / 2, kCell / 4, 1}));
  const auto anywhere = scene.statements.begin() +
                        static_cast<std::ptrdiff_t>(random.below(scene.statements.size() + 1));
  switch (count == 0 ? 0 : random.below(6)) {
    case 0:
      scene.statements.insert(anywhere, any_unit(random, std::min(count, kHighestUnit), point, 0));
      break;
    case 1:
    case 2:
      scene.statements.insert(anywhere,
                              any_command(random, std::min<std::uint32_t>(count, 64), point));
      break;
    case 3:
      scene.statements.insert(anywhere, Tick{static_cast<std::uint32_t>(random.between(1, 30))});
      break;
    case 4: *random.pick(places) = random.one_in(2) ? point : *random.pick(places); break;
    default:
      scene.statements.insert(
          scene.statements.begin(),
          SetUpCrowd{.is_bumping = random.one_in(2),
                     .slip_after = random.pick<std::uint32_t>({200, 200, 20, 0})});
  }
}

Driver skirmishes_driver() {
  return {.make =
              [](const DriverInput& input) {
                Scene scene = make_skirmish(input.random);
                const bool has_more = takes_game_orders(input.traits) && input.random.one_in(2);
                for (Coord left = has_more ? input.random.between(1, 12) : 0; left > 0; --left)
                  add_game_order(input.random, scene);
                return fitted(std::move(scene), input.traits);
              },
          .serves = has_a_crowd,
          .weight = 2};
}

}  // namespace hullwalk::farm
