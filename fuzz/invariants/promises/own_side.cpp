// A unit that is built over is moved out on its own side of the walls, and not far.

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <numbers>
#include "invariants/crowd/crowd_check.hpp"
#include "rules/square/collision.hpp"
#include "rules/square/optimum.hpp"
#include "scene/scene_text.hpp"

namespace hullwalk::farm {
namespace {

/// How far it is to the closest room that lay in plain sight of the unit before the edit.
std::optional<double> closest_room_in_sight(const Space& before, const Space& now, Vec at) {
  constexpr int kDirections = 32;
  constexpr int kSteps = 256;
  constexpr double kStep = kCell / 4.0;
  std::optional<double> closest;
  for (int direction = 0; direction < kDirections; ++direction) {
    const double angle = 2 * std::numbers::pi * direction / kDirections;
    for (int step = 1; step <= kSteps; ++step) {
      const Vec to = at + Vec{std::llround(step * kStep * std::cos(angle)),
                              std::llround(step * kStep * std::sin(angle))};
      if (closest && distance_in_cells(at, to) >= *closest) break;
      if (now.free_diagonals(to).empty()) continue;
      if (!find_collision(before, at, to)) closest = distance_in_cells(at, to);
      break;
    }
  }
  return closest;
}

class OwnSideCheck final : public CrowdCheck {
 public:
  void on_added(const TrackedUnit& unit) override {
    edits_at_birth_[unit.number()] = crowd().edits.size();
    if (!crowd().fits(unit, unit.at)) added_inside_.insert(unit.number());
  }

  void on_moved_out(const TrackedUnit& unit, Vec to) override {
    Terrain whole(crowd().ground.terrain().bounds().high());
    for (std::size_t i = 0; i < edits_at_last_tick_; ++i) whole.apply(crowd().edits[i]);
    const Terrain terrain = whole.seen_by(unit.birth.costs);
    const Space before(terrain, unit.radius());
    if (added_inside_.contains(unit.number()) || crowd().tick == 1 ||
        edits_at_birth_.at(unit.number()) == crowd().edits.size() ||
        before.free_diagonals(unit.at).empty())
      return skip("the unit has never stood on free ground");
    const std::optional<double> room =
        closest_room_in_sight(before, crowd().space_of(unit), unit.at);
    if (!room) return skip("there is no room in sight on the unit's side");
    const OptimalPath way = shortest_path(
        before, {.start = unit.at, .goal = to, .radius = unit.radius()}, 1.5 * *room + 2);
    if (!way.gave_up.empty()) return skip(way.gave_up);
    if (way.cost) return pass();
    fail("leaves-its-side", unit,
         fmt::format("is moved out to {}, though its own side has room {:.1f} cells away",
                     to_text(to), *room));
  }

  void on_last_tick(const Tick& /*statement*/, const TickReply& /*reply*/) override {
    edits_at_last_tick_ = crowd().edits.size();
    added_inside_.clear();
  }

 private:
  std::size_t edits_at_last_tick_ = 0;
  std::map<std::uint32_t, std::size_t> edits_at_birth_;
  /// Since the last tick.
  std::set<std::uint32_t> added_inside_;
};

}  // namespace

Invariant crowd_own_side_invariant() {
  return promised_crowd_invariant<OwnSideCheck>("crowd.own-side", &Traits::stays_on_side);
}

}  // namespace hullwalk::farm
