#pragma once

#include "route/search/navigation_cache.hpp"
#include "route/search/route_planner.hpp"
#include "route/visibility/taut_search.hpp"

namespace hullwalk::detail {

/// `Planner::shortest`. It searches the visibility graph, so its path is taut as it is found.
class ShortestPlanner final : public RoutePlanner {
 public:
  void begin(RouteTask& task) override {
    const Query& query = task.query;
    const Point end = task.endpoints.end;
    search_.begin(
        NavigationCache::visibility(task.data(), query.radius, query.movement, ObstacleFilter::all),
        query.start, task.endpoints.closed, {{bounding_rect(end, end)}}, task.work);
  }

  SearchState advance(RouteTask& task, std::uint64_t pause_at) override {
    return search_.advance(task.grown_world(true), task.work, pause_at);
  }

  void write_path(RouteTask& task) override {
    task.path.points.assign(1, task.query.start);
    search_.append_path(task.path.points);
  }

 private:
  TautSearch search_;
};

}  // namespace hullwalk::detail
