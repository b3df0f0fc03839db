#pragma once

#include <cstdint>

#include "geometry/offset.hpp"

namespace hullwalk::detail {

/// Every figure that shapes how a crowd moves. Lengths are in cells, and times in ticks. To change
/// one changes the hashes, but makes no step illegal.
struct CrowdTuning {
  // The automatic search budget, in steps.

  std::uint64_t least_search_budget = 8192;
  std::uint64_t search_budget_for_a_unit = 6;

  // The corridor.

  /// A unit that is further from its slot or its spot follows the flow.
  Fixed sight = Fixed::from_int(20);
  /// A route that is no longer than this is held to the router's bound on cost. For a longer one
  /// the proof is dear, and a bend matters less, unless free rectangles force the bend.
  Fixed longest_guaranteed_route = Fixed::from_int(64);
  /// After an edit, each route is looked at once within this time, for a way that has opened.
  std::uint32_t ticks_to_find_openings = 32;
  /// A blocked unit detours if that adds at most this much, round a moving unit or an idle one. It
  /// always detours round a unit that will not give way.
  Fixed detour_round_mover = Fixed::from_int(2);
  Fixed detour_round_idler = Fixed::from_int(4);
  std::uint8_t ticks_between_detours = 10;
  /// A long detour avoids all units within this distance that will not give way.
  Fixed long_detour_reach = Fixed::from_int(32);
  std::uint8_t ticks_between_long_detours = 50;
  /// After so long, a unit takes a detour of any length even round one that is under way.
  std::uint32_t longest_wait_for_a_mover = 400;
  /// In steps. Where there is no way, an edge walk would otherwise trace half of the map.
  std::uint64_t most_work_for_a_detour = 12'000;
  /// Without this limit, a unit could shuttle for ever between two gates that are both blocked.
  std::uint8_t most_long_detours = 3;

  // Lanes.

  /// Between walls that are closer than this, a unit keeps right for friends that it sees coming.
  Fixed widest_passage = Fixed::from_int(10);
  Fixed lane_sight = Fixed::from_int(32);
  /// Smaller groups get past each other unit by unit.
  std::uint32_t least_army = 4;
  std::uint8_t ticks_between_looks_for_oncoming = 8;
  /// For each lane of a passage. Larger groups get through sooner in turns.
  std::uint32_t largest_group_for_a_lane = 11;

  // Avoidance.

  /// A collision counts if it comes before the unit has gone this far.
  Fixed look_ahead = cell_fraction(7, 2);
  Fixed passing_margin = cell_fraction(1, 64);
  /// What counts against a direction. To make no way at all costs 1,024.
  std::int64_t cost_of_collision = 512;
  std::int64_t cost_of_straying = 320;
  std::int64_t cost_of_turning = 384;
  std::int64_t cost_of_changing_sides = 200;
  std::int64_t cost_of_keeping_left = 20;
  /// A unit that has had to ask for room heads straight on for this long.
  std::uint8_t ticks_of_insisting = 24;

  // Contacts.

