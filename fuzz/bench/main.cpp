// Speeds compare only within one run, so the run ends with a table of ratios.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <map>
#include <utility>

#include "bench.hpp"

namespace hullwalk::bench {
namespace {

/// With no numerator, it is the spread among its cases.
struct Ratio {
  std::string label;
  std::string numerator;
  std::string denominator;
  std::vector<std::string> cases;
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
    for (const Ratio& ratio : ratios())
      ratio.numerator.empty() ? print_spread(ratio) : print(ratio);
  }

 private:
  void print(const Ratio& ratio) {
    std::vector<double> values;
    double sum_of_logs = 0;
    for (const std::string& name : ratio.cases) {
      if (!times_.contains(ratio.numerator + name) || !times_.contains(ratio.denominator + name))
        return;
      values.push_back(median(ratio.numerator + name) / median(ratio.denominator + name));
      sum_of_logs += std::log(values.back());
    }
    fmt::print("{:>10.2f}  {}", std::exp(sum_of_logs / static_cast<double>(values.size())),
               ratio.label);
    if (values.size() > 1)
      fmt::print(", and at worst {:.2f} ({:.2f})", *std::min_element(values.begin(), values.end()),
                 fmt::join(values, " "));
    fmt::print("\n");
  }

  void print_spread(const Ratio& ratio) {
    std::vector<double> values;
    for (const std::string& name : ratio.cases) {
      if (!times_.contains(name)) return;
      values.push_back(median(name));
    }
    const auto [least, most] = std::minmax_element(values.begin(), values.end());
    fmt::print("{:>10.2f}  {}\n", *most / *least, ratio.label);
  }

  double median(const std::string& name) {
    std::vector<double>& times = times_[name];
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
  }

  std::map<std::string, std::vector<double>> times_;
};

}  // namespace

void add(const std::string& name, const std::function<void(benchmark::State&)>& run,
         bool by_the_clock) {
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps it
  auto* added = benchmark::RegisterBenchmark(name.c_str(), run)->Unit(benchmark::kMicrosecond);
  if (by_the_clock) added->UseRealTime();
}

void add_ratio(const std::string& label, const std::string& numerator,
               const std::string& denominator) {
  add_ratios(label, numerator, denominator, {""});
}

void add_ratios(const std::string& label, const std::string& numerator,
                const std::string& denominator, std::vector<std::string> cases) {
  ratios().push_back({label, numerator, denominator, std::move(cases)});
}

void add_spread(const std::string& label, std::vector<std::string> names) {
  add_ratios(label, "", "", std::move(names));
}

void time_queries(benchmark::State& state, std::size_t count,
                  const std::function<void(std::size_t)>& ask,
                  const std::function<void()>& set_up) {
  using Clock = std::chrono::steady_clock;
  // The best of each query's times, so that an interruption does not pass for a slow query.
  std::vector<double> times(count, 1e9);
  while (state.KeepRunning()) {
    if (set_up) {
      state.PauseTiming();
      set_up();
      state.ResumeTiming();
    }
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
    hullwalk::bench::add_map_benchmarks();
    hullwalk::bench::add_walk_benchmarks();
    hullwalk::bench::add_crowd_benchmarks();
    hullwalk::bench::add_slow_benchmarks();
#ifdef HULLWALK_HAS_DETOUR
    hullwalk::bench::add_detour_benchmarks();
#endif
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
  }
  hullwalk::bench::RatioReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
  return 0;
}
