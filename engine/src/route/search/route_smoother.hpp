#pragma once

#include "local/smoother.hpp"
#include "route/search/path_passes.hpp"

namespace hullwalk::detail {

/// Shortens a valid path without raising its cost. Where costs are uniform, the result is taut.
class RouteSmoother {
 public:
  /// `closed` holds the quadrants in which the path may not leave its start.
  void begin(const NodeCosts& costs, Quadrants closed, const std::vector<Point>& path);
  /// Returns false if it has paused. Until it is done, the path is not valid.
  bool advance(WalkContext<Fixed>& context, const NodeCosts& costs, std::vector<Point>& path);

  /// For a context that never pauses.
  void smooth(WalkContext<Fixed>& context, const NodeCosts& costs, Quadrants closed,
              std::vector<Point>& path) {
    begin(costs, closed, path);
    advance(context, costs, path);
  }

 private:
  enum class Stage : std::uint8_t { skipping_bends, pulling_taut, comparing, done };

  bool skip_bends(WalkContext<Fixed>& context, const NodeCosts& costs, std::vector<Point>& path);
  void begin_pulling(const std::vector<Point>& path);

  Stage stage_ = Stage::done;
  Quadrants closed_ = 0;
  /// While bends are skipped: the last point that has been kept, and the next to be looked at.
  std::size_t kept_ = 0;
  std::size_t next_ = 1;
  Smoother<Fixed> smoother_;
  std::vector<Waypoint<Fixed>> waypoints_;
  std::vector<Point> taut_;
  PathCost taut_cost_;
  PathCost slack_cost_;
};

}  // namespace hullwalk::detail
