#include "subjects/planners.hpp"

#include <cfloat>
#include <memory>

#include "hullwalk/walk.hpp"
#include "legacy/float_walk.hpp"
#include "legacy/pathfinder.hpp"
#include "subjects/failed_check.hpp"
#include "subjects/levels.hpp"

namespace hullwalk::farm {
namespace {

// What this build does to floating point. Known failures of float planners are listed by it.
#if defined(__FAST_MATH__)
constexpr std::string_view kFloats = "fast-math";
#elif FLT_EVAL_METHOD == 2
constexpr std::string_view kFloats = "x87";
#elif defined(__FMA__) || defined(__FP_FAST_FMAF) || defined(__ARM_FEATURE_FMA)
constexpr std::string_view kFloats = "fma";
#else
constexpr std::string_view kFloats = "sse2";
#endif

template <class AnyWalker>
PlannerInfo::Planner create_walker() {
  return [walker = std::make_shared<AnyWalker>()](SceneWorld& scene, const PathQuery& query) {
    std::vector<Polyline> hulls;
    std::string failed_check;
    WalkOptions options{.work_budget = query.budget};
    if (query.margin) options.search_margin = Fixed::from_raw(*query.margin);
    options.on_hull = [&](std::span<const Point> hull) { hulls.push_back(to_polyline(hull)); };
    options.on_failure = noting_in(failed_check);
    Answer answer = to_answer(walker->find_path(scene.world(), scene.to_query(query), options));
    answer.hulls = std::move(hulls);
    if (!failed_check.empty()) answer.text = failed_check;
    return answer;
  };
}

template <Planner kPlanner>
PlannerInfo::Planner create_router() {
  return [router = std::make_shared<Router>()](SceneWorld& scene, const PathQuery& query) {
    return answer_by_route(*router, kPlanner, scene, query);
  };
}

PlannerInfo::Planner create_crowd() {
  return [route = create_router<Planner::automatic>()](SceneWorld& scene, const PathQuery& query) {
    return query.ticks != 0 ? scene.crowd().play(query.ticks) : route(scene, query);
  };
}

PlannerInfo::Planner create_flow() { return answer_by_flow; }

PlannerInfo::Planner create_levels() {
  return [levels = std::make_shared<Levels>()](SceneWorld& scene, const PathQuery& query) {
    return levels->answer(scene, query);
  };
}

PlannerInfo::Planner create_legacy() {
  return [finder = legacy::Pathfinder()](SceneWorld& scene, const PathQuery& query) mutable {
    std::vector<Polyline> hulls;
    const auto on_hull = [&](std::span<const Point> hull) { hulls.push_back(to_polyline(hull)); };
    Answer answer = to_answer(finder.find_path(scene.world(), scene.to_query(query), on_hull));
    answer.hulls = std::move(hulls);
    answer.work.reset();
    return answer;
  };
}

/// Takes the straight line whenever it is hardly shorter than the true path.
PlannerInfo::Planner create_canary() {
  return [walk = create_walker<Walker>()](SceneWorld& scene, const PathQuery& query) {
    Answer answer = walk(scene, query);
    const Answer straight{Reply::reached, {query.start, query.goal}};
    if (answer.reply == Reply::reached && answer.length() < straight.length() * 1.01)
      answer.points = straight.points;
    return answer;
  };
}

std::vector<PlannerInfo> list_planners() {
  Traits walk = Traits::any_scene();
  walk.nearest = walk.taut = true;

  Traits walk_float = walk;
  walk_float.floats = kFloats;

  Traits legacy = walk_float;
  legacy.taut = legacy.from = legacy.limits = false;
  legacy.convex_hulls = true;

  walk.terrain = walk.ranges = true;
  Traits automatic = walk;
  automatic.taut = false;
  automatic.routes = true;
  Traits hpa = automatic;
  hpa.rects = hpa.limits = false;
  const Traits flow = hpa;
  Traits crowd = automatic;
  crowd.crowd = true;
  Traits grid = hpa;
  grid.octile = hpa.ferries = true;
  Traits shortest = automatic;
  shortest.shortest = true;
  shortest.limits = false;
  return {{"walk", walk, create_walker<Walker>},
          {"shortest", shortest, create_router<Planner::shortest>},
          {"auto", automatic, create_router<Planner::automatic>},
          {"astar", grid, create_router<Planner::astar>},
          {"jps", grid, create_router<Planner::jps>},
          {"hpa", hpa, create_router<Planner::hpa>},
          {"flow", flow, create_flow},
          {std::string(kCrowdPlanner), crowd, create_crowd},
          {"levels", automatic, create_levels, "", true},
          {"walk-float", walk_float, create_walker<legacy::FloatWalker>, "walk"},
          {"legacy", legacy, create_legacy}};
}

}  // namespace

const std::vector<PlannerInfo>& planners() {
  static const std::vector<PlannerInfo> all = list_planners();
  return all;
}

const PlannerInfo* find_planner(std::string_view name) {
  static const PlannerInfo canary = [] {
    Traits traits = planners().front().traits;
    traits.terrain = traits.ranges = false;
    return PlannerInfo{std::string(kCanary), traits, create_canary};
  }();
  if (name == kCanary) return &canary;
  for (const PlannerInfo& planner : planners()) {
    if (planner.name == name) return &planner;
  }
  return nullptr;
}

std::string planner_names() {
  std::string names;
  for (const PlannerInfo& planner : planners()) names += (names.empty() ? "" : ", ") + planner.name;
  return names;
}

}  // namespace hullwalk::farm
