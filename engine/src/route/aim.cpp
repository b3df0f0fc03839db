#include "route/aim.hpp"

#include <limits>

#include "route/closest_point.hpp"
#include "world/passage.hpp"

namespace hullwalk::detail {
namespace {

Aim aim_from(const ZoneLayer& layer, const Query& query, const Footholds::Side& side,
             WorkMeter& work) {
  const Goal goal = Goal::of(query);
  const ZoneId zone = layer.zones.zone_of(side.node);
  Aim aim{Status::reached, side.node, side.closed, clamped(query.start, goal.rect)};
  std::optional<Node> to = foothold_in_zone(layer, aim.end, query.radius, zone, side.node);
  if (!to) {
    aim.end = closest_point_in_zone(layer, zone, query, work);
    to = foothold_in_zone(layer, aim.end, query.radius, zone, side.node);
    if (!goal.holds(aim.end)) aim.status = Status::nearest;
  }
  aim.to = to.value_or(side.node);
  aim.takes_any_in_range = aim.status == Status::reached && !goal.is_point();
  return aim;
}

}  // namespace

Footholds::Footholds(const NodeGrid& grid, const Query& query) {
  std::array<std::optional<Node>, 4> nodes;
  Quadrants blocked = 0;
  for (Quadrant quadrant = 0; quadrant < 4; ++quadrant) {
    nodes[quadrant] = grid.foothold(query.start, query.radius, quadrant);
    if (!nodes[quadrant]) blocked |= only(quadrant);
  }
  const Quadrants closed = closed_quadrants(blocked, query.start, query.came_from);
  const Vec<Fixed> ahead = to_vec<Fixed>(query.goal) - to_vec<Fixed>(query.start);
  // The side that faces the goal comes first.
  for (const Quadrants wanted : {quadrants_toward(ahead), all_but(quadrants_toward(ahead))}) {
    for (Quadrant quadrant = 0; quadrant < 4; ++quadrant) {
      if ((wanted & ~closed & only(quadrant)) == 0 || (count > 0 && !is_pinch(closed))) continue;
      sides[count++] = {nodes[quadrant].value_or(Node{}),
                        is_pinch(closed) ? all_but(only(quadrant)) : closed};
    }
  }
}

std::optional<Node> foothold_in_zone(const ZoneLayer& layer, Point at, Fixed radius, ZoneId zone,
                                     Node near) {
  const auto distance = [&](Node node) {
    return magnitude(node.x - near.x) + magnitude(node.y - near.y);
  };
  std::optional<Node> best;
  for (Quadrant quadrant = 0; quadrant < 4; ++quadrant) {
    const std::optional<Node> node = layer.grid.foothold(at, radius, quadrant);
    if (node && layer.zones.zone_of(*node) == zone && (!best || distance(*node) < distance(*best)))
      best = node;
  }
  return best;
}

Aim take_aim(const ZoneLayer& layer, const Query& query, WorkMeter& work) {
  const Goal goal = Goal::of(query);
  Aim best;
  for (const Footholds::Side& side : Footholds(layer.grid, query)) {
    const Aim aim = aim_from(layer, query, side, work);
    if (best.status == Status::blocked || goal.shortfall(aim.end) < goal.shortfall(best.end))
      best = aim;
  }
  return best;
}

Target::Target(const NodeGrid& grid, const Query& query, const Aim& aim)
    : grid_(&grid),
      goal_(Goal::of(query)),
      radius_(query.radius),
      aim_(aim),
      core_{aim.to.x, aim.to.y, aim.to.x + 1, aim.to.y + 1} {
  if (is_one_node()) return;
  // A unit in a node's block is at most a cell from where it stands on the node, each way.
  const Fixed to_corner = Fixed::from_raw(std::int64_t{grid.side()} * (Fixed::kOne / 2));
  const Rect& rect = goal_.rect;
  core_ = grown(cells_touching({rect.x0 - to_corner, rect.y0 - to_corner, rect.x1 - to_corner,
                                rect.y1 - to_corner}),
                1);
  reach_ = goal_.range.to_int(Rounding::ceil);
}

std::optional<Point> Target::end_within(Node node) const {
  const Point centre = grid_->centre(node);
  if (goal_.holds(centre)) return centre;
  const Point edge =
      goal_.approach(grid_->room_in({node.x, node.y, node.x + 1, node.y + 1}, radius_), centre);
  return goal_.holds(edge) ? std::optional(edge) : std::nullopt;
}

}  // namespace hullwalk::detail
