#pragma once

#include "route/search/hpa_planner.hpp"

namespace hullwalk::detail {

/// `Planner::automatic`. Where all ground costs the same, a weighted search of the visibility graph
/// gives a far goal a path that is taut and keeps the bound on cost, with no further work. The
/// portals serve every other query, and those for which that search grows too large.
class AutoPlanner final : public RoutePlanner {
 public:
  AutoPlanner(HpaPlanner& portals, TautSearch& corners) : portals_(portals), corners_(corners) {}

  void begin(RouteTask& task) override;
  SearchState advance(RouteTask& task, std::uint64_t pause_at) override;
  void write_path(RouteTask& task) override;
  CellRect prepare_to_resume(const RouteTask& task) override;

 private:
  enum class Method : std::uint8_t { portals, straight_line, corners };

  HpaPlanner& portals_;
  TautSearch& corners_;
  Method method_ = Method::portals;
  /// The reading of the work meter at which the portals take over.
  std::uint64_t gives_up_at_ = 0;
};

}  // namespace hullwalk::detail
