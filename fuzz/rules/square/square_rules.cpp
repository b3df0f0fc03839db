// The rules of docs/geometry.md: a square unit moves at any angle among cells and rectangles. It
// may touch them, and may not squeeze between them.

#include <algorithm>

#include "rules/any_angle/any_angle_rules.hpp"
#include "rules/square/collision.hpp"
#include "rules/square/optimum.hpp"

namespace hullwalk::farm {
namespace {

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
