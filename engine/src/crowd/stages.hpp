#pragma once

// The parts of the mover, by their files. Each owns one part of a Unit.

#include <span>

#include "crowd/simulation.hpp"

namespace hullwalk::detail {

// roster.cpp

/// Adds a unit that has nothing but its id.
UnitIndex enrol_unit(Simulation& sim);
void discharge_unit(Simulation& sim, UnitId id);
/// Closes the gaps that removed units have left. That changes the indices of the others.
void close_gaps(Simulation& sim);

// orders.cpp

/// The units are sorted, and none is there twice.
void give_order(Simulation& sim, const std::vector<UnitIndex>& units,
                const Destination& destination, Queueing queueing);
/// Sends the passengers and the transport to one landing. Returns false if they share none.
bool arrange_meeting(Simulation& sim, const std::vector<UnitIndex>& passengers,
                     UnitIndex transport);
void stop_unit(Unit& unit, Activity activity);
void start_queued_orders(Simulation& sim);
/// For units that had arrived when their order was repeated: they arrive again, or in the end set
/// out for their spots.
void update_repeats(Simulation& sim);
void heed_repeat(Unit& unit);

// groups.cpp

/// Gives the units of one order their routes and places, from where they stand now. `taken` are the
/// places that they must leave to others.
void plan_order(Simulation& sim, std::vector<UnitIndex> units, std::vector<Rect> taken = {});
/// Drops the members that have left, the segments that all have passed, and empty groups.
void prune_groups(Simulation& sim);

// formation.cpp

/// Gives each unit a slot, for a formation that sets out along this heading.
void form_ranks(Simulation& sim, std::span<const UnitIndex> members, Offset heading);
/// The room that a unit takes up in a formation.
Fixed spacing_of(const Body& body);

// march.cpp

/// Ends marches, and has the others step aside for walls and armies.
void steer_formations(Simulation& sim);
/// Gives a member of a marching group its slot for this tick.
void place_slot(const Group& group, const Unit& unit, Intent& intent);
void move_leaders(Simulation& sim);

// armies.cpp

/// Along the group's route, eased over its width.
Offset heading_of(const Group& group, ArcLength arc_length);
/// Sets each group's wanted sidestep and its veer.
void let_armies_pass(Simulation& sim);

// places.cpp

/// Gives each unit a spot of its own round `centre`: its slot if it has one and that is free.
void claim_places(Simulation& sim, std::span<const UnitIndex> units, Point centre, Offset heading,
                  std::vector<Rect> taken);
/// For the units that were sent to a point alone, or have found that they cannot reach their spots.
void claim_missing_places(Simulation& sim);
/// Lets a unit change places with a neighbour, if each is then closer to its own.
void swap_places(Simulation& sim, UnitIndex index);

// ring_places.cpp

/// Where the unit's centre must be for it to have arrived.
Goal goal_of(const Simulation& sim, const Unit& unit);
bool has_free_place(Simulation& sim, UnitIndex index);
/// For an order with a range or a rectangle, and for a chase.
void update_ring_place(Simulation& sim, UnitIndex index);

// chases.cpp

/// Keeps a chaser's order in step with its target. Returns false if that leaves nothing to claim.
bool follow_target(Simulation& sim, UnitIndex index);

// corridor.cpp

/// Forgets the unit's way and its record of progress.
void reset_way(Unit& unit);
/// Gives a unit its own path to its spot, or toward the goal if it cannot reach that.
void plan_own_path(Simulation& sim, Unit& unit);
/// What is left of the unit's path, or of its group's route.
struct RestOfWay {
  Point from;
  std::span<const Point> corners;
};
RestOfWay rest_of_way(Simulation& sim, const Unit& unit);
/// Whether the unit can go straight to a point, over ground that is no dearer than that at the
/// ends.
bool has_short_cut(const Simulation& sim, const Body& body, Point to);
/// One step of a fast unit could take it past its target, or to the wrong side of a wall.
bool keeps_target_in_sight(const Simulation& sim, const Body& body, Offset step, Point target);
/// Whether the unit could head for another spot with no search; and does so.
bool can_retarget(const Simulation& sim, const Unit& unit, Point spot);
void retarget(Simulation& sim, Unit& unit, Point spot);
/// These two write only to the unit itself, so they can run on any thread. The second leaves the
/// units that need a new field or a search to follow_corridor().
void look_for_slot(Simulation& sim, UnitIndex index);
void follow_known_corridor(Simulation& sim, UnitIndex index);
void follow_corridor(Simulation& sim, UnitIndex index);

// lanes.cpp

/// Shifts the intent's target to the right half of a passage, while friends come the other way.
void keep_to_lane(Simulation& sim, UnitIndex index);
/// Shifts the target that the flow gave a member of a loose group, to its own share of the room
/// beside a wall.
void keep_abreast(const Simulation& sim, const Group& group, const Unit& unit, Intent& intent);

// ground.cpp

/// The cost of the cheapest cell that the point touches.
int cost_at(const WorldData& world, const Body& body, Point at);
bool keeps_to_cheap_ground(const WorldData& world, const Body& body, Point from, Point to);
/// An estimate, from the ground under the unit's centre.
ArcLength cost_of_way(const WorldData& world, const Body& body, Point from,
                      std::span<const Point> waypoints);

// group_flow.cpp

/// Gives each unit that cannot see its slot the field of its segment, if that has been paid for.
void hand_out_fields(Simulation& sim);
/// Sets the intent's target from that field. Returns false if it takes more than that.
bool follow_known_field(const Simulation& sim, const Group& group, Unit& unit, Intent& intent);
/// Sets the intent's target. Returns false if the unit must leave the flow for a path of its own.
bool follow_group_flow(Simulation& sim, Group& group, Unit& unit, Intent& intent);

// unit_detours.cpp

/// Runs the search that the unit asked for when it bumped into another.
void detour_after_bump(Simulation& sim, UnitIndex index);
/// For a unit that sees one ahead that will not give way, and cannot simply steer past it.
void detour_in_advance(Simulation& sim, UnitIndex index);
/// After a unit has been held up or pushed aside, its detour may no longer be the best way.
void reconsider_detour(Unit& unit);

// deferring.cpp

/// Returns true if the unit waits for others to pass or walks beside them, and so does not steer.
bool defer_to_seniors(Simulation& sim, UnitIndex index);

// avoidance.cpp

void avoid(Simulation& sim, UnitIndex index);

// parting.cpp

/// Sets the intent's aim, if the unit overlaps another.
void aim_out_of_others(Simulation& sim, UnitIndex index);
/// Where to head straight out fails, it plans a way out and keeps that as the unit's detour.
void update_escape(Simulation& sim, UnitIndex index);
/// Such a way may lead through a unit that it is deep in already, and that cannot make room.
bool may_escape_through(const Unit& unit, const Unit& other);

// pushing.cpp

/// Whether the unit could go that way, if the friends ahead of it moved on as a row.
bool has_room_to_push(const Simulation& sim, UnitIndex index, Offset way);
/// The shortest such way along an axis that leads out of all that it overlaps; zero if there is
/// none.
Offset way_to_push_out(const Simulation& sim, UnitIndex index);

// resting.cpp

/// The intent of an idle unit: to get out of another, or back to its spot.
void rest(Simulation& sim, UnitIndex index);
void update_rest(Simulation& sim, UnitIndex index);

// motion.cpp

/// On the ground that it stands on.
Fixed top_speed_of(const Simulation& sim, const Body& body);
/// Turns the unit, and limits its step by its turn rate and its acceleration.
void limit_motion(Simulation& sim, UnitIndex index);

// contacts.cpp

void resolve_contacts(Simulation& sim, std::size_t island);
/// Does the part of resolving a unit's contacts that can run before, on any thread.
void look_ahead_of_step(Simulation& sim, UnitIndex index);
void run_timers(Simulation& sim, UnitIndex index);

// arrival.cpp

void end_order(Simulation& sim, UnitIndex index, GiveUpReason reason);
/// The part of that which a game sees.
void report_end_of_order(Simulation& sim, Unit& unit, GiveUpReason reason);
/// Reads only the unit's neighbours, and the unit that it chases.
void update_progress(Simulation& sim, UnitIndex index);
/// Ends the unit's order, or reacts to its stalling.
void act_on_progress(Simulation& sim, UnitIndex index);

// moving_out.cpp

/// Returns true if the unit has moved.
bool move_out_of_obstacles(Simulation& sim, UnitIndex index);

// edits.cpp

void react_to_edits(Simulation& sim);

// tick.cpp

void run_tick(Simulation& sim);

}  // namespace hullwalk::detail
