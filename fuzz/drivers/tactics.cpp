#include "drivers/tactics.hpp"

#include <algorithm>

namespace hullwalk::farm {
namespace {

constexpr double kSight = 16;
constexpr double kMelee = 3;

class Reaction {
 public:
  Reaction(Random& random, const CrowdInspector& crowd, Army& army,
           std::span<const std::uint32_t> enemies)
      : random_(random), crowd_(crowd), army_(army), enemies_(enemies) {}

  std::vector<Statement> decide(std::uint32_t next_number) {
    const Vec scout = place_of_unit(random_.pick(army_.soldiers));
    const UnitList in_sight = near(enemies_, scout, kSight);
    const UnitList squad = near(army_.soldiers, scout, kSight);
    if (!near(enemies_, scout, kMelee).empty() && random_.one_in(3) &&
        next_number <= kHighestUnit) {
      lose_one(near(army_.soldiers, scout, kMelee), next_number);
    } else if (in_sight.size() > 2 * squad.size()) {
      send(squad, army_.base, std::nullopt);
    } else if (!in_sight.empty() && random_.one_in(12)) {
      wall_in(place_of_unit(random_.pick(in_sight)));
    } else if (!in_sight.empty() && army_.can_chase && random_.one_in(4)) {
      statements_.emplace_back(
          ChaseUnit{squad, random_.pick(in_sight), random_.pick<Coord>({kCell / 4, 4 * kCell})});
    } else if (!in_sight.empty() && !army_.quarry) {
      const std::uint32_t quarry = random_.pick(in_sight);
      send(squad, place_of_unit(quarry), quarry);
    } else if (army_.order) {
      follow_up(*army_.order);
    }
    return std::move(statements_);
  }

 private:
  Vec place_of_unit(std::uint32_t number) const { return crowd_.unit(number).value().at; }

  UnitList near(std::span<const std::uint32_t> units, Vec place, double cells) const {
    UnitList found;
    std::copy_if(units.begin(), units.end(), std::back_inserter(found), [&](std::uint32_t one) {
      return distance_in_cells(place_of_unit(one), place) <= cells;
    });
    return found;
  }

  void send(UnitList units, Vec goal, std::optional<std::uint32_t> quarry) {
    army_.order = {std::move(units), goal, static_cast<MoveUnits::Shape>(random_.below(4))};
    army_.quarry = quarry;
    statements_.emplace_back(*army_.order);
  }

  /// It keeps after its quarry, and clicks again when its units seem not to listen.
  void follow_up(MoveUnits& order) {
    if (army_.quarry && (!crowd_.unit(*army_.quarry) || random_.one_in(10))) army_.quarry.reset();
    const bool has_escaped =
        army_.quarry && distance_in_cells(place_of_unit(*army_.quarry), order.goal) > kMelee;
    if (has_escaped) order.goal = place_of_unit(*army_.quarry);
    const bool is_held_up =
        std::any_of(order.units.begin(), order.units.end(), [&](std::uint32_t one) {
          const UnitReport::State state = crowd_.unit(one).value().state;
          return state == UnitReport::State::waiting || state == UnitReport::State::hemmed_in;
        });
    if (has_escaped || (is_held_up && random_.one_in(2))) statements_.emplace_back(order);
  }

  void lose_one(const UnitList& fighters, std::uint32_t recruit) {
    const std::uint32_t fallen = random_.pick(fighters);
    AddUnit birth = crowd_.unit(fallen).value().birth;
    birth.number = recruit;
    birth.at = army_.base;
    std::erase(army_.soldiers, fallen);
    army_.soldiers.push_back(recruit);
    if (army_.order && std::erase(army_.order->units, fallen) > 0 && army_.order->units.empty())
      army_.order.reset();
    statements_ = {RemoveUnits{{fallen}}, birth,
                   MoveUnits{{recruit}, army_.base + Vec{4 * kCell, 0}}};
  }

  /// Half the time, the ring has a gap.
  void wall_in(Vec enemy) {
    const Box inner =
        Box::around(enemy, enemy).grown(random_.between(2, 5) * kCell).covering_cells();
    const Box outer = inner.grown(kCell);
    const Coord gap = random_.one_in(2) ? 2 * kCell : 0;
    for (const Box& side : {Box{outer.x0, outer.y0, outer.x1, inner.y0},
                            {outer.x0, inner.y1, outer.x1, outer.y1},
                            {outer.x0, inner.y0, inner.x0, inner.y1},
                            {inner.x1, inner.y0 + gap, outer.x1, inner.y1}})
      statements_.emplace_back(Edit{Edit::Kind::block, side});
  }

  Random& random_;
  const CrowdInspector& crowd_;
  Army& army_;
  std::span<const std::uint32_t> enemies_;
  std::vector<Statement> statements_;
};

}  // namespace

std::vector<Statement> react(Random& random, const CrowdInspector& crowd, Army& army,
                             std::span<const std::uint32_t> enemies, std::uint32_t next_number) {
  return army.soldiers.empty() ? std::vector<Statement>()
                               : Reaction(random, crowd, army, enemies).decide(next_number);
}

}  // namespace hullwalk::farm
