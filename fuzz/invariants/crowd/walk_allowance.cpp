#include "invariants/crowd/walk_allowance.hpp"

#include <algorithm>
#include "rules/square/grid_distances.hpp"

namespace hullwalk::farm {
namespace {

// A journey is absurd if it is this many times the longest way that any of its group had to go, and
// then some for giving way.
constexpr double kAbsurdFactor = 3;
constexpr double kCellsOfJostling = 100;

/// All that some unit of the group must go round. A unit that was ever busy since the order counts.
std::vector<Box> obstacles_of(const CrowdState& crowd, const TrackedOrder& order,
                              const Terrain& terrain) {
  std::vector<Box> boxes = terrain.rects();
  for (const Costs& costs : order.classes) {
    const std::vector<Box> shut = terrain.seen_by(costs).blocks();
    boxes.insert(boxes.end(), shut.begin(), shut.end());
  }
  for (const auto& [number, unit] : crowd.units) {
    if (unit.is_busy) boxes.push_back(unit.body());
  }
  for (const auto& [body, tick] : crowd.posts_left) {
    if (tick > order.tick) boxes.push_back(body);
  }
  return boxes;
}

/// The cheapest way is at most this many times as long as the shortest.
double cost_ratio(const TrackedOrder& order, const Terrain& terrain) {
  double ratio = 1;
  for (const Costs& costs : order.classes) {
    std::set<int> prices{costs.of(kLandKind)};
    for (const Edit& paint : terrain.paints()) prices.insert(costs.of(paint.terrain));
    prices.erase(0);
    if (!prices.empty()) ratio = std::max(ratio, 1.0 * *prices.rbegin() / *prices.begin());
  }
  return ratio;
}

/// The most that any walker's way has grown from one map to the next, or with no earlier map, the
/// longest way. None if one of them has no way.
std::optional<double> most_growth(const TrackedOrder::Checkpoint& checkpoint,
                                  const std::optional<GridDistances>& before,
                                  const GridDistances& now) {
  double most = 0;
  for (const auto& [number, walker] : checkpoint.walkers) {
    const std::optional<double> way = now.from(walker.at);
    if (!way) return std::nullopt;
    most = std::max(most, *way - (before ? before->from(walker.at).value_or(0) : 0));
  }
  return most;
}

}  // namespace

WalkAllowances::Way WalkAllowances::way_of(const CrowdState& crowd, const TrackedOrder& order) {
  Way way{order.checkpoints.size()};
  Terrain terrain(crowd.ground.terrain().bounds().high());
  std::size_t applied = 0;
  std::optional<GridDistances> before;
  for (std::size_t i = 0; i < order.checkpoints.size(); ++i) {
    for (; applied < order.checkpoints[i].edits; ++applied) terrain.apply(crowd.edits[applied]);
    GridDistances now(terrain.bounds(), obstacles_of(crowd, order, terrain), order.widest_radius,
                      order.move()->goal);
    const std::optional<double> growth = most_growth(order.checkpoints[i], before, now);
    if (!growth) {
      way = {way.checkpoints};
      before.reset();
      continue;
    }
    const double ratio = cost_ratio(order, terrain);
    // Paint changes which way is the cheapest without changing any distance.
    const double longer =
        ratio > 1 ? ratio * most_growth(order.checkpoints[i], {}, now).value_or(0) : *growth;
    way.length += longer;
    way.setbacks += way.since && longer > 0 ? 1 : 0;
    way.since = way.since.value_or(i);
    before = std::move(now);
  }
  return way;
}

WalkAllowance WalkAllowances::of(const CrowdState& crowd, const TrackedUnit& unit) {
  const TrackedOrder& order = *unit.order;
  if (const std::string_view reason = order.why_no_single_way(); !reason.empty())
    return {.why_unknown = reason};
  const double spare = kCellsOfJostling + order.file_length();
  const double straight =
      distance_in_cells(order.checkpoints.front().walkers.begin()->second.at, order.move()->goal);
  if (unit.travelled <= spare + kAbsurdFactor * straight)
    return {spare + kAbsurdFactor * straight, straight};

  Way& way = ways_[unit.order];
  if (way.checkpoints != order.checkpoints.size()) way = way_of(crowd, order);
  if (!way.since) return {.why_unknown = "not all of the group has a way to the goal on the grid"};
  const auto& walkers = order.checkpoints[*way.since].walkers;
  const auto walker = walkers.find(unit.number());
  if (walker == walkers.end()) return {.why_unknown = "the unit had come to rest before"};
  const double before = walker->second.travelled;
  // A group that turns round passes through itself.
  return {before + spare + way.setbacks * order.file_length() + kAbsurdFactor * way.length,
          before + way.length};
}

}  // namespace hullwalk::farm
