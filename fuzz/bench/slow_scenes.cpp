// Scenes whose cost could grow faster than their size, each in two sizes that differ ten times.

#include <fmt/format.h>
#include <malloc.h>

#include "bench.hpp"
#include "scene/shapes.hpp"
#include "subjects/builtin.hpp"

namespace hullwalk::bench {
namespace {

struct SlowKind {
  const char* shape;
  const char* planner;
  std::uint64_t amount;

  std::string name() const { return fmt::format("{}-{}", shape, planner); }
  farm::Scene scene(std::uint64_t times) const {
    return farm::find_shape(shape)->make(amount * times, 0, farm::kLargestSide);
  }
  farm::StartedSubject start() const {
    return farm::start_in_process(*farm::find_planner(planner));
  }
};

constexpr std::array kKinds{
    SlowKind{"spiral", "auto", 163'840},  SlowKind{"spiral", "hpa", 163'840},
    SlowKind{"spiral", "walk", 163'840},  SlowKind{"snake", "flow", 58'982},
    SlowKind{"edits", "hpa", 200},        SlowKind{"stack", "crowd", 1000},
    SlowKind{"rects", "shortest", 10'000}};

double heap_megabytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

/// From an empty world to the last answer. Scratch memory is kept, so the heap is then at its peak.
void time_whole_scene(benchmark::State& state, const SlowKind& kind, std::uint64_t times) {
  const farm::Scene scene = kind.scene(times);
  while (state.KeepRunning()) {
    const double before = heap_megabytes();
    const farm::StartedSubject started = kind.start();
    started.subject->answers_to(scene);
    state.counters["MB"] = heap_megabytes() - before;
  }
}

/// The last query once more, when all that it needs has been built.
void time_step(benchmark::State& state, const SlowKind& kind, std::uint64_t times) {
  const farm::Scene scene = kind.scene(times);
  const farm::StartedSubject started = kind.start();
  auto& subject = dynamic_cast<farm::InProcessSubject&>(*started.subject);
  const auto steps = static_cast<double>(subject.answers_to(scene).back().work.value_or(1));
  while (state.KeepRunning())
    subject.find_path(*farm::as<farm::PathQuery>(scene.statements.back()));
  using benchmark::Counter;
  state.counters["each"] = Counter(steps, Counter::kIsIterationInvariantRate | Counter::kInvert);
}

}  // namespace

void add_slow_benchmarks() {
  std::vector<std::string> steps;
  for (const SlowKind& kind : kKinds) {
    for (const auto& [size, times] : {std::pair("small/", 1U), {"large/", 10U}}) {
      const std::string name = size + kind.name();
      add("slow/" + name,
          [kind, times = times](benchmark::State& state) { time_whole_scene(state, kind, times); });
      if (std::string_view(kind.planner) == "crowd") continue;
      steps.push_back("slow/step/" + name);
      add(steps.back(),
          [kind, times = times](benchmark::State& state) { time_step(state, kind, times); });
    }
    add_ratio("ten times the size, in " + kind.name(), "slow/large/" + kind.name(),
              "slow/small/" + kind.name());
  }
  add_spread("the dearest step over the cheapest", steps);
}

}  // namespace hullwalk::bench
