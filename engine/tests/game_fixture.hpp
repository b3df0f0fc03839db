#pragma once

#include <algorithm>
#include <cmath>

#include "drawn_world.hpp"

namespace hullwalk {

inline double length_of(Point vector) {
  return std::hypot(vector.x.to_double(), vector.y.to_double());
}

/// A crowd that never slips, in an open world of 64 by 48 cells.
struct Battlefield {
  explicit Battlefield(CrowdMode mode = CrowdMode::steering,
                       std::uint32_t search_budget = kAutomaticSearchBudget)
      : crowd(world, {.mode = mode, .slip_after = 0, .search_budget = search_budget}) {}

  UnitId add(const UnitOptions& options) { return units.emplace_back(*crowd.add_unit(options)); }

  /// The first stands at `like.position`.
  std::vector<UnitId> add_block(UnitOptions like, int files, int count) {
    const Point corner = like.position;
    std::vector<UnitId> added;
    added.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
      like.position = {corner.x + fixed(1.2) * (i % files), corner.y + fixed(1.2) * (i / files)};
      added.push_back(add(like));
    }
    return added;
  }

  Error send(UnitId unit, const MoveOrder& order) { return crowd.give_order({&unit, 1}, order); }
  UnitStatus status(UnitId unit) const { return *crowd.status(unit); }
  Point place_of(UnitId unit) const { return status(unit).position; }

  /// From side to side, for units whose radii have this sum. It is negative if they overlap.
  double gap_between(UnitId a, UnitId b, double radii = 2 * fixed(0.4).to_double()) const {
    const double x = std::abs((place_of(a).x - place_of(b).x).to_double()) - radii;
    const double y = std::abs((place_of(a).y - place_of(b).y).to_double()) - radii;
    return x > 0 && y > 0 ? std::hypot(x, y) : std::max(x, y);
  }

  void play(int ticks) {
    for (; ticks > 0; --ticks) {
      crowd.tick();
      events.insert(events.end(), crowd.events().begin(), crowd.events().end());
    }
  }

  /// Calls `watch` after each tick, and returns the ticks that it took.
  int settle(const std::function<void()>& watch = [] {}) {
    int ticks = 0;
    for (; crowd.stats().under_way > 0 && ticks < 5000; ++ticks) {
      play(1);
      watch();
    }
    return ticks;
  }

  std::size_t count(UnitState state) const {
    return static_cast<std::size_t>(std::count_if(
        units.begin(), units.end(), [&](UnitId unit) { return status(unit).state == state; }));
  }

  World world = *World::create(64, 48);
  Crowd crowd;
  std::vector<UnitId> units;
  /// Of all ticks so far.
  std::vector<CrowdEvent> events;
};

}  // namespace hullwalk
