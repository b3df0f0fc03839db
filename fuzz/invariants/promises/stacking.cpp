// Units never come to stand on top of each other, and soon part once they are at rest.

#include <fmt/format.h>
#include <cmath>
#include "invariants/crowd/close_pairs.hpp"
#include "invariants/crowd/crowd_check.hpp"

namespace hullwalk::farm {
namespace {

constexpr double kMostOverlapUnderWay = 0.5;
constexpr double kMostOverlapAtRest = 0.1;
constexpr std::uint64_t kTicksToPart = 60;

class StackingCheck final : public CrowdCheck {
 public:
  void on_added(const TrackedUnit& unit) override { disturbed_[unit.number()] = crowd().tick; }
  void on_changed(const TrackedUnit& unit, const AddUnit& /*earlier*/) override { on_added(unit); }
  void on_moved_out(const TrackedUnit& unit, Vec /*to*/) override { on_added(unit); }

  void on_all_moved() override {
    pairs_.for_each(crowd(), [&](const TrackedUnit& a, const TrackedUnit& b) {
      if (a.was_slipping || b.was_slipping || is_parting(a) || is_parting(b) ||
          crowd().overlap(a, b, &TrackedUnit::before) > kMostOverlapUnderWay)
        return;
      if (crowd().overlap(a, b) > kMostOverlapUnderWay) reject("stacks", a, b);
    });
  }

  void on_last_tick(const Tick& /*statement*/, const TickReply& /*reply*/) override {
    if (crowd().units.size() < 2) return skip("there are fewer than two units");
    pass();
    pairs_.for_each(crowd(), [&](const TrackedUnit& a, const TrackedUnit& b) {
      if (crowd().overlap(a, b) > kMostOverlapAtRest && has_rested(a) && has_rested(b) &&
          (could_step_aside(a) || could_step_aside(b)))
        reject("stays-stacked", a, b);
    });
  }

 private:
  /// On each side of a square that all the units fill when they touch.
  Coord side_of_all() const {
    return static_cast<Coord>(std::ceil(std::sqrt(static_cast<double>(crowd().units.size())))) * 2 *
           crowd().census.widest_radius;
  }

  /// Slow or many units need longer to get out of each other.
  std::uint64_t ticks_to_part() const {
    return std::max(kTicksToPart,
                    static_cast<std::uint64_t>(2 * side_of_all() / crowd().census.slowest_speed));
  }

  /// It was put down a moment ago, perhaps in a heap, where it must pass others to get out.
  bool is_parting(const TrackedUnit& unit) const {
    return unit.was_moved_out ||
           (!unit.order && crowd().tick < disturbed_.at(unit.number()) + ticks_to_part());
  }

  bool has_rested(const TrackedUnit& unit) const {
    return !unit.is_under_way() &&
           crowd().tick >=
               std::max(unit.idle_since, disturbed_.at(unit.number())) + ticks_to_part();
  }

  /// There is room for everybody on one of its four diagonals.
  bool could_step_aside(const TrackedUnit& unit) const {
    const Coord side = side_of_all() + 2 * unit.radius();
    return !unit.is_busy && std::any_of(kDiagonals.begin(), kDiagonals.end(), [&](Vec diagonal) {
      const Box room = Box::around(unit.at, unit.at + Vec{diagonal.x * side, diagonal.y * side});
      const Box swept = room.grown(unit.radius() - 2);
      return crowd().is_open(unit.birth.costs, swept) && !has_a_firm_unit(swept, unit, diagonal);
    });
  }

  /// No crowd may push such a unit aside, or walk into it.
  bool has_a_firm_unit(const Box& room, const TrackedUnit& unit, Vec diagonal) const {
    return std::any_of(crowd().units.begin(), crowd().units.end(), [&](const auto& entry) {
      const TrackedUnit& other = entry.second;
      return (other.is_busy || other.is_enemy_of(unit) ||
              other.state == UnitReport::State::no_room) &&
             other.body().touches(room) && !may_leave(unit, other, diagonal);
    });
  }

  /// Whether the unit overlaps the other, and could get out that way without coming to stack.
  bool may_leave(const TrackedUnit& unit, const TrackedUnit& other, Vec diagonal) const {
    const double overlap = crowd().overlap(unit, other);
    const Vec apart = unit.at - other.at;
    const bool leads_away = std::max(apart.x * diagonal.x, apart.y * diagonal.y) ==
                            std::max(std::abs(apart.x), std::abs(apart.y));
    return overlap > 0 && (leads_away || !unit.order || overlap > kMostOverlapUnderWay);
  }

  void reject(std::string_view witness, const TrackedUnit& a, const TrackedUnit& b) {
    fail(witness, a,
         fmt::format("overlaps unit {} by {:.2f} of their two radii", b.number(),
                     crowd().overlap(a, b)));
  }

  ClosePairs pairs_;
  /// By unit, the tick on which it was added, changed or moved out.
  std::map<std::uint32_t, std::uint64_t> disturbed_;
};

}  // namespace

Invariant crowd_stacking_invariant() {
  return promised_crowd_invariant<StackingCheck>("crowd.stacking", &Traits::keeps_apart);
}

}  // namespace hullwalk::farm
