#pragma once

#include "route/search/route_planner.hpp"

namespace hullwalk::detail {

/// `Planner::shortest`. It searches the visibility graph, so its path is taut as it is found.
class ShortestPlanner final : public RoutePlanner {
 public:
  explicit ShortestPlanner(TautSearch& search) : search_(search) {}

  void begin(RouteTask& task) override {
    const Point end = task.endpoints.end;
    task.begin_on_corners(search_, task.sees_rects(), task.endpoints.closed,
                          {{bounding_rect(end, end)}});
  }

  SearchState advance(RouteTask& task, std::uint64_t pause_at) override {
    return search_.advance(task.work, pause_at);
  }

  void write_path(RouteTask& task) override {
    task.set_taut_path_from(search_, GraphTarget::kExact);
  }

 private:
  TautSearch& search_;
};

}  // namespace hullwalk::detail
