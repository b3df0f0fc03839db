#include "drivers/game_orders.hpp"

#include <algorithm>
#include <utility>

namespace hullwalk::farm {
namespace {

void vary_unit(Random& random, AddUnit& unit) {
  switch (random.below(8)) {
    case 0: unit.mass = random.pick<std::uint16_t>({1, 2, 10}); break;
    case 1: unit.acceleration = std::max(unit.speed / random.between(2, 16), kLeastSpeed); break;
    case 2: unit.turn_rate = kCell / random.between(1, 8); break;
    default: unit.team = static_cast<std::uint16_t>(random.below(3));
  }
}

void vary_order(Random& random, MoveUnits& order) {
  switch (random.below(8)) {
    case 0:
      order.to = order.goal + Vec{random.between(-3, 3) * kCell, random.between(-3, 3) * kCell};
      [[fallthrough]];
    case 1:
    case 2: order.range = any_range(random); break;
    case 3: order.facing = any_facing(random); break;
    case 4: order.queue = MoveUnits::Queue::patrol; break;
    default: order.queue = MoveUnits::Queue::on;
  }
}

}  // namespace

bool takes_game_orders(const Traits& traits) {
  return traits.crowd && std::any_of(kCrowdFeatures.begin(), kCrowdFeatures.end(),
                                     [&](TraitFlag feature) { return traits.*feature; });
}

Coord any_range(Random& random) {
  return random.pick<Coord>({0, kCell / 8, kCell / 2, kCell / 2, kCell, 5 * kCell});
}

Vec any_facing(Random& random) {
  return random.pick<Vec>(
      {{kCell, 0}, {-kCell, 0}, {0, kCell}, {kCell, -kCell}, {-3 * kCell, kCell}});
}

ChangeUnits any_change(Random& random, UnitList units, Vec place) {
  ChangeUnits change{std::move(units)};
  switch (random.below(5)) {
    case 0: change.speed = random.pick<Coord>({kCell / 16, kCell / 4, kCell / 2}); break;
    case 1: change.radius = random.pick<Coord>({kCell / 8, kCell / 2, kCell * 3 / 4}); break;
    case 2:
      change.costs.emplace(Costs::on_foot()).set(kWaterKind, random.pick<std::uint8_t>({0, 1, 3}));
      break;
    case 3: change.team = static_cast<std::uint16_t>(random.below(3)); break;
    default: change.at = place;
  }
  return change;
}

void add_game_order(Random& random, Scene& scene) {
  std::vector<std::size_t> commands;
  for (std::size_t i = 0; i < scene.statements.size(); ++i) {
    if (is_for_a_crowd(scene.statements[i]) && i + 1 < scene.statements.size())
      commands.push_back(i);
  }
  if (commands.empty()) return;
  const std::size_t index = random.pick(commands);
  Statement& statement = scene.statements[index];
  if (auto* unit = as<AddUnit>(statement)) return vary_unit(random, *unit);
  if (auto* order = as<MoveUnits>(statement); order != nullptr && !random.one_in(4))
    return vary_order(random, *order);

  std::vector<AddUnit> earlier;
  for (std::size_t i = 0; i < index; ++i) {
    if (const auto* unit = as<AddUnit>(scene.statements[i])) earlier.push_back(*unit);
  }
  if (earlier.empty()) return;
  const UnitList one{random.pick(earlier).number};
  const AddUnit& other = random.pick(earlier);
  Command next = any_change(random, one, other.at);
  if (random.one_in(2)) next = ChaseUnit{one, other.number, any_range(random)};
  if (random.one_in(10)) next = StopUnits{one, StopUnits::Task::hold};
  scene.statements.insert(scene.statements.begin() + static_cast<std::ptrdiff_t>(index) + 1,
                          std::move(next));
}

}  // namespace hullwalk::farm
