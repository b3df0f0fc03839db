// An idle unit never gives way to an enemy.

#include <fmt/format.h>
#include "invariants/crowd/crowd_check.hpp"

namespace hullwalk::farm {
namespace {

class EnemiesCheck final : public CrowdCheck {
 public:
  void on_added(const TrackedUnit& unit) override { displaced_.erase(unit.number()); }
  void on_arrival(TrackedUnit& unit, Vec spot) override {
    if (spot != unit.at) displaced_.insert(unit.number());
  }
  void on_giving_up(TrackedUnit& unit, UnitReport::State reason) override {
    // Its report does not tell whether it stands on its spot.
    if (reason != UnitReport::State::hemmed_in) displaced_.insert(unit.number());
  }

  void on_step(const TrackedUnit& unit, const UnitStep& /*step*/) override {
    if (unit.is_under_way()) displaced_.erase(unit.number());
    if (unit.is_under_way() || unit.is_chasing() || displaced_.contains(unit.number())) return;
    displaced_.insert(unit.number());
    if (crowd().census.teams.size() < 2) return;
    if (const TrackedUnit* enemy = only_cause_of_step(unit))
      fail("gives-way", unit,
           fmt::format("gives way to unit {}, which is an enemy", enemy->number()));
  }

  void on_all_moved() override {
    if (crowd().census.teams.size() < 2) return skip("all units are of one team");
    const bool is_any_idle =
        std::any_of(crowd().units.begin(), crowd().units.end(),
                    [](const auto& entry) { return !entry.second.is_under_way(); });
    is_any_idle ? pass() : skip("no unit is idle");
  }

 private:
  /// An enemy close by. Null if there is none, if a friend is close too, or if the unit has to get
  /// out of another.
  const TrackedUnit* only_cause_of_step(const TrackedUnit& unit) const {
    constexpr Coord kCloseBy = 3 * kCell;
    const TrackedUnit* enemy = nullptr;
    for (const auto& [number, other] : crowd().units) {
      const Coord gap =
          crowd().separation(unit.before, other.before) - unit.radius() - other.radius();
      // A unit that jumps out of an obstacle may land on it.
      if (other.was_moved_out ||
          (!crowd().is_in_the_open(other, other.at) && !crowd().fits(other, other.at)))
        return nullptr;
      if (&other == &unit || gap > kCloseBy + other.birth.speed) continue;
      if (gap < 0 || !other.is_enemy_of(unit)) return nullptr;
      enemy = &other;
    }
    return enemy;
  }

  /// The idle units that may be away from their spots, and so may walk back at any time.
  std::set<std::uint32_t> displaced_;
};

}  // namespace

Invariant crowd_enemies_invariant() {
  return promised_crowd_invariant<EnemiesCheck>("crowd.enemies", &Traits::teams);
}

}  // namespace hullwalk::farm
