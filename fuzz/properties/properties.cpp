#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cmath>

#include "invariants/metamorphic/variants.hpp"
#include "properties/check.hpp"
#include "rules/square/optimum.hpp"
#include "rules/square/zones.hpp"
#include "scene/files/scene_file.hpp"
#include "store/home.hpp"

namespace hullwalk::farm {
namespace {

/// Calls back with each query and the terrain that it sees.
void for_each_query(const Scene& scene,
                    const std::function<void(const Terrain&, const PathQuery&)>& visit) {
  for (std::size_t i = 0; i < scene.statements.size(); ++i) {
    if (const auto* query = as<PathQuery>(scene.statements[i]))
      visit(Terrain::before(scene, i), *query);
  }
}

bool is_reachable(const Terrain& terrain, const PathQuery& query) {
  const Space space(terrain, query.radius);
  return closest_point(Zones(space).reachable(query.start, space.exits(query)), query.goal) ==
         query.goal;
}

std::vector<double> optimal_lengths(const Scene& scene) {
  std::vector<double> lengths;
  for_each_query(scene, [&](const Terrain& terrain, const PathQuery& query) {
    lengths.push_back(shortest_path(Space(terrain, query.radius), query).cost.value_or(-1));
  });
  return lengths;
}

TEST(Property, WalkPassesEveryOracleOnHalfCells) {
  check_on(scenes(kCell / 2), [](const Scene& scene) { expect_passes("walk", scene); });
}

TEST(Property, WalkPassesEveryOracleOnAnyCoordinates) {
  check_on(scenes(1), [](const Scene& scene) { expect_passes("walk", scene); });
}

TEST(Property, FloatsAgreeWithFixedPointOnEighths) {
  check_on(scenes(kCell / 8), [](const Scene& scene) { expect_passes("walk-float", scene); });
}

TEST(Property, ASceneReadsBackTheSame) {
  check_on(scenes(1), [](const Scene& scene) { RC_ASSERT(parse_scene(to_text(scene)) == scene); });
}

// The rest check the oracles against each other and against the suite, with no planner involved.

TEST(Property, TheVisibilityGraphGivesEveryOptimumThatTheSuiteStates) {
  std::size_t compared = 0;
  for (const std::filesystem::path& file : files_under(HULLWALK_SOURCE "/regressions", ".scene")) {
    for_each_query(
        load_scenes(file).scenes.front(), [&](const Terrain& terrain, const PathQuery& query) {
          const std::optional<Figure>& stated = query.expected.shortest;
          if (!stated) return;
          EXPECT_NEAR(shortest_path(Space(terrain, query.radius), query).cost.value_or(-1),
                      stated->value, stated->margin())
              << file;
          ++compared;
        });
  }
  EXPECT_GT(compared, 20U);
}

TEST(Property, FloodFillAndTheVisibilityGraphAgreeOnReachability) {
  check_on(scenes(kCell / 2), [](const Scene& scene) {
    for_each_query(scene, [](const Terrain& terrain, const PathQuery& query) {
      RC_ASSERT(is_reachable(terrain, query) ==
                shortest_path(Space(terrain, query.radius), query).cost.has_value());
    });
  });
}

TEST(Property, AmongCellsAloneTheGridAgreesOnReachability) {
  check_on(scenes(kCell), [](Scene scene) {
    std::erase_if(scene.statements, [](const Statement& statement) {
      return (as<Edit>(statement) != nullptr) && !as<Edit>(statement)->is_cells();
    });
    for_each_query(scene, [](const Terrain& terrain, const PathQuery& query) {
      const PathQuery centred{centre_of_cell(query.start), centre_of_cell(query.goal)};
      RC_ASSERT(is_reachable(terrain, centred) ==
                octile_length(terrain, centred.costs, centred.start, centred.goal).has_value());
    });
  });
}

TEST(Property, EveryVariantKeepsTheOptimalLength) {
  check_on(scenes(kCell / 4), [](const Scene& scene) {
    const std::vector<double> before = optimal_lengths(scene);
    for (const Variant& variant : variants_of(scene, {}, std::vector<bool>(before.size(), true))) {
      const std::vector<double> after = optimal_lengths(variant.scene);
      for (std::size_t i = 0; i < before.size(); ++i)
        RC_ASSERT(std::abs(before[i] - after.at(i)) < 1e-9);
    }
  });
}

}  // namespace
}  // namespace hullwalk::farm
