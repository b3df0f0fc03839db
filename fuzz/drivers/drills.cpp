#include "drivers/drills.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include "drivers/drill_ground.hpp"
#include "drivers/driver.hpp"
#include "drivers/fit.hpp"
#include "scene/transform.hpp"

namespace hullwalk::farm {
namespace {

using Shape = MoveUnits::Shape;

Scene errand_drill(Random& random) {
  DrillGround ground(random, 48, 32);
  for (Coord left = random.between(0, 6); left > 0; --left) {
    const Coord x = random.between(10, 34);
    const Coord y = random.between(2, 22);
    ground.edit(Edit::Kind::block, x, y, x + random.between(1, 4), y + random.between(1, 8));
  }
  const UnitList units =
      ground.squad(random.pick<Coord>({1, 1, 1, 4}), at_cells(5, random.between(4, 28)));
  ground.add(MoveUnits{units, at_cells(43, random.between(4, 28)), ground.any_shape()});
  return ground.ending_with();
}

Scene march_drill(Random& random) {
  DrillGround ground(random, 110, 48);
  UnitList units = ground.squad(random.between(8, 20), at_cells(16, 24));
  AddUnit odd = ground.usual;
  const std::size_t oddity = random.below(6);
  if (oddity == 0) odd.radius = random.between(kCell, kCell * 3 / 2);
  if (oddity == 1 || oddity == 2) odd.speed /= random.between(2, 4);
  if (oddity <= 3)
    units.push_back(
        ground.unit(odd, oddity == 3 ? at_cells(random.between(70, 88), 24) : at_cells(16, 30)));
  ground.add(MoveUnits{units, at_cells(92, random.between(20, 28)),
                       oddity == 0 ? Shape::box : ground.any_formation()});
  if (oddity == 2) {
    ground.wait(1, 30);
    ground.add(RemoveUnits{{units.back()}});
  }
  return ground.ending_with();
}

Scene dear_ground_drill(Random& random) {
  constexpr std::uint8_t kSwamp = 3;
  DrillGround ground(random, 48, 48);
  const Coord depth = random.between(6, 12);
  const Coord half = random.between(4, 10);
  Edit swamp{Edit::Kind::terrain,
             Box::around(at_cells(18, 24 - half), at_cells(18 + depth, 24 + half))};
  swamp.terrain = kSwamp;
  ground.add(swamp);
  ground.usual.costs.set(kSwamp, random.pick<std::uint8_t>({8, 40, 200}));
  const UnitList units = ground.squad(random.between(1, 4), at_cells(random.between(6, 14), 24));
  ground.add(MoveUnits{units, at_cells(18 + depth + random.between(4, 10), 24),
                       random.one_in(2) ? Shape::loose : ground.any_shape()});
  return ground.ending_with();
}

Scene passage_drill(Random& random) {
  DrillGround ground(random, 64, 32);
  const Coord end = 28 + random.between(1, 8);
  const Coord width = random.between(2, 4);
  ground.edit(Edit::Kind::block, 28, 0, end, 15);
  ground.edit(Edit::Kind::block, 28, 15 + width, end, 32);
  const auto count = random.pick<Coord>({4, 9, 16, 36});
  UnitList units = ground.squad(count, at_cells(14, 16));
  const Vec goal = at_cells(52, 16);
  const std::size_t event = random.below(6);
  if (event == 0)
    units.push_back(ground.unit({.radius = width * kCell * 3 / 5, .speed = ground.usual.speed},
                                at_cells(6, 16)));
  if (event == 1) ground.add(MoveUnits{ground.squad(count, goal), at_cells(12, 16), Shape::loose});
  event == 2 ? ground.order_each(units, goal)
             : ground.add(MoveUnits{units, goal, ground.any_shape()});
  if (event != 3 && event != 4) return ground.ending_with();
  ground.wait(12 * kCell / ground.usual.speed, 20 * kCell / ground.usual.speed);
  event == 3 ? ground.edit(Edit::Kind::block, 28, 15, 29, 15 + width)
             : ground.add(StopUnits{units});
  return ground.ending_with(event == 3 ? kSettle : Tick{200});
}

Scene opening_drill(Random& random) {
  DrillGround ground(random, 32, 72);
  ground.edit(Edit::Kind::block, 16, 0, 17, 66);
  const UnitList units =
      ground.squad(random.pick<Coord>({1, 1, 3}), at_cells(random.between(6, 12), 6));
  ground.add(MoveUnits{units, at_cells(random.between(20, 28), 6), ground.any_shape()});
  ground.wait(1, 40);
  const Coord gate = random.between(2, 12);
  ground.edit(Edit::Kind::clear, 16, gate, 17, gate + random.between(2, 4));
  return ground.ending_with();
}

Scene crossing_drill(Random& random) {
  DrillGround ground(random, 48, 48);
  const auto count = random.pick<Coord>({1, 4, 9, 25});
  const Shape shape = random.pick({Shape::loose, Shape::box});
  const bool is_head_on = random.one_in(2);
  const UnitList first = ground.squad(count, at_cells(8, 24));
  const UnitList second = ground.squad(count, is_head_on ? at_cells(40, 24) : at_cells(24, 8));
  ground.add(MoveUnits{first, at_cells(40, 24), shape});
  ground.add(MoveUnits{second, is_head_on ? at_cells(8, 24) : at_cells(24, 40), shape});
  return ground.ending_with();
}

Scene rally_drill(Random& random) {
  DrillGround ground(random, 36, 36);
  const Vec goal = at_cells(18, 18);
  const Coord count = random.between(2, 14);
  const bool is_one_by_one = random.one_in(2);
  UnitList ring;
  for (Coord i = 0; i < count && is_one_by_one; ++i) {
    if (i > 0) ground.add(kSettle);
    ground.order_each({ground.unit(ground.usual, at_cells(8, 18))}, goal);
  }
  for (Coord i = 0; i < count && !is_one_by_one; ++i) {
    const double angle = 2 * std::numbers::pi * static_cast<double>(i) / static_cast<double>(count);
    ring.push_back(
        ground.unit(ground.usual, goal + Vec{std::llround(10 * kCell * std::cos(angle)),
                                             std::llround(10 * kCell * std::sin(angle))}));
  }
  ground.order_each(ring, goal);
  return ground.ending_with();
}

Scene clicking_drill(Random& random) {
  DrillGround ground(random, 64, 32);
  const MoveUnits order{ground.squad(random.between(1, 16), at_cells(8, 16)),
                        at_cells(random.between(24, 52), random.between(12, 20)),
                        ground.any_shape()};
  ground.add(order);
  const Tick pause =
      random.one_in(2) ? kSettle : Tick{static_cast<std::uint32_t>(random.between(2, 12))};
  for (Coord clicks = pause.settles() ? 1 : random.between(4, 20); clicks > 0; --clicks) {
    ground.add(pause);
    ground.add(order);
  }
  return ground.ending_with(random.one_in(2) ? kSettle : pause);
}

Scene overtaking_drill(Random& random) {
  DrillGround ground(random, 48, 16);
  AddUnit slow = ground.usual;
  slow.speed /= random.between(2, 6);
  const Coord lane = random.between(4, 12);
  const Vec offset{0, random.pick<Coord>({0, 0, kCell / 8, kCell / 2})};
  ground.order_each({ground.unit(slow, at_cells(7, lane))}, at_cells(46, lane));
  ground.order_each({ground.unit(ground.usual, at_cells(3, lane) + offset)},
                    at_cells(40, lane) + offset);
  return ground.ending_with();
}

Scene spawning_drill(Random& random) {
  DrillGround ground(random, 24, 24);
  for (Coord left = random.between(2, 12); left > 0; --left)
    ground.unit(ground.usual, at_cells(12, 12));
  return ground.ending_with(Tick{200});
}

Scene building_drill(Random& random) {
  DrillGround ground(random, 24, 24);
  ground.edit(Edit::Kind::block, 0, 10, 24, 11);
  ground.squad(random.between(1, 4), at_cells(12, 12) + Vec{random.between(0, kCell), 0});
  ground.wait(1, 1);
  ground.edit(Edit::Kind::block, random.between(7, 11), 11, random.between(14, 17),
              random.between(14, 18));
  return ground.ending_with(Tick{2});
}

bool has_a_crowd_with_promises(const Traits& traits) {
  return std::any_of(kCrowdPromises.begin(), kCrowdPromises.end(),
                     [&](TraitFlag promise) { return traits.*promise; });
}

}  // namespace

Scene Drill::make(Random& random, const Traits& traits) const {
  Scene scene = set_up(random);
  if (random.one_in(2)) scene = mirrored(scene);
  return fitted(random.one_in(2) ? transposed(scene) : scene, traits);
}

std::span<const Drill> drills() {
  static constexpr std::array<Drill, 11> kTable{{{"errand", errand_drill},
                                                 {"march", march_drill},
                                                 {"dear-ground", dear_ground_drill},
                                                 {"passage", passage_drill},
                                                 {"opening", opening_drill},
                                                 {"crossing", crossing_drill},
                                                 {"rally", rally_drill},
                                                 {"clicking", clicking_drill},
                                                 {"overtaking", overtaking_drill},
                                                 {"spawning", spawning_drill},
                                                 {"building", building_drill}}};
  return kTable;
}

Driver drills_driver() {
  const auto make = [](const DriverInput& input) {
    return drills()[input.random.below(drills().size())].make(input.random, input.traits);
  };
  return {.make = make, .serves = has_a_crowd_with_promises, .weight = 6};
}

}  // namespace hullwalk::farm
