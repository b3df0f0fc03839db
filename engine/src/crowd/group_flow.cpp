// Leads a unit along the flow fields of its group's route, segment by segment.

#include <algorithm>

#include "crowd/stages.hpp"

namespace hullwalk::detail {
namespace {

// A segment is extended to stray units up to this many tiles. Beyond that, a unit gets its own
// path.
constexpr std::size_t kMaxTilesPerSegment = 30;
constexpr Fixed kMinSegmentMargin = Fixed::from_int(6);
constexpr Fixed kMaxSegmentMargin = Fixed::from_int(14);

std::uint32_t field_bit_of(const Unit& unit) {
  const UnitProfile profile = UnitProfile::of(unit.radius(), unit.body.movement);
  return 1U << (static_cast<std::uint32_t>(profile.side) + profile.movement * 5) % 32;
}

/// Returns false if the unit's field is not there yet, and the tick's budget is spent.
bool pay_for_field(Simulation& sim, GroupSegment& segment, const Unit& unit) {
  const std::uint32_t bit = field_bit_of(unit);
  if ((segment.counted_fields & bit) != 0) return true;
  if (!sim.may_search()) return false;
  segment.counted_fields |= bit;
  sim.search_work += segment.tiles.size() * kTileArea;
  return true;
}

GroupSegment& segment_of(Simulation& sim, Group& group, std::uint32_t number) {
  if (const auto known = group.segments.find(number); known != group.segments.end())
    return known->second;
  std::vector<Segments::node_type>& spares = sim.scratch.spare_segments;
  if (!spares.empty()) {
    spares.back().key() = number;
    group.segments.insert(std::move(spares.back()));
    spares.pop_back();
  }
  const Fixed margin = std::clamp(Fixed::from_int(group.half_width.to_int(Rounding::ceil)),
                                  kMinSegmentMargin, kMaxSegmentMargin);
  GroupSegment& segment = group.segments[number];
  segment.counted_fields = 0;
  segment.tiles.reserve(kMaxTilesPerSegment);
  group.route.make_segment(sim.world.data(), number, group.radius, group.movement, margin, segment);
  for (const UnitIndex index : group.members) {
    const Unit& unit = sim.state.units[index];
    if (unit.corridor.segment == number && !segment.tiles.empty() &&
        segment.tiles.size() < kMaxTilesPerSegment / 2 &&
        distance_between(unit.at(), group.route.point_at(group.route.target_of(number))).raw() <
            3 * MeasuredPath::kSegmentLength)
      add_tiles_near(sim.world.data(), unit.at(), unit.radius() + kOneCell, segment.tiles);
  }
  return segment;
}

/// Adds the tiles between a unit and the segment's target. Returns false if that cannot help.
bool extend_segment_to_unit(Simulation& sim, const Group& group, const Unit& unit,
                            GroupSegment& segment) {
  if (!sim.may_search()) return false;
  const Path& path = sim.plan_route(
      query_from(unit.body, group.route.point_at(group.route.target_of(unit.corridor.segment))));
  if (path.status != Status::reached) return false;
  MeasuredPath& measured = sim.scratch.path_to_segment;
  measured.assign(path.points);
  std::vector<TileIndex>& tiles = sim.scratch.extended_tiles;
  tiles = segment.tiles;
  for (ArcLength arc_length = 0;
       arc_length <= measured.length() && tiles.size() <= kMaxTilesPerSegment;
       arc_length += ArcLength{2} * kOneCell.raw())
    add_tiles_near(sim.world.data(), measured.point_at(arc_length), unit.radius() + kOneCell * 2,
                   tiles);
  if (tiles.size() == segment.tiles.size() || tiles.size() > kMaxTilesPerSegment) return false;
  segment.tiles = tiles;
  segment.counted_fields = 0;
  return true;
}

/// A field knows nothing of free rectangles. A unit slides round a short one in the open, but one
/// that is long or may close a gap would lead it far astray.
bool is_cut_off_by_a_rect(const Simulation& sim, const Group& group, const Unit& unit) {
  constexpr Fixed kLongestHarmless = Fixed::from_int(4);
  const RectIndex& rects = sim.world.data().rects;
  if (rects.empty()) return false;
  const Point target = group.route.point_at(group.route.target_of(unit.corridor.segment));
  const GrownWorld<Fixed> cells(sim.world.data(), unit.radius(), unit.body.movement,
                                ObstacleFilter::cells);
  const auto is_at_a_wall = [&](Point at) {
    return cells.blocked_quadrants(to_vec<Fixed>(within_limits(at))) != Quadrants{};
  };
  bool is_cut_off = false;
  rects.for_each_touching(bounding_rect(unit.at(), target), [&](const Rect& rect) {
    const Rect round = grown(rect, unit.radius());
    is_cut_off = is_cut_off || std::max(rect.x1 - rect.x0, rect.y1 - rect.y0) > kLongestHarmless ||
                 is_at_a_wall({round.x0, round.y0}) || is_at_a_wall({round.x1, round.y0}) ||
                 is_at_a_wall({round.x0, round.y1}) || is_at_a_wall({round.x1, round.y1});
  });
  return is_cut_off;
}

const FlowField& field_for(Simulation& sim, const Group& group, const GroupSegment& segment,
                           const Unit& unit) {
  return sim.flows.field(segment, UnitProfile::of(group.radius, group.movement),
                         UnitProfile::of(unit.radius(), unit.body.movement));
}

std::optional<FlowStep> step_in(const Simulation& sim, const FlowField& field, const Unit& unit) {
  const GrownWorld<Fixed> obstacles = sim.obstacles_for(unit.body);
  return follow_flow(field, obstacles, unit.at(), unit.radius(),
                     closed_quadrants(obstacles, unit.at(), unit.body.came_from));
}

ArcLength distance_to_target(const FlowField& field, FlowStep step) {
  return ArcLength{step.distance} * (Fixed::kOne / kFlowPerCell) / field.min_cost;
}

bool is_in_next_segment(const Unit& unit, const FlowField& field, FlowStep step) {
  return unit.corridor.segment > 0 &&
         distance_to_target(field, step) <= MeasuredPath::kSegmentOverlap;
}

/// Returns false if the unit has come to the end of the flow.
bool head_for(const Simulation& sim, const Group& group, Unit& unit, Intent& intent, Point target,
              ArcLength distance_left) {
  Corridor& corridor = unit.corridor;
  corridor.distance_left = distance_left;
  // The flow ends amid the spots, and the unit's own spot may be round a corner, so it leaves the
  // flow for the last stretch. A unit that gets there ahead of the march leaves too, since
  // waiting would count as being stalled.
  const ArcLength last_stretch =
      group.march.is_on ? 0 : distance_between(unit.place.spot, group.route.points().back()).raw();
  if (corridor.distance_left <= last_stretch + kOneCell.raw()) return false;
  intent.target = target;
  if (!group.march.is_on) keep_abreast(sim, group, unit, intent);
  const bool is_ahead =
      group.march.is_on &&
      corridor.distance_left + (kTuning.easing_distance + group.half_depth).raw() <
          group.route.length() - group.march.leader;
  if (is_ahead) intent.speed = std::min(share_of(group.speed, 2, 3), intent.speed);
  return true;
}

bool head_along_flow(const Simulation& sim, const Group& group, Unit& unit, Intent& intent,
                     const FlowField& field, FlowStep step) {
  const ArcLength beyond = group.route.length() - group.route.target_of(unit.corridor.segment);
  if (!head_for(sim, group, unit, intent, step.target, distance_to_target(field, step) + beyond))
    return false;
  intent.field = &field;
  return true;
}

/// Where the field is of no use, a unit stays with its group while it sees one of the route's next
/// corners.
bool head_along_route(const Simulation& sim, const Group& group, Unit& unit, Intent& intent) {
  constexpr std::size_t kCornersTried = 3;
  // The route and the field may each lead back to where the other takes over.
  if (unit.progress.setbacks > 0) return false;
  const MeasuredPath& route = group.route;
  const ArcLength passed =
      std::clamp<ArcLength>(route.length() - unit.corridor.distance_left, 0, route.length());
  const ArcLength horizon = passed + MeasuredPath::kSegmentOverlap;
  const std::size_t leg = route.leg_at(passed);
  for (std::size_t corner = std::min(leg + kCornersTried, route.points().size() - 1); corner > leg;
       --corner) {
    if (route.arc_length_of(corner - 1) >= horizon) continue;
    const ArcLength arc_length = std::min(route.arc_length_of(corner), horizon);
    const Point target = route.point_at(arc_length);
    const Offset way = offset_between(unit.at(), target);
    if (dot(way, offset_between(route.points()[corner - 1], route.points()[corner])) <= 0 ||
        !has_short_cut(sim, unit.body, target))
      continue;
    const ArcLength left = length_of(way).raw() + route.length() - arc_length;
    unit.corridor.segment = route.segment_at(route.length() - left);
    return head_for(sim, group, unit, intent, target, left);
  }
  return false;
}

}  // namespace

void hand_out_fields(Simulation& sim) {
  for (const auto& [number, group] : sim.state.groups) {
    const Unit* last = nullptr;
    const FlowField* field = nullptr;
    for (const UnitIndex index : group.members) {
      if (sim.intents[index].sees_slot) continue;
      const Unit& unit = sim.state.units[index];
      if (last == nullptr || last->corridor.segment != unit.corridor.segment ||
          last->radius() != unit.radius() || last->body.movement != unit.body.movement) {
        const auto known = group.segments.find(unit.corridor.segment);
        const bool is_paid_for = known != group.segments.end() && !known->second.tiles.empty() &&
                                 (known->second.counted_fields & field_bit_of(unit)) != 0;
        field = is_paid_for ? &field_for(sim, group, known->second, unit) : nullptr;
        last = &unit;
      }
      sim.intents[index].field = field;
    }
  }
}

bool follow_known_field(const Simulation& sim, const Group& group, Unit& unit, Intent& intent) {
  const FlowField* field = std::exchange(intent.field, nullptr);
  if (field == nullptr || is_cut_off_by_a_rect(sim, group, unit)) return false;
  const std::optional<FlowStep> step = step_in(sim, *field, unit);
  return step && !is_in_next_segment(unit, *field, *step) &&
         head_along_flow(sim, group, unit, intent, *field, *step);
}

bool follow_group_flow(Simulation& sim, Group& group, Unit& unit, Intent& intent) {
  Corridor& corridor = unit.corridor;
  // The loop ends, since each round moves on to the next segment or adds tiles to this one.
  while (true) {
    if (is_cut_off_by_a_rect(sim, group, unit)) return head_along_route(sim, group, unit, intent);
    GroupSegment& segment = segment_of(sim, group, corridor.segment);
    if (segment.tiles.empty() || !pay_for_field(sim, segment, unit)) return false;
    const FlowField& field = field_for(sim, group, segment, unit);
    const std::optional<FlowStep> step = step_in(sim, field, unit);
    if (!step) {
      if (!extend_segment_to_unit(sim, group, unit, segment)) return false;
      continue;
    }
    // It goes on with this field until there is work to spare for the next.
    if (!is_in_next_segment(unit, field, *step) ||
        !pay_for_field(sim, segment_of(sim, group, corridor.segment - 1), unit))
      return head_along_flow(sim, group, unit, intent, field, *step);
    --corridor.segment;
  }
}

}  // namespace hullwalk::detail
