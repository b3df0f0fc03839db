// Scenes that know no geometry: every statement, place and size is as likely as any other. They are
// the baseline for the other drivers.

#include <algorithm>

#include "drivers/driver.hpp"
#include "drivers/fit.hpp"
#include "drivers/landscape.hpp"

namespace hullwalk::farm {
namespace {

// Three tiles, so that faults at their borders are within its reach.
constexpr Coord kLargestUniformSide = 96 * kCell;
constexpr std::size_t kMostUniformStatements = 24;

Edit uniform_edit(Random& random, const Scene& scene) {
  const auto kind =
      random.pick({Edit::Kind::block, Edit::Kind::clear, Edit::Kind::rect, Edit::Kind::unrect});
  if (kind == Edit::Kind::unrect && !scene.statements.empty()) {
    if (const auto* earlier = as<Edit>(random.pick(scene.statements))) return {kind, earlier->box};
  }
  const Vec low = random.point_in(scene.bounds(), 1);
  const Box box =
      Box::around(low, low + random.point_in({1, 1, scene.size.x / 2, scene.size.y / 2}, 1));
  return {kind, Edit{kind}.is_cells() ? box.covering_cells() : box};
}

/// One more unit, an order to some of them, and a while to follow it.
void add_uniform_unit(Random& random, std::uint32_t number, Scene& scene) {
  scene.statements.emplace_back(AddUnit{.number = number,
                                        .at = random.point_in(scene.bounds(), 1),
                                        .radius = random.between(kCell / 8, kCell),
                                        .speed = random.between(kCell / 8, kCell)});
  MoveUnits order{.goal = random.point_in(scene.bounds(), 1),
                  .shape = static_cast<MoveUnits::Shape>(random.below(4))};
  for (auto unit = static_cast<std::uint32_t>(random.below(number + 1)); unit <= number; ++unit)
    order.units.push_back(unit);
  scene.statements.emplace_back(std::move(order));
  scene.statements.emplace_back(Tick{static_cast<std::uint32_t>(random.between(1, 40))});
}

Scene make_uniform(Random& random, const Traits& traits) {
  const Coord side = std::min(kLargestUniformSide, traits.size);
  Scene scene{random.point_in({kCell, kCell, side, side}, kCell)};
  if (traits.crowd) scene.statements.emplace_back(SetUpCrowd{.is_bumping = random.one_in(2)});
  std::uint32_t units = 0;
  for (std::size_t left = 1 + random.below(kMostUniformStatements); left > 0; --left) {
    if (left > 1 && !random.one_in(5)) {
      scene.statements.emplace_back(uniform_edit(random, scene));
    } else if (traits.crowd) {
      add_uniform_unit(random, units++, scene);
    } else {
      scene.statements.emplace_back(PathQuery{random.point_in(scene.bounds(), 1),
                                              random.point_in(scene.bounds(), 1),
                                              random.between(0, 2 * kCell)});
    }
  }
  if (!traits.crowd) return fitted(landscaped(random, std::move(scene), traits), traits);
  scene.statements.emplace_back(kSettle);
  return fitted(std::move(scene), traits);
}

}  // namespace

Driver uniform_driver() {
  return {.make = [](const DriverInput& input) { return make_uniform(input.random, input.traits); },
          .serves = any_traits,
          .runs_by_default = false};
}

}  // namespace hullwalk::farm
