#include "compare/scene_sources.hpp"

#include <algorithm>
#include "base/errors.hpp"
#include "drivers/drills.hpp"
#include "scene/words.hpp"

namespace hullwalk::farm {
namespace {

/// Many short scenes tell more than a few long ones. A limit would make the answers a matter of how
/// each subject counts its work.
Scene with_few_plain_queries(Scene scene) {
  constexpr std::size_t kMostQueries = 24;
  if (scene.has_crowd()) return scene;
  std::size_t queries = 0;
  scene.statements.erase(std::find_if(scene.statements.begin(), scene.statements.end(),
                                      [&](const Statement& statement) {
                                        return is_query(statement) && ++queries > kMostQueries;
                                      }),
                         scene.statements.end());
  for (PathQuery* query : every<PathQuery>(scene)) {
    query->margin.reset();
    query->budget.reset();
    query->expected = {};
  }
  return scene;
}

bool is_chosen(const Driver& driver, const std::vector<std::string>& names) {
  if (names.empty())
    return driver.runs_by_default && !driver.is_exhaustive && driver.name != "matches" &&
           driver.name != "mutants";
  return std::find(names.begin(), names.end(), driver.name) != names.end() ||
         (driver.map_side > 0 && std::find(names.begin(), names.end(), "maps") != names.end());
}

}  // namespace

std::vector<SceneSource> scene_sources(const std::vector<Driver>& drivers,
                                       const std::vector<std::string>& names, const Traits& traits,
                                       const std::vector<Scene>& known_scenes) {
  // Scenes of paths are quick, so beside a crowd's they need little time.
  constexpr double kWeightOfPathsBesideACrowd = 0.3;
  Traits for_paths = traits;
  for_paths.crowd = false;
  // Some drivers make scenes that tempt a search off the best path only for those that promise it.
  for_paths.optimal = CostBound{};
  std::vector<SceneSource> sources;
  std::vector<std::string> unserved = names;
  for (const Driver& driver : drivers) {
    if (!is_chosen(driver, names)) continue;
    const std::size_t before = sources.size();
    const bool makes_crowds = traits.crowd && driver.serves(traits);
    if (driver.name == "drills" && traits.crowd) {
      for (const Drill& drill : drills())
        sources.push_back({std::string(drill.name), [&drill, traits](Random& random) {
                             return drill.make(random, traits);
                           }});
    } else if (!driver.is_exhaustive &&
               (makes_crowds || (!traits.movers && driver.serves(for_paths)))) {
      const Traits served = makes_crowds ? traits : for_paths;
      sources.push_back(
          {driver.name,
           [=, &known_scenes](Random& random) {
             return with_few_plain_queries(driver.make({random, served, known_scenes}));
           },
           served.crowd == traits.crowd ? 1 : kWeightOfPathsBesideACrowd});
    }
    if (sources.size() > before)
      std::erase_if(unserved, [&](const std::string& name) { return is_chosen(driver, {name}); });
  }
  if (!unserved.empty())
    throw InputError("there is no driver " + in_quotes(unserved.front()) +
                     " that can compare these subjects");
  return sources;
}

}  // namespace hullwalk::farm
