// No two units come to overlap or pass through each other, unless they share a formation or one has
// waited long enough to slip. Enemies never do.

#include <fmt/format.h>

#include <algorithm>

#include "invariants/crowd/close_pairs.hpp"
#include "invariants/crowd/crowd_check.hpp"
#include "rules/square/collision.hpp"

namespace hullwalk::farm {
namespace {

bool share_a_formation(const TrackedUnit& a, const TrackedUnit& b) {
  return a.has_an_order_that([&](const TrackedOrder& order) {
    return (order.meeting() != nullptr || order.is_formation()) &&
           b.has_an_order_that([&](const TrackedOrder& other) { return &other == &order; });
  });
}

class OverlapCheck final : public CrowdCheck {
 public:
  void on_all_moved() override {
    if (crowd().units.size() < 2) return skip("there are fewer than two units");
    pass();
    pairs_.for_each(crowd(), [&](const TrackedUnit& a, const TrackedUnit& b) { check_pair(a, b); });
  }

  void on_new_state(const TrackedUnit& unit, UnitReport::State state) override {
    if (state != UnitReport::State::slipping || unit.state == state) return;
    const std::uint32_t patience = crowd().rules.slip_after;
    if (!crowd().may_slip() || crowd().tick - unit.waiting_since < patience)
      fail("slips-early", unit, "slips past others without having waited");
  }

 private:
  void check_pair(const TrackedUnit& a, const TrackedUnit& b) {
    const Coord radii = a.radius() + b.radius() - crowd().traits.tolerance;
    const bool one_slips = (a.was_slipping && !b.is_busy) || (b.was_slipping && !a.is_busy);
    const bool are_enemies = a.is_enemy_of(b);
    if ((!are_enemies && (one_slips || share_a_formation(a, b))) || a.was_moved_out ||
        b.was_moved_out || crowd().separation(a.before, b.before) < radii)
      return;
    if (crowd().separation(a.at, b.at) < radii)
      return fail(are_enemies ? "overlaps-enemy" : "overlaps", a,
                  fmt::format("overlaps unit {}", b.number()));
    // They move in turn, so seen as one motion they may seem to cut in by the shorter of their
    // steps.
    const auto step_of = [&](const TrackedUnit& unit) {
      return crowd().separation(unit.at, unit.before);
    };
    const Coord clear = radii - std::min(step_of(a), step_of(b));
    // For round units, a square that lies within the circle.
    const Box core = Box{}.grown(crowd().traits.body == Body::disc ? clear * 7 / 10 : clear);
    if (!core.is_empty() && depth_of_cut(a.before - b.before, a.at - b.at, core))
      fail(are_enemies ? "passes-through-enemy" : "passes-through", a,
           fmt::format("has passed through unit {}", b.number()));
  }

  ClosePairs pairs_;
};

}  // namespace

Invariant crowd_overlap_invariant() { return crowd_invariant<OverlapCheck>("crowd.overlap"); }

}  // namespace hullwalk::farm
