#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "base/slots.hpp"
#include "crowd/unit.hpp"
#include "flow/flow_cache.hpp"
#include "flow/measured_path.hpp"

namespace hullwalk::detail {

/// No formation is wider or deeper than this, so that its slots stay within the coordinate limits.
inline constexpr Fixed kMaxFormationSide = Fixed::from_int(400);

struct GroupSegment : FlowSegment {
  /// A bit for each kind of unit whose field has been counted as work. What is in the cache must
  /// change no result, so a field counts whenever it might have to be made.
  std::uint32_t counted_fields = 0;
};

/// Flow segments, keyed by their numbers along a route.
using Segments = std::map<std::uint32_t, GroupSegment>;

/// A formation on the move. A virtual leader at its centre goes along the route.
struct March {
  bool is_on = false;
  ArcLength leader = 0;
  /// How far the leader keeps to the right of the route, for a wall or another army.
  Fixed sidestep{};
};

/// The units of one order that stand together, and so share a route.
struct Group {
  std::vector<UnitIndex> members{};
  /// The route is for a unit as wide and as restricted as any member.
  Fixed radius{};
  ClassId movement{};
  MeasuredPath route{};
  /// All members have passed the legs of the route before this one.
  std::uint32_t rear_leg = 0;
  bool may_be_outdated = false;
  March march{};
  Segments segments{};
  Route swept_tiles{};

  // These follow from the members, on each tick.
  Fixed speed{};
  Fixed half_width{};
  Fixed half_depth{};
  /// For an army that comes the other way: how far the group should be to its right, and for a
  /// loose group, what its members add to their headings.
  Fixed wanted_sidestep{};
  Offset veer{};
};

/// How the world differs from what it was on the last tick.
struct WorldChanges {
  struct Cell {
    std::int32_t x = 0;
    std::int32_t y = 0;
    /// As it was, from WorldData::cell_at().
    std::uint16_t before = 0;
  };

  bool has_ticked = false;
  std::vector<Cell> cells{};
  bool have_rects_changed = false;
  std::vector<Rect> rects_before{};
};

/// What a UnitId names.
struct Slot {
  /// It is odd while the slot is in use.
  std::uint32_t generation = 0;
  UnitIndex index = 0;
};

/// Everything that is saved and hashed, beside the changes of the world.
struct CrowdState {
  CrowdRules rules{};
  std::uint64_t ticks = 0;
  std::uint32_t orders = 0;
  /// The stream and the goal of the latest order since the last tick; zero if there is none.
  std::uint32_t open_stream = 0;
  Point open_stream_goal{};
  std::uint32_t groups_made = 0;
  /// In the order in which they were added.
  std::vector<Unit> units{};
  std::vector<Slot> slots{};
  std::vector<std::uint32_t> free_slots{};
  std::map<std::uint32_t, Group> groups{};

  bool contains(UnitId id) const { return is_live(slots, id); }
  UnitIndex index_of(UnitId id) const { return slots[id.slot].index; }
  const Unit& unit(UnitId id) const { return units[index_of(id)]; }
};

}  // namespace hullwalk::detail
