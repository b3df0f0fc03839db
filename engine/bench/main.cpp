// Targets are ratios within one run, so the run ends with a table of them.

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <map>
#include <utility>

#include "bench.hpp"
#include "scene/scene_file.hpp"
#include "subjects/scene_world.hpp"

namespace hullwalk::bench {
namespace {

struct Ratio {
  std::string label;
  std::string numerator;
  std::string denominator;
};

std::vector<Ratio>& ratios() {
  static std::vector<Ratio> all;
  return all;
}

class RatioReporter : public benchmark::ConsoleReporter {
 public:
  RatioReporter() : ConsoleReporter(OO_None) {}

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration || run.error_occurred) continue;
      const auto each = run.counters.find("each");
      times_[run.run_name.function_name].push_back(each != run.counters.end()
                                                       ? each->second.value
                                                       : run.cpu_accumulated_time /
                                                             static_cast<double>(run.iterations));
    }
    ConsoleReporter::ReportRuns(runs);
  }

  void Finalize() override {
    for (const Ratio& ratio : ratios()) {
      if (times_.contains(ratio.numerator) && times_.contains(ratio.denominator))
        fmt::print("{:>10.2f}  {}\n", median(ratio.numerator) / median(ratio.denominator),
                   ratio.label);
    }
  }

 private:
  double median(const std::string& name) {
    std::vector<double>& times = times_[name];
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
  }

  std::map<std::string, std::vector<double>> times_;
};

}  // namespace

World world_of(const farm::Scene& scene) {
  const auto cells = [](farm::Coord value) {
    return static_cast<std::int32_t>(value / farm::kCell);
  };
  World world = *World::create(cells(scene.size.x), cells(scene.size.y));
  for (const farm::Statement& statement : scene.statements) {
    const auto* edit = std::get_if<farm::Edit>(&statement);
    if (edit == nullptr) continue;
    const CellRect box{cells(edit->box.x0), cells(edit->box.y0), cells(edit->box.x1),
                       cells(edit->box.y1)};
    edit->adds() ? world.block(box) : world.clear(box);
  }
  return world;
}

World RealMap::make_world() const { return world_of(scene); }

const RealMap* real_map(const std::string& name) {
  static std::map<std::string, RealMap> loaded;
  if (loaded.contains(name)) return &loaded[name];
  const char* folder =
      std::getenv("HULLWALK_MAPS");  // NOLINT(concurrency-mt-unsafe): nothing sets it
  const std::filesystem::path file =
      std::filesystem::path(folder != nullptr ? folder : ".") / (name + ".map.scen");
  if (!std::filesystem::exists(file)) {
    fmt::print(stderr, "Skipped: {} is not there. Set HULLWALK_MAPS to its folder.\n",
               file.string());
    return nullptr;
  }
  RealMap& map = loaded[name];
  map.scene = std::move(farm::load_scenes(file).scenes.front());
  for (const farm::PathQuery* row : map.scene.queries())
    map.queries.push_back({farm::to_point(row->start), farm::to_point(row->goal)});
  return &map;
}

void add(const std::string& name, const std::function<void(benchmark::State&)>& run) {
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps it
  benchmark::RegisterBenchmark(name.c_str(), run)->Unit(benchmark::kMicrosecond);
}

void add_ratio(const std::string& label, const std::string& numerator,
               const std::string& denominator) {
  ratios().push_back({label, numerator, denominator});
}

void time_queries(benchmark::State& state, std::size_t count,
                  const std::function<void(std::size_t)>& ask) {
  using Clock = std::chrono::steady_clock;
  // The best of each query's times, so that an interruption does not pass for a slow query.
  std::vector<double> times(count, 1e9);
  while (state.KeepRunning()) {
    auto before = Clock::now();
    for (std::size_t i = 0; i < count; ++i) {
      ask(i);
      const auto after = Clock::now();
      times[i] = std::min(
          times[i], std::chrono::duration<double>(after - std::exchange(before, after)).count());
    }
  }
  std::sort(times.begin(), times.end());
  using benchmark::Counter;
  state.counters["each"] =
      Counter(static_cast<double>(count), Counter::kIsIterationInvariantRate | Counter::kInvert);
  state.counters["p99"] = times[count * 99 / 100];
  state.counters["worst"] = times.back();
}

}  // namespace hullwalk::bench

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  try {
    hullwalk::bench::add_route_benchmarks();
    hullwalk::bench::add_crowd_benchmarks();
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
  }
  hullwalk::bench::RatioReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
  return 0;
}
