// Saves, loads and hashes a crowd. The order of the fields in Schema is the file format, and it
// also fixes the hash.

#include "crowd/archive.hpp"

#include <algorithm>

#include "crowd/tuning.hpp"

namespace hullwalk::detail {
namespace {

constexpr SaveHeader kCrowdHeader{'H', 'W', 'C', 'R', 'O', 'W', 'D', 2};

/// Lists every saved field once, with its valid range. `Codec` reads, writes or hashes the fields.
template <class Codec>
class Schema {
 public:
  explicit Schema(Codec& codec) : codec_(codec) {}

  void crowd(auto& state, auto& changes) {
    number(state.rules.mode, 0, 1);
    counts(state.rules.slip_after, state.rules.give_up_after, state.rules.search_budget,
           state.orders, state.open_stream, state.groups_made);
    number(state.ticks, 0, kMaxMagnitude);
    point(state.open_stream_goal);
    codec_.list(
        state.units, [&](auto& one) { unit(one); }, 2 * kMaxUnits);
    codec_.list(
        state.slots, [&](auto& slot) { counts(slot.generation, slot.index); }, kMaxUnits);
    codec_.list(state.free_slots, [&](auto& slot) { counts(slot); });
    codec_.map(state.groups, [&](auto& one) { group(one); });
    flags(changes.has_ticked, changes.have_rects_changed);
    codec_.list(changes.cells, [&](auto& cell) {
      number(cell.x, 0, kMaxWorldSide);
      number(cell.y, 0, kMaxWorldSide);
      number(cell.before, 0, WorldData::kHighestCell);
    });
    codec_.list(changes.rects_before, [&](auto& rect) {
      for (auto* side : {&rect.x0, &rect.y0, &rect.x1, &rect.y1})
        length(*side, kMinCoordinate, kMaxCoordinate);
    });
  }

 private:
  void number(auto& value, std::int64_t least, std::int64_t most) {
    code_field(codec_, value, least, most);
  }
  void counts(auto&... values) { (number(values, 0, kMaxCount), ...); }
  void flags(auto&... values) { (number(values, 0, 1), ...); }
  void timers(auto&... values) { (number(values, 0, 255), ...); }
  void length(auto& value, Fixed least, Fixed most) { number(value, least.raw(), most.raw()); }
  void point(auto& value) {
    length(value.x, kMinCoordinate, kMaxCoordinate);
    length(value.y, kMinCoordinate, kMaxCoordinate);
  }
  void offset(auto& value, Fixed most) {
    length(value.x, -most, most);
    length(value.y, -most, most);
  }
  void points(auto& all) {
    codec_.list(all, [&](auto& one) { point(one); });
  }

  void body(auto& one) {
    point(one.position);
    point(one.came_from);
    length(one.radius, Fixed::from_raw(1), kMaxUnitRadius);
    length(one.speed, kMinSpeed, kMaxSpeed);
    counts(one.movement.index);
    number(one.team, 0, UINT16_MAX);
    number(one.mass, 0, UINT16_MAX);
    length(one.acceleration, {}, kMaxSpeed);
    length(one.turn_rate, {}, kMaxSpeed);
    offset(one.velocity, kMaxSpeed);
    offset(one.facing, kOneCell);
  }

  void destination(auto& one) {
    point(one.goal);
    point(one.corner);
    length(one.range, {}, Fixed::from_int(kMaxWorldSide));
    number(one.formation, 0, 3);
    offset(one.facing, kOneCell);
    counts(one.chased.slot, one.chased.generation);
  }

  void orders(auto& one) {
    number(one.state, 0, 3);
    number(one.reason, 0, 3);
    number(one.activity, 0, 3);
    counts(one.number, one.stream, one.unit_count, one.formation);
    destination(one.destination);
    codec_.list(one.queue, [&](auto& queued) {
      destination(queued.destination);
      counts(queued.number);
      flags(queued.is_patrol);
    });
    flags(one.is_between_orders);
    timers(one.repeat_ticks);
    number(one.mass, 0, UINT16_MAX);
    length(one.longest_retreat, {}, kLongestRetreat);
  }

  void corridor(auto& one) {
    counts(one.group, one.segment, one.path.next, one.detour.next);
    points(one.path.points);
    points(one.detour.points);
    flags(one.needs_route, one.may_be_outdated, one.is_detour_needed);
    number(one.distance_left, -kMaxMagnitude, kMaxMagnitude);
    timers(one.detour_cooldown, one.long_detours, one.shut_out_ticks, one.lane_ticks);
  }

  void unit(auto& one) {
    counts(one.id.slot, one.id.generation);
    if (!one.exists()) return;
    body(one.body);
    orders(one.orders);
    corridor(one.corridor);
    flags(one.place.has_caught_up, one.place.has_lent_its_spot);
    number(one.place.closings, 0, kTuning.most_closings_counted);
    point(one.place.spot);
    flags(one.place.is_claimed, one.place.waits_for_one, one.place.is_goal_unreachable,
          one.progress.is_slipping, one.avoidance.holds_back);
    offset(one.place.slot, kMaxFormationSide);
    number(one.avoidance.side, -1, 1);
    length(one.progress.distance_owed, {}, kLongestRetreat * 2);
    number(one.progress.refusing_ticks, 0, kTuning.longest_refusal);
    timers(one.progress.setbacks);
    auto& contact = one.contact;
    timers(one.place.ticks_away, one.avoidance.insisting_ticks, contact.blocked_ticks,
           contact.still_ticks);
    timers(contact.reversal_cooldown, contact.reversals, contact.deferring_ticks,
           contact.cornered_ticks, contact.newcomer_ticks);
    number(contact.right_of_way, 0, kMaxMagnitude);
    number(one.progress.best_distance_left, -2 * kMaxMagnitude, 2 * kMaxMagnitude);
    counts(one.progress.stalled_ticks, one.progress.waited_ticks);
    length(one.progress.distance_given, {}, kLongestRetreat);
  }

