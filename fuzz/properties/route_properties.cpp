// The queries that games expect, against the oracles' own geometry.

#include <gtest/gtest.h>

#include "hullwalk/queries.hpp"
#include "properties/check.hpp"
#include "rules/ground.hpp"
#include "rules/square/collision.hpp"
#include "subjects/engine/scene_world.hpp"

namespace hullwalk::farm {
namespace {

struct RouteQuestion {
  const World& world;
  Query query;
  Ground& ground;
  const PathQuery& statement;

  Space space() const { return ground.space(statement.radius); }
};

void ask_each(const Scene& scene, const std::function<void(const RouteQuestion&)>& check) {
  SceneWorld world(scene.size);
  Ground ground(scene.size);
  for (const Statement& statement : scene.statements) {
    if (const auto* edit = as<Edit>(statement)) {
      world.apply(*edit);
      ground.apply(*edit);
    } else if (const auto* query = as<PathQuery>(statement)) {
      check({world.world(), world.to_query(*query), ground.seen_by(query->costs), *query});
    }
  }
}

TEST(RouteProperty, EveryRoutePlannerPassesEveryOracle) {
  for (const std::string_view planner : {"shortest", "astar", "jps", "hpa", "levels"})
    check_on(scenes_for(planner), [&](const Scene& scene) { expect_passes(planner, scene); });
}

TEST(RouteProperty, TheNearestFreePointIsFreeAndNoneIsCloser) {
  check_on(scenes_for("walk"), [](const Scene& scene) {
    ask_each(scene, [](const RouteQuestion& asked) {
      const Vec goal = asked.statement.goal;
      const auto found = *nearest_free_point(asked.world, asked.query.goal, asked.query.radius,
                                             asked.query.movement);
      const auto closest = closest_point(asked.ground.zones(asked.statement.radius).faces(), goal);
      RC_ASSERT(found.has_value() == closest.has_value());
      if (!found || !closest) return;
      RC_ASSERT(!asked.space().free_diagonals(to_vec(*found)).empty());
      RC_ASSERT(squared_distance(to_vec(*found), goal) == squared_distance(*closest, goal));
    });
  });
}

TEST(RouteProperty, RaysAndPathChecksAgreeWithTheOracle) {
  check_on(scenes_for("walk"), [](const Scene& scene) {
    ask_each(scene, [](const RouteQuestion& asked) {
      Query query = asked.query;
      query.came_from.reset();
      const auto is_valid = [&](const std::vector<Point>& points) {
        return !find_collision(asked.space(), to_polyline(points)) &&
               !asked.space().free_diagonals(to_vec(points[0])).empty();
      };
      const RayHit hit = *raycast(asked.world, query);
      RC_ASSERT(hit.is_clear == is_valid({query.start, query.goal}));
      RC_ASSERT(hit.stop == query.start || !asked.space().free_diagonals(to_vec(hit.stop)).empty());
      const std::vector<Point> bent{asked.query.came_from.value_or(hit.stop), query.start,
                                    query.goal};
      RC_ASSERT(*is_path_valid(asked.world, bent, query.radius, query.movement) == is_valid(bent));
    });
  });
}

TEST(RouteProperty, ZonesAndRandomPointsAgreeWithTheOracle) {
  check_on(scenes_for("astar"), [](const Scene& scene) {
    ask_each(scene, [](const RouteQuestion& asked) {
      PathQuery statement = asked.statement;
      const auto faces = [&] {
        return asked.ground.zones(statement.radius)
            .reachable(statement.start, asked.space().exits(statement));
      };
      const auto closest = closest_point(faces(), statement.goal_box());
      RC_ASSERT(*hullwalk::is_reachable(asked.world, asked.query) ==
                (closest && statement.squared_gap(*closest) == 0));
      statement.from.reset();
      const Query& query = asked.query;
      const auto point =
          *random_reachable_point(asked.world, {query.start, query.radius, query.movement, 7});
      RC_ASSERT(point.has_value() == closest.has_value());
      if (point) RC_ASSERT(closest_point(faces(), to_vec(*point)) == to_vec(*point));
    });
  });
}

}  // namespace
}  // namespace hullwalk::farm
