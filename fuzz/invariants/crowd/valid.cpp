// Each step of a unit is a valid path, also together with the one before. A unit in an obstacle
// jumps to the closest place where it fits, and does no more on that tick.

#include <fmt/format.h>

#include <algorithm>

#include "invariants/crowd/crowd_check.hpp"
#include "rules/square/collision.hpp"
#include "scene/scene_text.hpp"

namespace hullwalk::farm {
namespace {

class ValidCheck final : public CrowdCheck {
 public:
  void on_step(const TrackedUnit& unit, const UnitStep& step) override {
    if (crowd().is_in_the_open(unit, step.to)) return;
    const std::optional<Collision> collision =
        crowd().is_exact()
            ? exact_collision(unit, step)
            : crowd().geometry.find_collision(CrowdState::way_of(unit, unit.at, step.to),
                                              {unit.at, step.to}, -crowd().traits.tolerance);
    if (collision)
      fail(collision->witness(), unit,
           fmt::format("{} on its way to {}", collision->phrase(), to_text(step.to)));
  }

  void on_moved_out(const TrackedUnit& unit, Vec to) override {
    const Space space = crowd().space_of(unit);
    const double jump = distance_in_cells(unit.at, to) - in_cells(2 + crowd().traits.tolerance);
    const Coord reach = std::abs(to.x - unit.at.x) + std::abs(to.y - unit.at.y);
    const std::optional<Vec> closest = closest_point(
        Zones(space.within(Box::around(unit.at, unit.at).grown(reach))).faces(), unit.at);
    if (!crowd().fits(unit, to) ||
        (!crowd().traits.stays_on_side && closest && distance_in_cells(unit.at, *closest) < jump))
      fail("moved-out-wrongly", unit, "is moved out of an obstacle to " + to_text(to));
  }

  void on_last_tick(const Tick& /*statement*/, const TickReply& /*reply*/) override {
    for (const auto& [number, unit] : crowd().units) {
      pass();
      if (unit.state != UnitReport::State::no_room && !crowd().is_in_the_open(unit, unit.at) &&
          !crowd().fits(unit, unit.at))
        fail("left-inside", unit, "is left inside an obstacle");
    }
  }

 private:
  std::optional<Collision> exact_collision(const TrackedUnit& unit, const UnitStep& step) const {
    const std::optional<Collision> collision =
        find_collision(crowd().space_of(unit), unit.at, step.to);
    if (collision || std::any_of(step.exits.begin(), step.exits.end(), [&](Vec diagonal) {
          return leans_toward(step.to - unit.at, diagonal);
        }))
      return collision;
    return Collision{Collision::Kind::pinch, unit.at};
  }
};

}  // namespace

Invariant crowd_valid_invariant() { return crowd_invariant<ValidCheck>("crowd.valid"); }

}  // namespace hullwalk::farm
