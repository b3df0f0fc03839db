#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <cmath>
#include <sstream>
#include <utility>

#include "oracles/metamorphic.hpp"
#include "oracles/optimum.hpp"
#include "oracles/referee.hpp"
#include "oracles/zones.hpp"
#include "properties/scene_generator.hpp"
#include "scene/scene_file.hpp"
#include "store/home.hpp"

namespace hullwalk::farm {
namespace {

/// Runs a property with a fixed seed; RC_PARAMS is ignored, so it cannot switch one off. The shrunk
/// counterexample is saved as a scene.
void check_on_scenes(Coord step, const std::function<void(const Scene&)>& property) {
  const std::string name = testing::UnitTest::GetInstance()->current_test_info()->name();
  rc::detail::TestParams params;
  params.seed = 1999;
  params.maxSuccess = 300;
  rc::detail::TestListenerAdapter silent;
  Scene last_failing;
  const auto result = rc::detail::checkTestable(
      [&] {
        const Scene scene = *scenes(step);
        const Scene before = std::exchange(last_failing, scene);
        property(scene);
        last_failing = before;
      },
      rc::detail::TestMetadata{name, name}, params, silent);
  if (result.is<rc::detail::SuccessResult>()) return;
  const std::filesystem::path file = std::filesystem::absolute(name + ".scene");
  write_atomically(file, to_text(last_failing));
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  FAIL() << message.str() << "\nSaved as " << file;
}

void expect_passes(std::string_view planner, const Scene& scene) {
  for (const Failure& failure :
       Referee::in_process(planner).check(scene, Scrutiny::thorough).failures) {
    RC_FAIL(failure.invariant + ": " + failure.message);
  }
}

/// Calls back with each query and the terrain that it sees.
void for_each_query(const Scene& scene,
                    const std::function<void(const Terrain&, const PathQuery&)>& visit) {
  for (std::size_t i = 0; i < scene.statements.size(); ++i) {
    if (const auto* query = std::get_if<PathQuery>(&scene.statements[i]))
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
    lengths.push_back(shortest_length(Space(terrain, query.radius), query).value_or(-1));
  });
  return lengths;
}

TEST(Property, WalkPassesEveryOracleOnHalfCells) {
  check_on_scenes(kCell / 2, [](const Scene& scene) { expect_passes("walk", scene); });
}

TEST(Property, WalkPassesEveryOracleOnAnyCoordinates) {
  check_on_scenes(1, [](const Scene& scene) { expect_passes("walk", scene); });
}

TEST(Property, FloatsAgreeWithFixedPointOnEighths) {
  check_on_scenes(kCell / 8, [](const Scene& scene) { expect_passes("walk-float", scene); });
}

TEST(Property, ASceneReadsBackTheSame) {
  check_on_scenes(1, [](const Scene& scene) { RC_ASSERT(parse_scene(to_text(scene)) == scene); });
}

// The rest check the oracles against each other and against the suite, with no planner involved.

TEST(Property, TheVisibilityGraphGivesEveryOptimumThatTheSuiteStates) {
  std::size_t compared = 0;
  for (const std::filesystem::path& file : files_under(HULLWALK_SOURCE "/regressions", ".scene")) {
    for_each_query(load_scenes(file).scenes.front(),
                   [&](const Terrain& terrain, const PathQuery& query) {
                     const std::optional<Figure>& stated = query.expected.shortest;
                     if (!stated) return;
                     EXPECT_NEAR(shortest_length(Space(terrain, query.radius), query).value_or(-1),
                                 stated->value, stated->margin())
                         << file;
                     ++compared;
                   });
  }
  EXPECT_GT(compared, 20U);
}

TEST(Property, FloodFillAndTheVisibilityGraphAgreeOnReachability) {
  check_on_scenes(kCell / 2, [](const Scene& scene) {
    for_each_query(scene, [](const Terrain& terrain, const PathQuery& query) {
      RC_ASSERT(is_reachable(terrain, query) ==
                shortest_length(Space(terrain, query.radius), query).has_value());
    });
  });
}

TEST(Property, AmongCellsAloneTheGridAgreesOnReachability) {
  check_on_scenes(kCell, [](Scene scene) {
    std::erase_if(scene.statements, [](const Statement& statement) {
      return std::holds_alternative<Edit>(statement) && !std::get<Edit>(statement).is_cells();
    });
    for_each_query(scene, [](const Terrain& terrain, const PathQuery& query) {
      const PathQuery centred{centre_of_cell(query.start), centre_of_cell(query.goal)};
      RC_ASSERT(is_reachable(terrain, centred) ==
                octile_length(terrain, centred.start, centred.goal).has_value());
    });
  });
}

TEST(Property, EveryVariantKeepsTheOptimalLength) {
  check_on_scenes(kCell / 4, [](const Scene& scene) {
    const std::vector<double> before = optimal_lengths(scene);
    for (const Variant& variant : variants_of(scene, std::vector<bool>(before.size(), true))) {
      const std::vector<double> after = optimal_lengths(variant.scene);
      for (std::size_t i = 0; i < before.size(); ++i)
        RC_ASSERT(std::abs(before[i] - after.at(i)) < 1e-9);
    }
  });
}

}  // namespace
}  // namespace hullwalk::farm
