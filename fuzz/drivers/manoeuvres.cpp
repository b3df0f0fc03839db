// Drills for teams, orders with options, chases and changes in place.

#include <array>

#include "drivers/drill_ground.hpp"
#include "drivers/drills.hpp"
#include "drivers/driver.hpp"
#include "drivers/game_orders.hpp"

namespace hullwalk::farm {
namespace {

/// The squad's orders to random points, one after the other.
void queue_errands(Random& random, DrillGround& ground, const UnitList& units, const Box& area,
                   MoveUnits::Queue queue) {
  const MoveUnits::Shape shape = ground.any_shape();
  for (Coord left = random.between(2, 4); left > 0; --left) {
    ground.add(MoveUnits{.units = units,
                         .goal = random.point_in(area, kCell / 2),
                         .shape = shape,
                         .range = random.pick<Coord>({0, 0, 0, 2 * kCell}),
                         .queue = queue});
  }
}

Scene blockade_drill(Random& random) {
  DrillGround ground(random, 32, 20);
  const Coord width = random.between(1, 3);
  ground.edit(Edit::Kind::block, 16, 0, 17, 9);
  ground.edit(Edit::Kind::block, 16, 9 + width, 17, random.pick<Coord>({17, 20}));
  UnitList guards;
  for (Coord i = 0; i < width; ++i)
    guards.push_back(ground.unit(ground.usual, centre_of_cell(at_cells(16, 9 + i))));
  if (random.one_in(4)) ground.add(StopUnits{guards, StopUnits::Task::hold});
  ground.usual.team = 1;
  ground.add(MoveUnits{ground.squad(random.between(1, 9), at_cells(8, 10)), at_cells(25, 10),
                       ground.any_shape()});
  if (random.one_in(3)) {
    ground.wait(60, 300);
    ground.add(ChangeUnits{.units = guards, .team = 1});
  }
  return ground.ending_with();
}

Scene clash_drill(Random& random) {
  DrillGround ground(random, 40, 28);
  if (random.one_in(4)) ground.usual.turn_rate = kCell / 4;
  const auto count = random.pick<Coord>({1, 4, 9, 16});
  ground.add(MoveUnits{ground.squad(count, at_cells(7, 14)), at_cells(33, 14), ground.any_shape()});
  ground.usual.team = 1;
  const UnitList enemies = ground.squad(count, at_cells(24, 14));
  if (!random.one_in(3)) ground.add(MoveUnits{enemies, at_cells(7, 14), ground.any_shape()});
  return ground.ending_with();
}

Scene harvest_drill(Random& random) {
  DrillGround ground(random, 36, 28);
  const Vec corner = at_cells(22 + random.between(1, 4), 12 + random.between(1, 6));
  ground.edit(Edit::Kind::block, 22, 12, corner.x / kCell, corner.y / kCell);
  const UnitList workers = ground.squad(random.between(1, 20), at_cells(8, 14));
  MoveUnits order{
      .units = workers,
      .goal = at_cells(22, 12),
      .to = corner,
      .range = ground.usual.radius + random.pick<Coord>({kCell / 8, kCell / 2, 4 * kCell})};
  const bool is_one_by_one = random.one_in(2);
  for (const std::uint32_t worker : is_one_by_one ? workers : UnitList()) {
    order.units = {worker};
    ground.add(order);
  }
  if (!is_one_by_one) ground.add(order);
  return ground.ending_with();
}

Scene waypoint_drill(Random& random) {
  DrillGround ground(random, 40, 40);
  const UnitList units = ground.squad(random.pick<Coord>({1, 1, 2, 6}), at_cells(20, 20));
  const bool is_patrol = random.one_in(3);
  queue_errands(random, ground, units, Box::around(at_cells(4, 4), at_cells(36, 36)),
                is_patrol ? MoveUnits::Queue::patrol : MoveUnits::Queue::on);
  return ground.ending_with(is_patrol ? Tick{4000} : kSettle);
}

Scene parade_drill(Random& random) {
  DrillGround ground(random, 64, 48);
  ground.add(MoveUnits{.units = ground.squad(random.between(8, 16), at_cells(10, 24)),
                       .goal = at_cells(44, 24),
                       .shape = ground.any_formation(),
                       .facing = any_facing(random)});
  return ground.ending_with();
}

Scene hunt_drill(Random& random) {
  DrillGround ground(random, 48, 48);
  AddUnit quarry = ground.usual;
  quarry.speed /= random.between(2, 3);
  quarry.team = random.one_in(3) ? 0 : 1;
  const Box field = Box::around(at_cells(6, 6), at_cells(42, 42));
  const std::uint32_t target = ground.unit(quarry, random.point_in(field, kCell));
  const UnitList hunters = ground.squad(random.pick<Coord>({1, 1, 1, 5}), at_cells(4, 24));
  queue_errands(random, ground, {target}, field,
                random.one_in(4) ? MoveUnits::Queue::patrol : MoveUnits::Queue::on);
  ground.add(ChaseUnit{hunters, target, any_range(random)});
  ground.wait(100, 900);
  if (random.one_in(6)) ground.add(RemoveUnits{{target}});
  return ground.ending_with();
}

Scene siege_drill(Random& random) {
  DrillGround ground(random, 36, 28);
  const std::uint32_t target = ground.unit(
      {.radius = random.between(kCell / 4, kCell * 3 / 2), .team = 1}, at_cells(24, 14));
  ground.add(
      ChaseUnit{ground.squad(random.between(1, 30), at_cells(8, 14)), target, any_range(random)});
  return ground.ending_with();
}

Scene upgrade_drill(Random& random) {
  DrillGround ground(random, 64, 24);
  if (random.one_in(2)) {
    ground.edit(Edit::Kind::block, 30, 0, 31, 11);
    ground.edit(Edit::Kind::block, 30, 12, 31, 20);
  }
  const UnitList units = ground.squad(random.pick<Coord>({1, 1, 4}), at_cells(6, 12));
  ground.add(MoveUnits{units, at_cells(56, 12), ground.any_shape()});
  for (Coord left = random.between(1, 3); left > 0; --left) {
    ground.wait(1, 80);
    ground.add(any_change(random, {random.pick(units)},
                          random.point_in(Box::around(Vec{}, at_cells(64, 24)), kCell / 2)));
  }
  return ground.ending_with();
}

}  // namespace

Driver manoeuvres_driver() {
  const auto make = [](const DriverInput& input) {
    static constexpr std::array<Drill, 8> kTable{{{"blockade", blockade_drill},
                                                  {"clash", clash_drill},
                                                  {"harvest", harvest_drill},
                                                  {"waypoints", waypoint_drill},
                                                  {"parade", parade_drill},
                                                  {"hunt", hunt_drill},
                                                  {"siege", siege_drill},
                                                  {"upgrade", upgrade_drill}}};
    return kTable[input.random.below(kTable.size())].make(input.random, input.traits);
  };
  return {.make = make, .serves = takes_game_orders, .weight = 4};
}

}  // namespace hullwalk::farm
