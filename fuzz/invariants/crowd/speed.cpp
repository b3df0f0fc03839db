// No step is longer than the unit's speed, and a busy unit stands still.

#include "invariants/crowd/crowd_check.hpp"
#include "scene/scene_text.hpp"

namespace hullwalk::farm {
namespace {

class SpeedCheck final : public CrowdCheck {
 public:
  void on_step(const TrackedUnit& unit, const UnitStep& step) override {
    pass();
    const Coord longest = unit.birth.speed + crowd().traits.tolerance;
    if (squared_distance(unit.at, step.to) > longest * longest)
      fail("too-fast", unit, "goes faster than it can, to " + to_text(step.to));
    if (unit.is_busy) fail("moved-while-busy", unit, "moves though it is busy");
  }
};

}  // namespace

Invariant crowd_speed_invariant() { return crowd_invariant<SpeedCheck>("crowd.speed"); }

}  // namespace hullwalk::farm
