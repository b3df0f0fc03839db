// A chaser stops only within range of its target, or behind other chasers. In the open, one that is
// clearly the faster gets within range, and is never out of it for long.

#include <fmt/format.h>
#include "invariants/crowd/crowd_check.hpp"
#include "invariants/crowd/goal_area.hpp"

namespace hullwalk::farm {
namespace {

class ChaseCheck final : public CrowdCheck {
 public:
  void on_arrival(TrackedUnit& unit, Vec /*spot*/) override {
    if (!unit.is_chasing()) return;
    if (is_in_range(unit) || is_as_close_as_it_can_be(crowd(), unit)) return pass();
    unit.is_stuck = true;
    fail("stops-short", unit,
         fmt::format("has arrived {:.3g} cells out of range of unit {}", gap_of(unit),
                     target_of(unit).number()));
  }

  void on_all_moved() override {
    if (!crowd().census.has_had_chases_or_patrols) return;
    for (const auto& [number, unit] : crowd().units) {
      if (unit.is_chasing()) follow(unit);
    }
  }
  void on_last_tick(const Tick& /*statement*/, const TickReply& /*reply*/) override {
    on_all_moved();
  }

 private:
  /// A time for which a chaser has been out of range.
  struct Pursuit {
    std::shared_ptr<TrackedOrder> order{};
    std::size_t changes = 0;
    bool is_on = false;
    std::uint64_t since = 0;
    double gap = 0;
    /// Where the two have been.
    Box ground{};
  };

  const TrackedUnit& target_of(const TrackedUnit& unit) const {
    return crowd().units.at(unit.order->chase()->target);
  }
  double gap_of(const TrackedUnit& unit) const {
    return area_of(crowd(), unit).cells_from(unit.at);
  }
  /// The target may have taken its step after the chaser.
  bool is_in_range(const TrackedUnit& unit) const {
    const TrackedUnit& target = target_of(unit);
    return gap_of(unit) <=
           distance_in_cells(target.before, target.at) + in_cells(crowd().traits.tolerance + 2);
  }

  void follow(const TrackedUnit& unit) {
    constexpr double kTicksToReact = 30;
    const TrackedUnit& target = target_of(unit);
    const bool has_stood = target.last_moved <= unit.order->tick;
    if (!has_stood && 2 * unit.birth.speed < 3 * target.birth.speed)
      return skip("the chaser is not clearly the faster");
    Pursuit& pursuit = pursuits_[unit.number()];
    if (pursuit.order != unit.order || pursuit.changes != crowd().census.changes)
      pursuit = {unit.order, crowd().census.changes};
    if (is_in_range(unit)) {
      pursuit.is_on = false;
      return pass();
    }
    if (!pursuit.is_on)
      pursuit = {unit.order, crowd().census.changes, true, crowd().tick, gap_of(unit), unit.body()};
    pursuit.ground = pursuit.ground.including(unit.at).including(target.at);
    const double closing = in_cells(unit.birth.speed - (has_stood ? 0 : target.birth.speed));
    // It may walk round its target, to leave the near side to others.
    const double way = 1.5 * pursuit.gap + 4 * in_cells(unit.radius() + target.radius());
    if (static_cast<double>(crowd().tick - pursuit.since) <= kTicksToReact + way / closing) return;
    pursuit.is_on = false;
    if (const std::string_view reason = why_it_may_lag(unit, pursuit); !reason.empty())
      return skip(reason);
    fail("falls-behind", unit,
         fmt::format("has been out of range of unit {} for {} ticks", target.number(),
                     crowd().tick - pursuit.since));
  }

  std::string_view why_it_may_lag(const TrackedUnit& unit, const Pursuit& pursuit) const {
    const TrackedUnit& target = target_of(unit);
    if (unit.birth.has_inertia()) return "the chaser is slow to turn or to speed up";
    if (unit.totals.times_given_up > 0 && !unit.is_under_way()) return "the chaser has given up";
    const Box ground = pursuit.ground.grown(2 * unit.radius() + target.radius());
    if (unit.order->edits != crowd().edits.size() || !crowd().is_open(unit.birth.costs, ground) ||
        !crowd().ground.cell_costs(unit.birth.costs).are_all_equal())
      return "the chase is not on open ground";
    const bool is_disturbed =
        crowd().census.units > crowd().units.size() ||
        std::any_of(crowd().units.begin(), crowd().units.end(), [&](const auto& entry) {
          const TrackedUnit& other = entry.second;
          return &other != &unit && &other != &target &&
                 (other.last_moved >= pursuit.since ||
                  ground.grown(3 * kCell).touches(other.body()));
        });
    return is_disturbed ? "other units may have been in the way" : "";
  }

  std::map<std::uint32_t, Pursuit> pursuits_;
};

}  // namespace

Invariant crowd_chase_invariant() {
  return promised_crowd_invariant<ChaseCheck>("crowd.chase", &Traits::chase);
}

}  // namespace hullwalk::farm
