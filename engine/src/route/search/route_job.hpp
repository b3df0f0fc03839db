#pragma once

#include "route/search/astar_planner.hpp"
#include "route/search/cost_guarantee.hpp"
#include "route/search/hpa_planner.hpp"
#include "route/search/jps_planner.hpp"
#include "route/search/shortest_planner.hpp"

namespace hullwalk::detail {

/// Takes one query through its stages: direct answer, search, smoothing, detours round rectangles,
/// cost guarantee and self-check. The job can pause during the search, and only there.
class RouteJob {
 public:
  static constexpr std::uint64_t kNoPause = WorkMeter::kUnlimited;

  RouteJob() = default;
  RouteJob(const RouteJob&) = delete;
  RouteJob& operator=(const RouteJob&) = delete;

  /// The world and the options must stay alive until the job is done.
  void begin(const World& world, const Query& query, const RouteOptions& options);

  /// Spends about `allowance` more steps. Returns true once path() is the answer.
  bool advance(std::uint64_t allowance);

  /// Brings the data that a paused job reads up to date. Returns false if edits could have changed
  /// its answer, and it must begin again.
  bool refresh();

  /// Takes a path that was found in another way through the last two stages alone.
  const Path& finish_path(const World& world, const Query& query, const RouteOptions& options,
                          const Path& path);

  std::uint64_t work() const { return task_.work.spent(); }
  const Path& path() const { return task_.path; }

 private:
  enum class Stage : std::uint8_t { fresh, searching, done };

  WalkContext<Fixed> make_context(bool with_rects, WorkMeter& work) const {
    return {task_.grown_world(with_rects), walk_options_, work};
  }
  RoutePlanner& choose_planner();
  void begin_search();
  /// Turns what the search has found into the final path.
  void build_path(WalkContext<Fixed>& context);

  void finish(WalkContext<Fixed>& context);

  RouteTask task_;
  WalkOptions walk_options_;
  Stage stage_ = Stage::done;
  RoutePlanner* planner_ = nullptr;
  /// The world's revisions when the search last began or resumed.
  std::uint64_t revision_ = 0;
  std::uint64_t rect_revision_ = 0;

  /// Two planners share this search, so that its memory grows only once.
  JumpPointSearch jump_search_;
  AStarPlanner astar_;
  JpsPlanner jps_{jump_search_};
  HpaPlanner hpa_{jump_search_};
  ShortestPlanner shortest_;
  CostGuarantee cost_guarantee_;
};

}  // namespace hullwalk::detail
