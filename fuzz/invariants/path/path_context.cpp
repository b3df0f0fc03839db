#include "invariants/path/path_context.hpp"

#include <fmt/format.h>
#include "base/decimals.hpp"
#include "invariants/check_counts.hpp"
#include "scene/scene_text.hpp"

namespace hullwalk::farm {

bool PathContext::has_path() const {
  return reply.status == PathStatus::reached || reply.status == PathStatus::nearest ||
         reply.status == PathStatus::out_of_area;
}

bool PathContext::denies_the_goal() const {
  return reply.status == PathStatus::nearest || reply.status == PathStatus::none ||
         reply.status == PathStatus::out_of_area;
}

bool PathContext::claims_unset_limit() const {
  return (reply.status == PathStatus::out_of_area && !query.margin) ||
         (reply.status == PathStatus::out_of_work && !query.budget);
}

bool PathContext::start_fits() const {
  if (!start_fits_) start_fits_ = rules.fits(query, 0) || rules.fits(query, -traits.tolerance);
  return *start_fits_;
}

std::string_view PathContext::why_points_are_moot() const {
  if (query.ferry ? reply.status != PathStatus::reached : !has_path())
    return "the answer has no path";
  const bool may_set_out = start_fits() || traits.start_in_wall;
  return !query.ferry && (!may_set_out || claims_unset_limit()) ? kEarlierFailure : "";
}

const std::optional<ClosestReachable>& PathContext::better_end() const {
  if (better_end_) return *better_end_;
  // Where only `none` is owed, a goal in an obstacle needs no flood.
  if (reply.status == PathStatus::none && query.has_point_goal() &&
      !rules.fits({.start = query.goal, .radius = query.radius, .costs = query.costs},
                  traits.tolerance))
    return better_end_.emplace();
  if (!reply.points.empty() && rules.is_closest_free_point(query, reply.points.back()))
    return better_end_.emplace();
  std::optional<Box> area;
  if (reply.status == PathStatus::out_of_area)
    area = Box::around(query.start, query.goal_box().closest_to(query.start))
               .grown(2 * query.margin.value_or(0));
  return better_end_.emplace(rules.closest_reachable(query, traits.tolerance, area));
}

std::optional<std::string> PathContext::why_not_nearest() const {
  if (reply.points.empty() || !better_end()) return std::nullopt;
  const Coord given = rules.squared_gap(query, reply.points.back());
  const Coord least = rules.squared_gap(query, better_end()->end);
  const double gap = std::sqrt(given) / kCell;
  const double least_gap = std::sqrt(least) / kCell;
  if (traits.tolerance > 0 && !traits.moves_on_a_grid()
          ? gap <= least_gap + in_cells(traits.tolerance)
          : given <= least)
    return std::nullopt;
  return fmt::format("the path ends {0:.{3}f} from the goal, and {1} is only {2:.{3}f} from it",
                     gap, to_text(better_end()->end), least_gap,
                     decimals_to_tell_apart(gap, least_gap));
}

double PathContext::length_slack() const {
  if (traits.moves_on_a_grid()) return 0;
  // Each point may be off by the tolerance along both axes, which changes two legs.
  return 3 * static_cast<double>(reply.points.size()) * in_cells(traits.tolerance);
}

std::pair<Polyline, double> PathContext::on_centres() const {
  Polyline points = reply.points;
  double slack = 0;
  for (Vec& point : points) {
    if (Box::around(point, point).grown(traits.tolerance).holds(centre_of_cell(point))) {
      point = centre_of_cell(point);
    } else {
      slack += length_slack() / static_cast<double>(points.size());
    }
  }
  return {points, slack};
}

bool promises_octile(const Traits& traits, const PathQuery& query) {
  return traits.octile && query.has_point_goal() && query.smooth != true && query.radius == 0 &&
         query.start == centre_of_cell(query.start) && query.goal == centre_of_cell(query.goal);
}

Grouping group_collisions(std::string_view witness) {
  // A shallow cut takes fine numbers, and whether a radius or a rectangle brings them is chance.
  const bool is_shallow = witness == Collision{Collision::Kind::clip, {}}.witness();
  return is_shallow ? Grouping{Grouping::Basis::minimized_witness} : grouped_by_truth(witness);
}

Grouping group_statuses(std::string_view witness) {
  // A start in an obstacle is one fault, whatever the goal then makes of the answer.
  return {.common_word = witness.ends_with("-not-blocked") ? "not-blocked" : ""};
}

}  // namespace hullwalk::farm
