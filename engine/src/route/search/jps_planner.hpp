#pragma once

#include "route/grid/jump_point_search.hpp"
#include "route/search/route_planner.hpp"

namespace hullwalk::detail {

/// `Planner::jps`. It scans for jump points if the goal is near, and searches the cached graph of
/// jumps if the goal is far or the scan finds no short path. Any edit of cells restarts it.
class JpsPlanner final : public RoutePlanner {
 public:
  explicit JpsPlanner(JumpPointSearch& near_search) : near_search_(near_search) {}

  void begin(RouteTask& task) override;
  SearchState advance(RouteTask& task, std::uint64_t pause_at) override;
  void write_path(RouteTask& task) override;

 private:
  enum class Method : std::uint8_t { scan, one_jump, graph };

  void begin_far(const RouteTask& task);

  JumpPointSearch& near_search_;
  JumpGraphSearch graph_search_;
  Method method_ = Method::scan;
  std::vector<Point> jump_points_;
};

}  // namespace hullwalk::detail
