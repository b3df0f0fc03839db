// A unit that arrives on an order to a range or a rectangle is within it, or packed behind others.

#include <fmt/format.h>
#include "invariants/crowd/crowd_check.hpp"
#include "invariants/crowd/goal_area.hpp"

namespace hullwalk::farm {
namespace {

class RangeCheck final : public CrowdCheck {
 public:
  void on_arrival(TrackedUnit& unit, Vec /*spot*/) override {
    if (unit.is_chasing() || !unit.order->has_area())
      return skip("the order names no range or rectangle");
    if (is_as_close_as_it_can_be(crowd(), unit)) return pass();
    unit.is_stuck = true;
    fail("out-of-range", unit,
         fmt::format("has arrived {:.3g} cells out of range",
                     area_of(crowd(), unit).cells_from(unit.at)));
  }
};

}  // namespace

Invariant crowd_range_invariant() {
  return promised_crowd_invariant<RangeCheck>("crowd.range", &Traits::orders);
}

}  // namespace hullwalk::farm
