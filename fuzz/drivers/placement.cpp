#include "drivers/placement.hpp"

#include <algorithm>
#include <utility>

namespace hullwalk::farm {
namespace {

/// The step that is most nearly parallel to `way` without being so, and no longer than it.
Vec nearly_parallel(Vec way) {
  // The last convergent but one of its slope.
  Vec before{0, 1};
  Vec last{1, 0};
  for (Coord a = std::abs(way.x), b = std::abs(way.y); b != 0; a = std::exchange(b, a % b)) {
    before = std::exchange(last, Vec{a / b * last.x + before.x, a / b * last.y + before.y});
  }
  return {way.x < 0 ? -before.x : before.x, way.y < 0 ? -before.y : before.y};
}

}  // namespace

Coord Placement::length(Coord longest) {
  const auto limit = random.pick<Coord>({step, kCell, 3 * kCell, longest / 3, longest});
  return random.on_lattice(step, std::min(limit, longest), step);
}

Coord Placement::off_by_one() { return random.one_in(6) ? random.sign() * step : 0; }

Coord Placement::gap() { return (random.one_in(3) ? 0 : 2 * radius) + off_by_one(); }

Box Placement::anywhere() {
  const Vec size{length(area.x1 - area.x0), length(area.y1 - area.y0)};
  const Vec low = random.point_in(
      {area.x0 - size.x / 2, area.y0 - size.y / 2, area.x1 - size.x / 2, area.y1 - size.y / 2},
      step);
  return Box::around(low, low + size);
}

Box Placement::beside_something(const Box& shape) {
  const bool by_the_edge = obstacles.empty() || random.one_in(8);
  const Box other = by_the_edge ? area : random.pick(obstacles);
  // Corner to corner takes a rare choice on both axes, so it gets a share of its own.
  const std::size_t relations = random.one_in(4) ? 2 : 6;
  // Returns the new low side along one axis.
  const auto place = [&](Coord low, Coord high, Coord size) {
    switch (random.below(relations)) {
      case 0: return by_the_edge ? low + gap() : high + gap();
      case 1: return by_the_edge ? high - gap() - size : low - gap() - size;
      case 2: return low + off_by_one();
      case 3: return high - size + off_by_one();
      default: return random.on_lattice(low - size, high, step);
    }
  };
  const Vec size = shape.high() - shape.low();
  const Vec low{place(other.x0, other.x1, size.x), place(other.y0, other.y1, size.y)};
  return Box::around(low, low + size);
}

std::vector<Box> Placement::enclosure() {
  const Box yard = (obstacles.empty() || random.one_in(2) ? anywhere() : random.pick(obstacles))
                       .grown(round_up(radius, step) + length(3 * kCell));
  const Box out = yard.grown(length(2 * kCell));
  // Walls that stop at the yard's corners meet in pinches.
  const Box ends = random.one_in(3) ? yard : out;
  std::vector<Box> walls{{ends.x0, out.y0, ends.x1, yard.y0},
                         {ends.x0, yard.y1, ends.x1, out.y1},
                         {out.x0, yard.y0, yard.x0, yard.y1},
                         {yard.x1, yard.y0, out.x1, yard.y1}};
  if (random.one_in(3)) return walls;
  const std::size_t gated = random.below(4);
  Box rest = walls[gated];
  const Coord gate = gap() + (random.one_in(2) ? step : 0);
  if (gated < 2) {
    walls[gated].x1 = random.on_lattice(yard.x0, yard.x1, step);
    rest.x0 = walls[gated].x1 + gate;
  } else {
    walls[gated].y1 = random.on_lattice(yard.y0, yard.y1, step);
    rest.y0 = walls[gated].y1 + gate;
  }
  walls.push_back(rest);
  return walls;
}

std::vector<Box> Placement::rank_of_units() {
  const Coord side = std::max(round_up(2 * radius, step), length(kCell));
  Box unit = beside_something({0, 0, side, side});
  const Coord pitch = side + (random.one_in(2) ? gap() : random.on_lattice(0, 2 * radius, step));
  const Vec stride = random.pick<Vec>({{pitch, 0}, {0, pitch}, {pitch, pitch}, {pitch, -pitch}});
  std::vector<Box> units;
  for (std::size_t count = 2 + random.below(5); count > 0; --count, unit = unit.moved(stride)) {
    units.push_back(unit);
  }
  return units;
}

Vec Placement::grown_corner() {
  const Box box = obstacles.empty() || random.one_in(12) ? area.grown(-radius)
                                                         : random.pick(obstacles).grown(radius);
  return {random.pick({box.x0, box.x1}), random.pick({box.y0, box.y1})};
}

Vec Placement::point() {
  const Vec free = random.point_in(area.grown(-radius), std::min(step, kCell / 2));
  switch (random.below(8)) {
    case 0: return grown_corner() + Vec{off_by_one(), off_by_one()};
    case 1: return {grown_corner().x, grown_corner().y};
    case 2: return random.one_in(2) ? Vec{grown_corner().x, free.y} : Vec{free.x, grown_corner().y};
    case 3: return grown_corner() + random.point_in(Box{}.grown(2 * kCell), step);
    default: return free;
  }
}

Vec Placement::goal_from(Vec start) {
  switch (random.below(12)) {
    case 0: return {start.x, point().y};
    case 1: return {point().x, start.y};
    case 2:
    case 3: {
      const Vec corner = grown_corner();
      return corner + corner - start + Vec{off_by_one(), 0};
    }
    case 4: return random.point_in(area.grown(4 * kCell), step);
    case 5: {
      if (step > 1) return point();
      // It misses the corner, or cuts it, by far less than one unit.
      const Vec corner = grown_corner();
      const Vec hair = nearly_parallel(corner - start);
      return corner + (random.one_in(2) ? hair : corner - start - hair);
    }
    default: return point();
  }
}

Box Placement::across(const PathQuery& query) {
  constexpr Coord kShares = 64;
  const Vec way = query.goal - query.start;
  const Coord share = random.between(0, kShares);
  const Vec at = query.start + Vec{way.x * share / kShares, way.y * share / kShares} +
                 random.point_in(Box{}.grown(query.radius + kCell), kCell / 2);
  const auto reach = random.pick<Coord>({1, kCell, 3 * kCell});
  const Vec half = random.point_in({1, 1, reach, reach}, 1);
  Box cells = Box::around(at - half, at + half).covering_cells();
  // Often on one side only of a tile's border, so that the other side has no news of it.
  for (const auto& [low, high] : {std::pair(&cells.x0, &cells.x1), {&cells.y0, &cells.y1}}) {
    const Coord border = round_down(*high - 1, kTile);
    if (border > *low && !random.one_in(4)) *random.pick({low, high}) = border;
  }
  return cells;
}

std::optional<Vec> Placement::pinch() {
  if (obstacles.empty()) return std::nullopt;
  const Box one = random.pick(obstacles).grown(radius);
  for (const Box& obstacle : obstacles) {
    const Box shared = obstacle.grown(radius).clipped(one);
    if (shared.low() == shared.high()) return shared.low();
  }
  return std::nullopt;
}

PathQuery Placement::query() {
  // A blocked start tests little, so try a few.
  const auto is_inside_something = [&](Vec at) {
    return std::any_of(obstacles.begin(), obstacles.end(),
                       [&](const Box& box) { return box.grown(radius - 1).holds(at); });
  };
  PathQuery query{.start = point(), .radius = radius};
  for (int tries = 0; tries < 3 && is_inside_something(query.start); ++tries) query.start = point();
  const std::optional<Vec> on_a_pinch = random.one_in(4) ? pinch() : std::nullopt;
  query.start = on_a_pinch.value_or(query.start);
  query.goal = goal_from(query.start);
  if (random.one_in(on_a_pinch ? 2 : 16))
    query.from = query.start + random.point_in(Box{}.grown(kCell), kCell);
  if (random.one_in(24)) query.margin = length(4 * kCell);
  if (random.one_in(48)) query.budget = random.below(100);
  return query;
}

}  // namespace hullwalk::farm
