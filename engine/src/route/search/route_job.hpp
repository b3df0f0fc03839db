#pragma once

#include "route/search/astar_planner.hpp"
#include "route/search/auto_planner.hpp"
#include "route/search/cost_guarantee.hpp"
#include "route/search/jps_planner.hpp"
#include "route/search/rect_avoidance.hpp"
#include "route/search/shortest_planner.hpp"

namespace hullwalk::detail {

/// Takes one query through its stages: direct answer, search, smoothing, detours round rectangles,
/// self-check and cost guarantee. The job can pause in any of them but the first.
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
  enum class Stage : std::uint8_t {
    fresh,
    searching,
    smoothing,
    detouring,
    checking,
    proving,
    done
  };

  WalkContext<Fixed> make_context(bool with_rects, WorkMeter& work) const {
    return {task_.grown_world(with_rects), walk_options_, work};
  }
  RoutePlanner& choose_planner();
  /// Runs the present stage, and returns the next. That is the same one if it has paused.
  Stage run_stage(WalkContext<Fixed>& context);
  Stage search(WalkContext<Fixed>& context);
  Stage smooth(WalkContext<Fixed>& context);
  Stage after_smoothing(WalkContext<Fixed>& context);
  Stage after_detours(WalkContext<Fixed>& context);
  Stage begin_checking();
  Stage check(WalkContext<Fixed>& context);
  /// Whether the first stage still comes to the same result. If not, the search has the wrong goal.
  bool has_same_premises();

  RouteTask task_;
  WalkOptions walk_options_;
  Stage stage_ = Stage::done;
  RoutePlanner* planner_ = nullptr;
  /// The work that the job had spent when its search ended.
  std::uint64_t work_of_search_ = 0;
  /// A box round the route that the search has found.
  CellRect route_area_;
  /// The world's revisions when the job last began or resumed.
  std::uint64_t revision_ = 0;
  std::uint64_t rect_revision_ = 0;

  /// The stages share these two searches, so that their memory grows only once.
  JumpPointSearch jump_search_;
  TautSearch taut_search_;
  AStarPlanner astar_;
  JpsPlanner jps_{jump_search_};
  HpaPlanner hpa_{jump_search_};
  AutoPlanner auto_{hpa_, taut_search_};
  ShortestPlanner shortest_{taut_search_};
  RectAvoidance rect_avoidance_;
  PathCheck check_;
  CostGuarantee cost_guarantee_{taut_search_};
};

}  // namespace hullwalk::detail
