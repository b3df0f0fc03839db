#pragma once

#include <algorithm>
#include <cmath>

#include "drawn_world.hpp"

namespace hullwalk {

/// A crowd in an open world of 100 by 80 cells.
struct Army {
  explicit Army(CrowdMode mode = CrowdMode::steering, const CrowdResources& resources = {})
      : crowd(world, {mode}, resources) {}

  UnitId add(Point position, double radius = 0.4) {
    return units.emplace_back(*crowd.add_unit({position, fixed(radius)}));
  }

  std::vector<UnitId> block_of(Point corner, int files, int count, double pitch = 1.2) {
    std::vector<UnitId> added;
    added.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i)
      added.push_back(
          add({corner.x + fixed(pitch) * (i % files), corner.y + fixed(pitch) * (i / files)}));
    return added;
  }

  /// Returns the ticks that it took.
  int settle() {
    int ticks = 0;
    for (; crowd.stats().under_way > 0 && ticks < 20'000; ++ticks) {
      crowd.tick();
      note_overlaps();
    }
    return ticks;
  }

  std::size_t count(UnitState state) const {
    return static_cast<std::size_t>(std::count_if(units.begin(), units.end(), [&](UnitId unit) {
      return crowd.status(unit)->state == state;
    }));
  }

  Rect extent_of(const std::vector<UnitId>& some) const {
    Rect box{kMaxCoordinate, kMaxCoordinate, kMinCoordinate, kMinCoordinate};
    for (const UnitId unit : some) {
      const Point now = crowd.status(unit)->position;
      box = {std::min(box.x0, now.x), std::min(box.y0, now.y), std::max(box.x1, now.x),
             std::max(box.y1, now.y)};
    }
    return box;
  }

  World world = *World::create(100, 80);
  Crowd crowd;
  std::vector<UnitId> units;
  /// Between units of radius 0.4 that share no formation, in 65536ths of a cell.
  std::int32_t deepest_overlap = 0;

 private:
  void note_overlaps() {
    struct Body {
      std::int32_t x;
      std::int32_t y;
      std::uint32_t formation;
    };
    std::vector<Body> bodies;
    for (const UnitId unit : units) {
      const UnitStatus status = *crowd.status(unit);
      bodies.push_back({status.position.x.raw(), status.position.y.raw(), status.formation});
    }
    const std::int32_t side = 2 * fixed(0.4).raw();
    const Body* const end = bodies.data() + bodies.size();
    for (const Body* a = bodies.data(); a != end; ++a) {
      for (const Body* b = a + 1; b != end; ++b) {
        if (a->x - b->x >= side || b->x - a->x >= side ||
            (a->formation != 0 && a->formation == b->formation))
          continue;
        deepest_overlap = std::max(deepest_overlap,
                                   side - std::max(std::abs(a->x - b->x), std::abs(a->y - b->y)));
      }
    }
  }
};

}  // namespace hullwalk
