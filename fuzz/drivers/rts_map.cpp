#include "drivers/rts_map.hpp"

#include <algorithm>
#include <cstddef>

#include "scene/terrain.hpp"

namespace hullwalk::farm {
namespace {

class MapMaker {
 public:
  MapMaker(Random& random, Vec size) : random_(random), terrain_(size) {}

  Scene make() {
    const Box& world = terrain_.bounds();
    // One feature for about every 20 x 20 cells, on a map that may be half or twice as dense.
    const Coord features = 1 + (world.x1 / kCell) * (world.y1 / kCell) / random_.between(200, 800);
    for (Coord i = 0; i < features; ++i) {
      const Vec centre = random_.point_in(world, kCell);
      switch (random_.below(8)) {
        case 0: lake(centre); break;
        case 1: cliff(centre); break;
        case 2: town(centre); break;
        case 3:
        case 4: stragglers(centre); break;
        default: forest(centre); break;
      }
    }
    return terrain_.to_scene();
  }

 private:
  void paint(Edit::Kind kind, Vec low, Coord wide = 1, Coord high = 1) {
    terrain_.apply({kind, Box::around(low, low + Vec{wide * kCell, high * kCell})});
  }
  Vec near(Vec centre, Coord cells) {
    return centre + random_.point_in(Box{}.grown(cells * kCell), kCell);
  }

  /// Solid at the heart and ragged at the rim, with the glades and pinches that chance leaves.
  void forest(Vec centre) {
    const Coord reach = random_.between(2, 9);
    for (Coord y = -reach; y <= reach; ++y) {
      for (Coord x = -reach; x <= reach; ++x) {
        if (x * x + y * y < random_.between(reach * reach / 4, reach * reach) &&
            !random_.one_in(12)) {
          paint(Edit::Kind::block, centre + Vec{x * kCell, y * kCell});
        }
      }
    }
  }

  void stragglers(Vec centre) {
    for (Coord trees = random_.between(3, 20); trees > 0; --trees) {
      paint(Edit::Kind::block, near(centre, 6));
    }
  }

  void disc(Edit::Kind kind, Vec centre, Coord reach) {
    for (Coord y = -reach; y <= reach; ++y) {
      Coord half = 0;
      while ((half + 1) * (half + 1) + y * y <= reach * reach) ++half;
      paint(kind, centre + Vec{-half * kCell, y * kCell}, 2 * half + 1);
    }
  }

  void lake(Vec centre) {
    for (Coord bays = random_.between(1, 4); bays > 0; --bays) {
      const Vec bay = near(centre, 6);
      disc(Edit::Kind::block, bay, random_.between(3, 8));
    }
    if (random_.one_in(2)) disc(Edit::Kind::clear, centre, random_.between(1, 3));
  }

  /// A wandering line; its diagonal steps meet only at corners.
  void cliff(Vec at) {
    const Vec drift = near({}, 1);
    const Coord thickness = random_.between(1, 2);
    for (Coord steps = random_.between(10, 60); steps > 0; --steps) {
      paint(Edit::Kind::block, at, thickness, thickness);
      at = random_.one_in(3) ? near(at, 1) : at + drift;
    }
  }

  void town(Vec centre) {
    const Coord reach = random_.between(4, 12);
    const Box walls = Box::around(centre, centre).grown(reach * kCell);
    if (!random_.one_in(4)) terrain_.apply({Edit::Kind::block, walls});
    terrain_.apply({Edit::Kind::clear, walls.grown(-kCell)});
    for (std::size_t gates = random_.below(4); gates > 0; --gates) {
      Vec gate = near(centre, reach - 2);
      const Coord width = random_.between(1, 3);
      if (random_.one_in(2)) {
        gate.y = random_.pick({walls.y0, walls.y1 - kCell});
        paint(Edit::Kind::clear, gate, width, 1);
      } else {
        gate.x = random_.pick({walls.x0, walls.x1 - kCell});
        paint(Edit::Kind::clear, gate, 1, width);
      }
    }
    for (Coord houses = random_.between(1, reach); houses > 0; --houses) {
      const Coord side = random_.between(2, 4);
      paint(Edit::Kind::block, near(centre, reach - 3), side, side);
    }
  }

  Random& random_;
  Terrain terrain_;
};

}  // namespace

Scene make_rts_map(Random& random, Vec size) { return MapMaker(random, size).make(); }

}  // namespace hullwalk::farm
