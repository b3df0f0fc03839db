#pragma once

#include <span>

#include "invariants/check_counts.hpp"
#include "invariants/crowd/crowd_check.hpp"

namespace hullwalk::farm {

/// Follows a crowd through a scene, tick by tick, and tells the crowd's checks what happens.
class CrowdTracker {
 public:
  CrowdTracker(Ground& ground, const Traits& traits, MovementRules& geometry);

  /// Tells one more check what happens, though its result counts for nothing.
  void watch(std::shared_ptr<CrowdCheck> watcher);
  const CrowdState& state() const { return crowd_; }

  void note(const Edit& edit);
  void note(const Command& command);
  /// Plays on, up to this tick of the present statement.
  void play(std::span<const UnitReport> reports, std::uint32_t last_tick);
  std::uint32_t ticks_played() const { return ticks_played_; }

  /// Ends the statement. The first failure of each invariant, the earliest first. The reply fits
  /// the statement.
  std::vector<Failure> judge(const Tick& statement, const TickReply& reply, CheckCounts& counts);

  /// The units that have neither arrived nor given up on a goal that is out of reach.
  std::size_t stuck() const;

 private:
  struct Running {
    /// Null for a watcher.
    const Invariant* invariant;
    std::shared_ptr<CrowdCheck> check;
  };

  void begin_statement();
  void give_order(TrackedOrder order, const UnitList& numbers);
  void set_out(TrackedUnit& unit, const TrackedOrder& order);
  void change(const ChangeUnits& change);
  void remove(const RemoveUnits& removal);
  void end_journey(TrackedUnit& unit) const;
  TrackedUnit& interrupt(std::uint32_t number);
  void play_tick(std::span<const UnitReport> reports);

  void move(TrackedUnit& unit, Vec to);
  void change_state(TrackedUnit& unit, const UnitReport& report);

  CrowdState crowd_;
  /// Those whose traits the subject has.
  std::vector<Running> running_;
  bool is_in_statement_ = false;
  std::uint32_t ticks_played_ = 0;
};

}  // namespace hullwalk::farm
