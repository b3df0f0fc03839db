// The rules of docs/geometry.md: a square unit moves at any angle among cells and rectangles. It
// may touch them, and may not squeeze between them.

#include <algorithm>

#include "rules/any_angle/any_angle_rules.hpp"
#include "rules/square/collision.hpp"
#include "rules/square/optimum.hpp"

namespace hullwalk::farm {
namespace {

/// The closest reachable point, if a window that is small beside the world is enough to prove it.
std::optional<Vec> closest_nearby(const Space& all, const PathQuery& query) {
  constexpr double kWindowsInAWorld = 16;
  const auto area_of = [](const Box& box) {
    return in_cells(box.x1 - box.x0) * in_cells(box.y1 - box.y0);
  };
  const Box goal = query.goal_box();
  const auto gap_of = [&](Vec point) { return squared_distance(point, goal.closest_to(point)); };
  for (Coord margin = 8 * kCell;; margin *= 4) {
    const Space part = all.within(goal.including(query.start).grown(margin));
    if (part.bounds().is_empty() ||
        area_of(part.bounds()) * kWindowsInAWorld > area_of(all.bounds()))
      return std::nullopt;
    const Zones zones(part);
    const std::vector<Box> reached = zones.reachable(query.start, all.exits(query));
    const std::optional<Vec> closest = closest_point(reached, goal);
    if (!closest) return std::nullopt;
    // A closer point would lie in a zone that leaves the window, or outside the window.
    const std::vector<Box> open = zones.leaving(part.bounds(), all.bounds());
    const bool is_shut_in = std::none_of(reached.begin(), reached.end(), [&](const Box& face) {
      return face.holds(query.start) && std::find(open.begin(), open.end(), face) != open.end();
    });
    const std::optional<Vec> rival = closest_point(open, goal);
    if (is_shut_in ||
        (gap_of(*closest) <= margin * margin && (!rival || gap_of(*closest) <= gap_of(*rival))))
      return closest;
  }
}

class SquareRules final : public AnyAngleRules {
 public:
  using AnyAngleRules::AnyAngleRules;

  bool fits(const PathQuery& query, Coord growth) override {
    return !space(query, growth).free_diagonals(query.start).empty();
  }

  std::optional<Collision> find_collision(const PathQuery& query, const Polyline& path,
                                          Coord growth) override {
    std::optional<Collision> collision = farm::find_collision(space(query, growth), path);
    if (!collision && growth == 0 && leaves_on_wrong_side(query, path))
      collision = {Collision::Kind::pinch, query.start};
    return collision;
  }

  std::optional<ClosestReachable> closest_reachable(const PathQuery& query, Coord growth,
                                                    const std::optional<Box>& area) override {
    const Space all = space(query, growth);
    const std::vector<Vec> exits = all.exits(query);
    if (const std::optional<Vec> near =
            area || ends_on_centres() ? std::nullopt : closest_nearby(all, query))
      return ClosestReachable{*near, *near};
    const std::vector<Box> faces =
        area ? Zones(all.within(*area)).reachable(query.start, exits)
             : ground_of(query).zones(query.radius + growth).reachable(query.start, exits);
    const std::optional<Vec> point = closest_point(faces, query.goal_box());
    if (!point) return std::nullopt;

    return ClosestReachable{
        *point, ends_on_centres() ? closest_centre(faces, query.goal).value_or(*point) : *point};
  }

  /// Most unreachable goals lie in an obstacle, and then a small window round the goal tells.
  bool is_closest_free_point(const PathQuery& query, Vec end) override {
    constexpr Coord kWorthTrying = 32 * kCell;
    const Vec goal = query.goal;
    const Coord reach = std::abs(end.x - goal.x) + std::abs(end.y - goal.y);
    if (!query.has_point_goal() || reach == 0 || reach > kWorthTrying) return false;
    const Zones near(space(query, 0).within(Box::around(goal, goal).grown(reach)));
    const std::optional<Vec> closest = closest_point(near.faces(), goal);
    return !closest || squared_distance(*closest, goal) >= squared_distance(end, goal);
  }

  OptimalPath shortest_path(const PathQuery& query, Coord growth, double at_most) override {
    return farm::shortest_path(space(query, growth), query, at_most);
  }

 private:
  Space space(const PathQuery& query, Coord growth) {
    return ground_of(query).space(query.radius + growth);
  }

  bool leaves_on_wrong_side(const PathQuery& query, const Polyline& path) {
    if (!query.from) return false;
    const Polyline points = without_repeats(path);
    const std::vector<Vec> exits = space(query, 0).exits(query);
    return points.size() > 1 && std::none_of(exits.begin(), exits.end(), [&](Vec diagonal) {
             return leans_toward(points[1] - points[0], diagonal);
           });
  }
};

}  // namespace

RulesEntry square_rules() {
  return {[](const Traits& /*traits*/) { return true; }, create_rules<SquareRules>};
}

}  // namespace hullwalk::farm
