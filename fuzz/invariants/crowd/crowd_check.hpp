#pragma once

#include <span>

#include "invariants/crowd/crowd_state.hpp"
#include "invariants/invariant.hpp"

namespace hullwalk::farm {

/// A unit's move on one tick, from a place where it fits.
struct UnitStep {
  Vec to;
  /// The diagonals in which it may leave its place; empty if it touches nothing on its way, or if
  /// the crowd is not exact.
  std::span<const Vec> exits;
};

/// The check of one invariant of a crowd. It overrides the events that it cares for, and calls
/// pass(), skip() or fail() in them. For each `tick` or `settle`, the first failure counts.
class CrowdCheck {
 public:
  virtual ~CrowdCheck() = default;

  virtual void on_added(const TrackedUnit& /*unit*/) {}
  /// After a `set`. `earlier` is what the unit was.
  virtual void on_changed(const TrackedUnit& /*unit*/, const AddUnit& /*earlier*/) {}
  // These two come before the unit is moved.
  virtual void on_step(const TrackedUnit& /*unit*/, const UnitStep& /*step*/) {}
  /// It stands in an obstacle, and jumps out.
  virtual void on_moved_out(const TrackedUnit& /*unit*/, Vec /*to*/) {}
  virtual void on_all_moved() {}
  // In these three the unit still has its earlier state, and all others have their new one.
  /// Also on each report of a unit that goes on slipping.
  virtual void on_new_state(const TrackedUnit& /*unit*/, UnitReport::State /*state*/) {}
  virtual void on_arrival(TrackedUnit& /*unit*/, Vec /*spot*/) {}
  virtual void on_giving_up(TrackedUnit& /*unit*/, UnitReport::State /*reason*/) {}
  virtual void on_last_tick(const Tick& /*statement*/, const TickReply& /*reply*/) {}

  void begin_statement(const CrowdState& state) {
    crowd_ = &state;
    result_ = CheckResult::skip("nothing happened that it judges");
  }
  const CheckResult& result() const { return result_; }
  /// The tick of the failure.
  std::uint64_t failed_on() const { return failed_on_; }

 protected:
  const CrowdState& crowd() const { return *crowd_; }

  void pass() {
    if (result_.is_skipped()) result_ = CheckResult::pass();
  }
  void skip(std::string_view reason) {
    if (result_.is_skipped()) result_ = CheckResult::skip(reason);
  }
  /// `what` ends the sentence "on tick 7, unit 3 at (1, 2) ...".
  void fail(std::string_view witness, const TrackedUnit& unit, const std::string& what);

 private:
  const CrowdState* crowd_ = nullptr;
  CheckResult result_;
  std::uint64_t failed_on_ = 0;
};

/// The entry of a crowd's invariant. Their scenes all need edits, ticks and radii, so the features
/// of a scene tell nothing, and failures are grouped by their witness.
template <class AnyCheck>
Invariant crowd_invariant(std::string_view id) {
  return {.id = id,
          .check = +[]() -> std::unique_ptr<CrowdCheck> { return std::make_unique<AnyCheck>(); },
          .needs = {&Traits::crowd},
          .grouping = grouped_by<Grouping::Basis::witness>};
}

/// The same for one that only a crowd with this promise or feature is held to.
template <class AnyCheck>
Invariant promised_crowd_invariant(std::string_view id, TraitFlag promise) {
  Invariant invariant = crowd_invariant<AnyCheck>(id);
  invariant.needs.emplace_back(promise);
  return invariant;
}

}  // namespace hullwalk::farm