  /// A shorter step is not worth taking, unless it ends on the unit's target.
  Fixed shortest_step = cell_fraction(1, 64);
  /// A unit turns back at most once in this time.
  std::uint8_t ticks_between_reversals = 6;
  /// After this many it waits twice as long each time, and it forgets one in the second time.
  std::uint8_t reversals_borne = 3;
  std::uint32_t ticks_to_forget_a_reversal = 256;
  /// How long a unit stands before it asks a friend that is going its way, or any friend in bumping
  /// mode, for room.
  std::uint8_t ticks_before_asking = 6;
  /// A unit that has given way waits until no unit with right of way has come this close for so
  /// long.
  Fixed deferring_distance = Fixed::from_int(2);
  std::uint8_t ticks_of_deferring = 10;
  /// It goes on beside those that it meets head on, if no obstacle is so close ahead.
  Fixed shortest_free_lane = Fixed::from_int(6);
  /// One that has given way within its own stream stands only for this long.
  std::uint8_t ticks_of_pausing = 3;
  /// Those behind a unit that waits so stay this far apart.
  Fixed holding_gap = cell_fraction(3, 4);
  /// A unit that could not give way for so long takes the right of way itself.
  std::uint8_t ticks_cornered = 20;
  /// In a large group it may merely be waiting for its comrades to make room.
  std::uint8_t ticks_cornered_in_a_crowd = 80;
  std::uint32_t largest_small_group = 8;
  /// Two that can never pass would otherwise take it from each other all the time.
  std::uint8_t ticks_cornered_again = 200;
  /// After so many setbacks in a row, a unit refuses to turn back for twice as long each time.
  std::uint8_t setbacks_borne = 3;
  std::uint16_t shortest_refusal = 16;
  std::uint16_t longest_refusal = 256;
  std::uint16_t longest_idle_refusal = 128;
  /// A unit that has lost this much ground backs off no further, if there is so much room beside
  /// it.
  Fixed longest_retreat_in_the_open = Fixed::from_int(2);
  std::int32_t radii_of_open_ground = 14;
  /// Where a passage has room for the other to pass, a single unit backs off by only so many of its
  /// radii. One in a group backs off by twice that, and by as much again as its goal was away.
  std::int32_t radii_of_retreat_beside_a_lane = 5;

  /// In any other passage, a unit backs off by this much, and by as much again as its goal was
  /// away.
  Fixed longest_retreat = Fixed::from_int(40);
  /// Without this limit, a fast unit would dash far ahead of a slow one that it gives way to.
  Fixed retreat_speed = cell_fraction(1, 4);

  /// A unit is a newcomer for this long after it is added. In the last part of that time it may
  /// pass through units that it overlaps and that will not give way.
  std::uint8_t ticks_as_a_newcomer = 48;
  std::uint8_t ticks_to_break_out = 32;

  /// The longest row that a unit looks along before it pushes.
  int most_units_pushed = 64;

  /// Where far more units stand than fit, only so many move at a time, and they take turns.
  std::uint32_t most_active_in_a_pile = 128;
  std::uint32_t ticks_of_a_turn_in_a_pile = 32;

  // Places and arrival.

  /// A unit takes a place round a rectangle or another unit once it is this close to the range.
  Fixed claiming_distance = Fixed::from_int(8);
  std::uint8_t ticks_between_claims = 8;
  std::uint8_t ticks_between_claims_of_workers = 2;
  /// To a worker, a place behind another unit counts as this much further off.
  Fixed way_round_a_unit = Fixed::from_int(1);
  /// One that finds none free waits this far off, so that the others can come and go.
  Fixed waiting_distance = cell_fraction(5, 2);
  /// A chaser closes in on a standing target at once this often. It then waits twice as long each
  /// time, up to the second count.
  std::uint8_t eager_closings = 2;
  std::uint8_t most_closings_counted = 10;
  /// After so long without progress, a unit settles beside those that have taken its place.
  std::uint32_t ticks_to_settle = 24;
  std::uint32_t ticks_to_leave_the_flow = 60;
  /// A unit whose way is shut by one that will not give way, within this distance, does not slip.
  Fixed reach_of_a_blockade = Fixed::from_int(24);
  /// A queue that has not moved a unit on for so long no longer counts as its progress.
  std::uint32_t longest_wait_in_a_queue = 4000;
  /// An idle unit that has given way returns after this long, or stays if it has not got back in
  /// the longer time.
  std::uint8_t ticks_before_returning = 16;
  std::uint8_t ticks_to_return = 240;
  /// If its order is repeated, it insists on its spot after this long.
  std::uint8_t ticks_to_heed_a_repeat = 32;

  // Formations.

  /// Ranks turn over this distance, not all at once.
  Fixed easing_distance = Fixed::from_int(4);
  /// Two armies begin to go round each other when their fronts are this close.
  Fixed army_sight = Fixed::from_int(24);
};

inline constexpr CrowdTuning kTuning;

}  // namespace hullwalk::detail
