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
};

/// From the folder in HULLWALK_MAPS; null if it is not there.
const RealMap* real_map(const std::string& name);

World world_of(const farm::Scene& scene);

void add(const std::string& name, const std::function<void(benchmark::State&)>& run);

/// Prints, after the run, the median CPU time of one benchmark over another's.
void add_ratio(const std::string& label, const std::string& numerator,
               const std::string& denominator);

/// One iteration asks all of them, and times are told for one.
void time_queries(benchmark::State& state, std::size_t count,
                  const std::function<void(std::size_t)>& ask);

void add_route_benchmarks();
void add_crowd_benchmarks();

}  // namespace hullwalk::bench
