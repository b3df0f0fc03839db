#pragma once

#include "route/search/route_planner.hpp"

namespace hullwalk::detail {

/// The stage of `Planner::automatic` that leads a route among cells round free rectangles. It tries
/// short detours first. Where rectangles close the way, it has the planner avoid that tile, and as
/// a last resort it leaves the whole query to the edge walk.
class RectAvoidance {
 public:
  void begin(RouteTask& task);
  /// Returns false if it has paused.
  bool advance(RouteTask& task, WalkContext<Fixed>& context, RoutePlanner& planner);

 private:
  enum class Stage : std::uint8_t { detouring, rerouting, smoothing, done };

  void conclude(RouteTask& task, WalkContext<Fixed>& context, Detours::Outcome outcome);

  Stage stage_ = Stage::done;
};

}  // namespace hullwalk::detail
