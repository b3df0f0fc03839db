#pragma once

#include <cmath>
#include <utility>

#include "scene/random.hpp"
#include "scene/scene.hpp"

namespace hullwalk::farm {

inline Vec at_cells(Coord x, Coord y) { return {x * kCell, y * kCell}; }

/// Writes a drill. Its units have one size and speed, unless it changes them.
class DrillGround {
 public:
  using Shape = MoveUnits::Shape;

  DrillGround(Random& random, Coord width, Coord height)
      : random_(random), scene_{at_cells(width, height)} {
    add(SetUpCrowd{.is_bumping = random.one_in(4), .slip_after = random.one_in(4) ? 200U : 0U});
    usual.radius = random.pick<Coord>({usual.radius, usual.radius, kCell / 4, kCell * 9 / 20});
    usual.speed = random.pick<Coord>({kCell / 8, kCell / 4, kCell / 4});
  }

  void add(Statement statement) { scene_.statements.push_back(std::move(statement)); }
  void edit(Edit::Kind kind, Coord x0, Coord y0, Coord x1, Coord y1) {
    scene_.add(kind, Box::around(at_cells(x0, y0), at_cells(x1, y1)));
  }
  void wait(Coord least, Coord most) {
    add(Tick{static_cast<std::uint32_t>(random_.between(least, most))});
  }

  std::uint32_t unit(AddUnit kind, Vec at) {
    kind.number = count_;
    kind.at = at;
    add(std::move(kind));
    return count_++;
  }

  /// In a square round this point.
  UnitList squad(Coord count, Vec middle) {
    const auto files = static_cast<Coord>(std::ceil(std::sqrt(count)));
    const Coord spacing = 3 * usual.radius;
    const Vec corner = middle - Vec{(files - 1) * spacing / 2, (files - 1) * spacing / 2};
    UnitList units;
    for (Coord i = 0; i < count; ++i)
      units.push_back(unit(usual, corner + Vec{i % files * spacing, i / files * spacing}));
    return units;
  }

  Shape any_shape() { return static_cast<Shape>(random_.below(4)); }
  Shape any_formation() { return static_cast<Shape>(1 + random_.below(3)); }
  void order_each(const UnitList& units, Vec goal) {
    for (const std::uint32_t one : units) add(MoveUnits{{one}, goal});
  }

  Scene ending_with(Tick last = kSettle) {
    add(last);
    return scene_;
  }

  AddUnit usual;

 private:
  Random& random_;
  Scene scene_;
  std::uint32_t count_ = 0;
};

}  // namespace hullwalk::farm
