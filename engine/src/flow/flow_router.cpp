// The planner `flow`. It plans a route over the portals, and traces a point along the flow fields
// of that route's segments, as a unit of a crowd would move.
//
// Emerson, "Crowd Pathfinding and Steering Using Flow Field Tiles", Game AI Pro, 2013.

#include <numeric>

#include "flow/measured_path.hpp"
#include "local/range_cut.hpp"
#include "local/reproducer.hpp"
#include "route/grid/endpoints.hpp"
#include "route/search/navigation_cache.hpp"
#include "route/search/route_job.hpp"
#include "route/search/route_smoother.hpp"
#include "world/collision.hpp"

namespace hullwalk {
namespace detail {

/// The implementation of FlowRouter.
class FlowTracer {
 public:
  FlowTracer(const World& world, std::size_t cache_bytes)
      : world_(world), cache_(world.data(), cache_bytes) {}

  const Path& find_path(const Query& query, const FlowOptions& options) {
    path_ = router_.find_path(world_, query,
                              {.planner = Planner::hpa,
                               .verify = options.verify,
                               .on_failure = options.on_failure,
                               .guarantees_cost = false});
    if (path_.points.size() < 2 || path_.points.front() == path_.points.back()) return path_;
    route_.assign(path_.points);
    WorkMeter work;
    const WalkOptions walk_options;
    WalkContext<Fixed> context{
        {world_.data(), query.radius, query.movement, ObstacleFilter::cells}, walk_options, work};
    path_.points.resize(1);
    for (std::uint32_t left = options.whole_map ? 1 : route_.segment_at(0) + 1; left > 0; --left) {
      if (!follow_segment(context.world, query, left - 1, options.whole_map)) break;
    }
    finish_path(query);
    if (options.smooth) {
      smoother_.smooth(context, {world_.data(), query.movement, block_side(query.radius)},
                       closed_quadrants(context.world, query.start, query.came_from), path_.points);
      cut_at_range(context.world, query, path_.points);
    }
    path_.work += work.spent();
    if (options.smooth && !context.stopped()) {
      const RouteOptions guaranteed{.planner = Planner::hpa, .verify = false};
      path_ = last_stages_.finish_path(world_, query, guaranteed, path_);
    }
    if (options.verify && !can_follow_path(context.world, path_.points, query.came_from))
      context.fail("path-blocked");
    if (path_.points.back() != route_.points().back() &&
        !Goal::of(query).is_reached_at(path_.points.back()))
      context.fail("path-endpoints");
    cache_.trim();
    if (!context.stopped()) return path_;
    path_ = {Status::error, Error::self_check_failed, {}, path_.work};
    if (options.on_failure)
      options.on_failure(
          {context.failed_check, write_reproducer(world_, query, {{}, {}, options.smooth, false})});
    return path_;
  }

  std::optional<double> integrated_cost(const Query& query) {
    if (validate(world_, query) != Error::none) return std::nullopt;
    const NodeGrid& grid = NavigationCache::zones(world_.data(), query.radius, query.movement).grid;
    const StartNodes from(grid, query);
    const StartNodes to(grid, {.start = query.goal, .radius = query.radius});
    if (from.count == 0 || to.count == 0) return std::nullopt;
    cache_.trim();
    const UnitProfile profile = UnitProfile::of(query.radius, query.movement);
    const std::uint32_t cost = cache_.field({to.begin()->node, all_tiles()}, profile, profile)
                                   .distance_at(from.begin()->node);
    return cost == FlowField::kUnreached ? std::nullopt
                                         : std::optional(static_cast<double>(cost) / kFlowPerCell);
  }

  FlowStats stats() const { return cache_.stats(); }

 private:
  static constexpr Fixed kMargin = Fixed::from_int(6);

  std::vector<TileIndex> all_tiles() const {
    std::vector<TileIndex> tiles(world_.data().tiling.count());
    std::iota(tiles.begin(), tiles.end(), TileIndex{0});
    return tiles;
  }

  std::optional<Point> came_from(const Query& query) const {
    return path_.points.size() > 1 ? path_.points[path_.points.size() - 2] : query.came_from;
  }

  /// Follows a segment's field until the next segment takes over. Returns false if the field does
  /// not lead that far.
  bool follow_segment(const GrownWorld<Fixed>& grown_world, const Query& query,
                      std::uint32_t number, bool whole_map) {
    const UnitProfile profile = UnitProfile::of(query.radius, query.movement);
    route_.make_segment(world_.data(), number, query.radius, query.movement, kMargin, segment_);
    if (segment_.tiles.empty()) return false;
    if (whole_map) segment_.tiles = all_tiles();
    cache_.trim();
    const FlowField& field = cache_.field(segment_, profile, profile);
    const std::int64_t enough =
        number == 0 ? 0
                    : MeasuredPath::kSegmentOverlap / Fixed::kOne * kFlowPerCell * field.min_cost;
    // A point takes at most two steps on any node, which bounds the loop.
    for (std::size_t steps = 2 * field.cells.size(); steps > 0; --steps) {
      const Point at = path_.points.back();
      const auto step = follow_flow(field, grown_world, at, query.radius,
                                    closed_quadrants(grown_world, at, came_from(query)));
      if (!step) break;
      ++path_.work;
      if (step->distance <= enough) return true;
      extend_path(path_.points, step->target);
    }
    return false;
  }

  /// Adds a route from the last node to the exact end. It covers the rest of the way if a field
  /// stopped early.
  void finish_path(const Query& query) {
    const Query rest{path_.points.back(), route_.points().back(), query.radius, came_from(query),
                     query.movement};
    const Path& path = router_.find_path(
        world_, rest, {.planner = Planner::hpa, .verify = false, .guarantees_cost = false});
    path_.work += path.work;
    for (const Point point : path.points) extend_path(path_.points, point);
    // From a pinch, the flow may have taken the side that does not lead there.
    if (path.status != Status::reached) path_.points = route_.points();
  }

  const World& world_;
  FlowCache cache_;
  Router router_;
  RouteJob last_stages_;
  RouteSmoother smoother_;
  MeasuredPath route_;
  FlowSegment segment_;
  Path path_;
};

}  // namespace detail

class FlowRouter::State : public detail::FlowTracer {
  using FlowTracer::FlowTracer;
};

FlowRouter::FlowRouter(const World& world, std::size_t cache_bytes)
    : state_(std::make_unique<State>(world, cache_bytes)) {}
FlowRouter::FlowRouter(FlowRouter&& other) noexcept = default;
FlowRouter& FlowRouter::operator=(FlowRouter&& other) noexcept = default;
FlowRouter::~FlowRouter() = default;

const Path& FlowRouter::find_path(const Query& query, const FlowOptions& options) {
  return state_->find_path(query, options);
}
std::optional<double> FlowRouter::integrated_cost(const Query& query) {
  return state_->integrated_cost(query);
}
FlowStats FlowRouter::stats() const { return state_->stats(); }

}  // namespace hullwalk
