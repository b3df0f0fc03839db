#include "oracles/path_oracle.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "oracles/ferry_oracle.hpp"
#include "oracles/passage.hpp"
#include "oracles/promises.hpp"
#include "scene/scene_text.hpp"

namespace hullwalk::farm {
namespace {

Failure wrong_status(const Trial& trial, std::string_view truth, std::string_view reason,
                     Vec spot) {
  const std::string_view said = name_of(trial.answer.reply);
  return {invariant::kPathStatus, fmt::format("{}-not-{}", said, truth),
          fmt::format("the answer is '{}', but {}", said, reason), spot};
}

MaybeFailure check_start(const Trial& trial) {
  const PathQuery& query = trial.query;
  const Reply reply = trial.answer.reply;
  if (reply == Reply::blocked) {
    if (trial.tight().free_diagonals(query.start).empty()) return std::nullopt;
    return wrong_status(trial, "free", "the unit fits at its start", query.start);
  }
  if (trial.exact().free_diagonals(query.start).empty() &&
      trial.loose().free_diagonals(query.start).empty()) {
    return wrong_status(trial, "blocked", "the unit does not fit at its start", query.start);
  }
  if ((reply == Reply::out_of_area && !query.margin) ||
      (reply == Reply::out_of_work && !query.budget)) {
    return wrong_status(trial, "unlimited", "the query sets no such limit", query.start);
  }
  return std::nullopt;
}

MaybeFailure check_endpoints(const Trial& trial) {
  const Polyline& points = trial.answer.points;
  const Reply reply = trial.answer.reply;
  if (reply != Reply::reached && reply != Reply::nearest && reply != Reply::out_of_area) {
    return std::nullopt;
  }
  if (points.empty()) return Failure(invariant::kPathEndpoints, "no-points", "the path is empty");
  const auto give_or_take = [&](Vec point) {
    return Box::around(point, point).grown(trial.traits.tolerance);
  };
  if (!give_or_take(points.front()).holds(trial.query.start)) {
    return Failure(invariant::kPathEndpoints, "misses-start",
                   fmt::format("the path begins at {}, not at the start {}",
                               to_text(points.front()), to_text(trial.query.start)),
                   points.front());
  }
  if (reply == Reply::reached &&
      trial.query.shortfall(give_or_take(points.back())
                                .closest_to(trial.query.goal_box().closest_to(points.back()))) !=
          0) {
    return Failure(invariant::kPathEndpoints, "misses-goal",
                   fmt::format("the path ends at {}, not at the goal {}", to_text(points.back()),
                               to_text(trial.query.goal)),
                   points.back());
  }
  return std::nullopt;
}

bool leaves_on_wrong_side(const Trial& trial) {
  if (!trial.query.from) return false;
  const Polyline points = without_repeats(trial.answer.points);
  const std::vector<Vec> exits = trial.exact().exits(trial.query);
  return points.size() > 1 && std::none_of(exits.begin(), exits.end(), [&](Vec diagonal) {
           return leans_toward(points[1] - points[0], diagonal);
         });
}

MaybeFailure check_valid(const Trial& trial) {
  std::optional<Trespass> trespass = find_trespass(trial.exact(), trial.answer.points);
  if (!trespass && leaves_on_wrong_side(trial))
    trespass = {Trespass::Kind::pinch, trial.query.start};
  if (trespass && trial.traits.tolerance > 0) {
    trespass = find_trespass(trial.loose(), trial.answer.points);
  }
  if (!trespass) return std::nullopt;
  return Failure(invariant::kPathValid, trespass->witness(),
                 fmt::format("the path {} at {}", trespass->phrase(), to_text(trespass->spot)),
                 trespass->spot);
}

/// Most unreachable goals lie in an obstacle. If no free point at all is closer than the path's
/// end, nobody need work out the zones of the whole map.
bool ends_on_closest_free_point(const Trial& trial) {
  constexpr Coord kWorthTrying = 32 * kCell;
  if (trial.answer.points.empty() || !trial.query.has_point_goal()) return false;
  const Vec goal = trial.query.goal;
  const Vec end = trial.answer.points.back();
  const Coord reach = std::abs(end.x - goal.x) + std::abs(end.y - goal.y);
  if (reach == 0 || reach > kWorthTrying) return false;
  const Zones near(trial.exact().within(Box::around(goal, goal).grown(reach)));
  const std::optional<Vec> closest = closest_point(near.faces(), goal);
  return !closest || squared_distance(*closest, goal) >= squared_distance(end, goal);
}

/// The faces that the unit can reach even if the obstacles grow by the subject's tolerance.
std::vector<Box> surely_reachable(const Trial& trial) {
  const PathQuery& query = trial.query;
  const std::vector<Vec> exits = trial.tight().exits(query);
  if (trial.answer.reply == Reply::out_of_area) {
    const Box area = Box::around(query.start, query.goal_box().closest_to(query.start))
                         .grown(2 * query.margin.value_or(0));
    return Zones(trial.tight().within(area)).reachable(query.start, exits);
  }
  return trial.ground.zones(query.radius + trial.traits.tolerance).reachable(query.start, exits);
}

MaybeFailure check_gap(const Trial& trial, const std::vector<Box>& reachable, Vec closest) {
  const PathQuery& query = trial.query;
  const Vec end = trial.answer.points.back();
  if (!trial.traits.anywhere) closest = closest_centre(reachable, query.goal).value_or(closest);
  const double gap = distance_in_cells(end, query.goal_box().closest_to(end));
  const double least = distance_in_cells(closest, query.goal_box().closest_to(closest));
  const bool is_close_enough = trial.traits.tolerance > 0
                                   ? gap <= least + in_cells(trial.traits.tolerance)
                                   : query.shortfall(end) <= query.shortfall(closest);
  if (is_close_enough) return std::nullopt;
  return Failure(invariant::kPathNearest, "stops-short",
                 fmt::format("the path ends {:.5f} from the goal, and {} is only {:.5f} from it",
                             gap, to_text(closest), least),
                 closest);
}

MaybeFailure check_unreachable(const Trial& trial) {
  const Reply reply = trial.answer.reply;
  if (reply != Reply::nearest && reply != Reply::none && reply != Reply::out_of_area) {
    return std::nullopt;
  }
  if (ends_on_closest_free_point(trial)) return std::nullopt;
  const Vec goal = trial.query.goal;
  const std::vector<Box> reachable = surely_reachable(trial);
  const std::optional<Vec> closest = closest_point(reachable, trial.query.goal_box());
  if (closest && trial.query.shortfall(*closest) == 0)
    return wrong_status(trial, "reached", "the goal can be reached", goal);
  if (!trial.traits.nearest) return std::nullopt;
  if (reply == Reply::none) {
    return wrong_status(trial, "nearest", "the subject promises the nearest point", goal);
  }
  return closest ? check_gap(trial, reachable, *closest) : std::nullopt;
}

}  // namespace

MaybeFailure check_path(const Trial& trial) {
  if (trial.query.ferry) {
    MaybeFailure failure = check_ferry(trial);
    return failure ? failure : check_expectations(trial);
  }
  for (const auto check : {check_start, check_endpoints, check_valid, check_unreachable, check_taut,
                           check_shortest, check_octile, check_work, check_expectations}) {
    if (MaybeFailure failure = check(trial)) return failure;
  }
  return std::nullopt;
}

}  // namespace hullwalk::farm
