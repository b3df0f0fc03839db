#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <string>
#include <vector>

#include "hullwalk/hullwalk.hpp"
#include "scene/scene.hpp"

namespace hullwalk::bench {

/// A real map, and the rows of its scenario file.
struct RealMap {
  farm::Scene scene;
  std::vector<Query> queries;

  World make_world() const;
  /// Places for a building of 4 x 4 cells, on free ground all over the map.
  std::vector<CellRect> building_sites(std::size_t count) const;
};

/// The maps on which planners are compared.
inline const std::vector<std::string> kMaps{"TheFrozenSea",     "Aurora",  "BigGameHunters",
                                            "divideandconquer", "brc202d", "scene_mp_2p_01"};

/// From the folder in HULLWALK_MAPS; null if it is not there.
const RealMap* real_map(const std::string& name);

World world_of(const farm::Scene& scene);
double length_of(std::span<const Point> path);

/// Pairs of armies that cross among buildings, each pair on a field of its own.
struct March {
  struct Army {
    std::vector<Point> places;
    Point goal;
  };

  explicit March(std::int32_t units);

  /// None of them has arrived by then.
  static constexpr std::size_t kTicks = 600;
  std::int32_t side;
  std::vector<CellRect> buildings;
  std::vector<Army> armies;
};

/// Times are CPU times, unless `by_the_clock`.
void add(const std::string& name, const std::function<void(benchmark::State&)>& run,
         bool by_the_clock = false);

/// Prints, after the run, the median CPU time of one benchmark over another's.
void add_ratio(const std::string& label, const std::string& numerator,
               const std::string& denominator);

/// The same for each case, whose name ends both benchmarks' names, with their geometric mean and
/// the least.
void add_ratios(const std::string& label, const std::string& numerator,
                const std::string& denominator, std::vector<std::string> cases);

/// Prints the greatest of these benchmarks' median times over the least.
void add_spread(const std::string& label, std::vector<std::string> names);

/// One iteration asks all of them, and times are told for one. `set_up` comes before each
/// iteration, outside the time taken.
void time_queries(benchmark::State& state, std::size_t count,
                  const std::function<void(std::size_t)>& ask,
                  const std::function<void()>& set_up = {});

void time_planner(benchmark::State& state, const World& world, const std::vector<Query>& queries,
                  Planner planner);

void add_route_benchmarks();
void add_map_benchmarks();
void add_walk_benchmarks();
void add_detour_benchmarks();
void add_crowd_benchmarks();
void add_slow_benchmarks();

}  // namespace hullwalk::bench