  template <class AnyGroup>
  void group(AnyGroup& one) {
    codec_.list(one.members, [&](auto& member) { counts(member); });
    length(one.radius, Fixed::from_raw(1), kMaxUnitRadius);
    counts(one.movement.index, one.rear_leg);
    if constexpr (std::is_const_v<AnyGroup>) {
      points(one.route.points());
    } else {
      std::vector<Point> route_points;
      points(route_points);
      one.route.assign(route_points);
    }
    flags(one.may_be_outdated, one.march.is_on);
    number(one.march.leader, 0, kMaxMagnitude);
    length(one.march.sidestep, -kMaxFormationSide, kMaxFormationSide);
    codec_.map(one.segments, [&](auto& segment) {
      number(segment.target.x, 0, kMaxWorldSide);
      number(segment.target.y, 0, kMaxWorldSide);
      counts(segment.counted_fields);
      codec_.list(segment.tiles, [&](auto& tile) { counts(tile); });
    });
  }

  Codec& codec_;
};

template <class Sink>
auto encode(Sink sink, const CrowdState& state, const WorldChanges& changes) {
  Encoder<Sink> encoder{sink};
  Schema(encoder).crowd(state, changes);
  return sink.finish();
}

bool is_consistent(const CrowdState& state, const Unit& unit, UnitIndex index) {
  const Corridor& corridor = unit.corridor;
  if (unit.orders.is_between_orders && (unit.orders.queue.empty() || !unit.is_under_way()))
    return false;
  if (corridor.path.next > corridor.path.points.size() + 1 ||
      (corridor.path.next == 0 && !corridor.path.points.empty()))
    return false;
  if (corridor.group == 0) return true;
  const auto group = state.groups.find(corridor.group);
  return group != state.groups.end() && unit.is_walking() &&
         corridor.segment <= group->second.route.segment_at(0) &&
         std::binary_search(group->second.members.begin(), group->second.members.end(), index);
}

bool are_slots_consistent(const CrowdState& state) {
  std::vector<std::uint32_t> free_slots;
  for (std::uint32_t number = 0; number < state.slots.size(); ++number) {
    const Slot& slot = state.slots[number];
    if (slot.generation % 2 == 0) {
      free_slots.push_back(number);
    } else if (slot.index >= state.units.size() ||
               state.units[slot.index].id != UnitId{number, slot.generation}) {
      return false;
    }
  }
  std::vector<std::uint32_t> listed = state.free_slots;
  std::sort(listed.begin(), listed.end());
  return listed == free_slots;
}

bool is_consistent(const CrowdState& state) {
  for (const auto& [number, group] : state.groups) {
    const bool are_members_there =
        group.members.empty() || (std::is_sorted(group.members.begin(), group.members.end()) &&
                                  group.members.back() < state.units.size());
    if (number == 0 || number > state.groups_made || group.route.points().empty() ||
        !are_members_there)
      return false;
  }
  for (UnitIndex index = 0; index < state.units.size(); ++index) {
    const Unit& unit = state.units[index];
    if (!is_consistent(state, unit, index) ||
        (unit.exists() && (!state.contains(unit.id) || state.index_of(unit.id) != index)))
      return false;
  }
  return are_slots_consistent(state);
}

bool fits_world(const WorldData& world, const CrowdState& state, const WorldChanges& changes) {
  const auto is_on_the_map = [&](const auto& entry) {
    const std::vector<TileIndex>& tiles = entry.second.tiles;
    return std::all_of(tiles.begin(), tiles.end(),
                       [&](TileIndex tile) { return tile < world.tiling.count(); });
  };
  return std::all_of(state.units.begin(), state.units.end(),
                     [&](const Unit& unit) { return world.has(unit.body.movement); }) &&
         std::all_of(
             changes.cells.begin(), changes.cells.end(),
             [&](const WorldChanges::Cell& cell) { return world.contains(cell.x, cell.y); }) &&
         std::all_of(changes.rects_before.begin(), changes.rects_before.end(),
                     [](const Rect& rect) { return rect.x0 < rect.x1 && rect.y0 < rect.y1; }) &&
         std::all_of(state.groups.begin(), state.groups.end(), [&](const auto& entry) {
           const Group& group = entry.second;
           return world.has(group.movement) &&
                  std::all_of(group.segments.begin(), group.segments.end(), is_on_the_map);
         });
}

}  // namespace

std::vector<std::uint8_t> save_crowd(const CrowdState& state, const WorldChanges& changes,
                                     const WorldData& world) {
  SaveWriter writer(kCrowdHeader);
  writer(world.width);
  writer(world.height);
  return encode(std::move(writer), state, changes);
}

Error load_crowd(std::span<const std::uint8_t> bytes, const WorldData& world, CrowdState& state,
                 WorldChanges& changes) {
  Result<Decoder> decoder = Decoder::open(bytes, kCrowdHeader);
  if (!decoder) return decoder.error();
  decoder->number(0, world.width, world.width);
  decoder->number(0, world.height, world.height);
  if (!decoder->is_valid) return Error::save_of_another_world;
  if (decoder->version == 1) {
    read_version_1(*decoder, state);
  } else {
    Schema(*decoder).crowd(state, changes);
  }
  if (!decoder->is_whole() || !is_consistent(state)) return Error::damaged_save;
  return fits_world(world, state, changes) ? Error::none : Error::save_of_another_world;
}

std::uint64_t hash_crowd(const CrowdState& state, const WorldChanges& changes) {
  return encode(SaveHasher{}, state, changes);
}

}  // namespace hullwalk::detail
