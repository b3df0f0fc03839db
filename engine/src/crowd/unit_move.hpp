#pragma once

#include <algorithm>

#include "base/least_few.hpp"
#include "crowd/stages.hpp"

namespace hullwalk::detail {

// Blockers move first, so that a queue advances as one. This limit bounds the recursion.
inline constexpr int kMaxChainDepth = 64;

inline void count_up(std::uint8_t& ticks, bool goes_on) {
  ticks = goes_on ? static_cast<std::uint8_t>(std::min(ticks + 1, 200)) : 0;
}

/// A request to get out of a unit's way.
struct YieldRequest {
  /// Of the unit that asked first.
  Priority priority;
  const Body* asker;
  Offset heading;
  /// Where the unit that asked first wants to go. It is zero if that has waited for long.
  Offset first_heading;
  bool is_forwarded;
  /// The unit that asked first has waited for so long that it takes no refusal.
  bool is_desperate = false;
  bool is_retreat = false;

  bool is_urgent() const { return first_heading == Offset{}; }
};

/// The units in the way of a step.
using Blockers = LeastFew<UnitIndex, 8>;

/// One unit's move on one tick.
class UnitMove {
 public:
  UnitMove(Simulation& sim, UnitIndex index, int depth)
      : sim_(sim),
        index_(index),
        unit_(sim.state.units[index]),
        body_(unit_.body),
        intent_(sim.intents[index]),
        depth_(depth) {}

  /// Takes the step that the unit intends, or the best that is left of it.
  void advance();
  /// Steps out of the asker's lane, or else ahead of it.
  void give_way(const YieldRequest& request);

 private:
  Unit& unit(UnitIndex index) const { return sim_.state.units[index]; }
  bool is_bumping_mode() const { return sim_.state.rules.mode == CrowdMode::bumping; }
  Offset last_move() const { return offset_between(body_.came_from, body_.position); }

  // steps.cpp
  bool is_clear_of_obstacles(Offset step) const;
  bool passes_through(UnitIndex index) const;
  Blockers blockers_of(Offset step) const;
  Offset free_part(Offset step) const;
  bool counts_as_reversal(Offset step) const;
  bool may_take(Offset step) const;
  void note_reversal(Offset step);
  bool take(Offset step);
  Offset eased(Offset step) const;
  bool is_dear(Offset step) const;
  bool slide(Offset step);

  // contacts.cpp
  bool try_intended_step();
  bool bump(Offset step, const Blockers& blockers);
  bool seeks_detour_round(UnitIndex index);
  bool runs_along(Offset step, const Body& other) const;
  bool is_shut_out_with(const Unit& other) const;
  bool learns_from(UnitIndex index) const;
  bool repaths_round(const Unit& blocker) const;
  bool is_queueing_behind(UnitIndex index) const;
  bool should_ask(UnitIndex index) const;
  bool ask_for_room(Offset step, const Blockers& blockers);

  // giving_way.cpp
  bool parts_while_yielding(const YieldRequest& request);
  bool makes_room(const YieldRequest& request);
  bool is_needless_turn(const YieldRequest& request, Offset step) const;
  bool yield_by(const YieldRequest& request, Offset step);
  bool yield_toward(const YieldRequest& request, Offset direction, Fixed length);
  Offset along_side_of(const Body& asker, Offset way) const;
  bool sidestep(const YieldRequest& request, Offset way);
  bool has_been_driven_far() const;
  bool has_room_across(Offset right, Fixed room) const;
  bool is_in_the_open(Offset right) const;
  bool has_company(Fixed reach) const;
  bool stands_its_ground(const YieldRequest& request, Offset right) const;
  Offset way_round_obstacle(Offset heading) const;
  bool retreat(YieldRequest request);
  void note_yielding(const YieldRequest& request);

  Simulation& sim_;
  UnitIndex index_;
  Unit& unit_;
  Body& body_;
  Intent& intent_;
  int depth_;
  bool is_yielding_ = false;
};

}  // namespace hullwalk::detail
