// The libFuzzer entry points of every target whose input is the text of a scene. docs/farm.md has
// the options.

#include "targets/planners/planner_target.hpp"

#include <algorithm>
#include <array>

#include "platform/private_output.hpp"
#include "scene/files/scene_file.hpp"
#include "subjects/protocol/server.hpp"
#include "targets/planners/harness.hpp"
#include "targets/planners/scene_mutator.hpp"
#include "targets/target.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace hullwalk::farm {
namespace {

// libFuzzer takes each byte of this section for one more edge.
__attribute__((used, section("__libfuzzer_extra_counters"))) std::array<std::uint8_t, 8192>
    situation_counters;

struct Options {
  TargetChoice choice{};
  HarnessOptions harness{};
  bool mutates_bytes = false;
  bool counts_situations = true;
  bool serves = false;
  bool is_dense = false;

  void take(std::string_view option) {
    const std::string_view value = option.substr(option.find('=') + 1);
    if (option.starts_with("--notes=")) harness.notes = value;
    if (option.starts_with("--slowest=")) harness.slowest = value;
    if (option.starts_with("--planner=")) choice.planner = value;
    if (option.starts_with("--traits=")) choice.more_traits = value;
    // libFuzzer's merge would split them at spaces.
    std::replace(choice.more_traits.begin(), choice.more_traits.end(), ',', ' ');
    if (option == "--strict") harness.is_strict = true;
    if (option == "--keep-going") harness.keeps_going = true;
    if (option == "--tally") harness.tallies = true;
    if (option == "--bytes") mutates_bytes = true;
    if (option == "--bytes" || option == "--edges-only") counts_situations = false;
    if (option == "--serve") serves = true;
    if (option == "--dense") is_dense = true;
  }
};

struct FuzzerState {
  FuzzerState(const PlannerTarget& target, const Options& options)
      : mutates_bytes(options.mutates_bytes),
        harness(target, options.harness,
                std::span(situation_counters)
                    .first(options.counts_situations ? situation_counters.size() : 0)),
        mutator(harness.traits(), target) {}

  bool mutates_bytes;
  Harness harness;
  SceneMutator mutator;
};

std::unique_ptr<FuzzerState> fuzzing;

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  Options options;
  for (int i = 1; i < *argc; ++i) options.take((*argv)[i]);
  options.choice.program = program_name(*argv);
  PlannerTarget target = this_target(options.choice);
  if (options.is_dense) target.reward = Reward::code_per_step;
  if (target.create_server != nullptr && options.serves) {
    std::FILE* output = take_standard_output();
    const int status = serve(*target.create_server(), output, false);
    std::exit(status);  // NOLINT(concurrency-mt-unsafe): there is one thread
  }
  if (options.harness.tallies) options.harness.output = take_standard_output();
  fuzzing = std::make_unique<FuzzerState>(target, options);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view input = as_text(data, size);
  // libFuzzer gives up if its first, empty input covers nothing, as in a user's target.
  situation_counters.front() = 1;
  fuzzing->harness.count_input();
  const std::optional<Scene> scene =
      fuzzing->mutates_bytes ? salvage_scene(input) : fuzzing->mutator.scene_in(input);
  if (scene) fuzzing->harness.test(*scene, input);
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t max_size, unsigned seed) {
  fuzzing->harness.wait_for_the_farm();
  if (fuzzing->mutates_bytes) return LLVMFuzzerMutate(data, size, max_size);
  return fuzzing->mutator.mutate(as_text(data, size), {data, max_size}, seed);
}

extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* first, std::size_t first_size,
                                                 const std::uint8_t* second,
                                                 std::size_t second_size, std::uint8_t* out,
                                                 std::size_t max_size, unsigned seed) {
  // libFuzzer's own mutations include its own crossover.
  if (fuzzing->mutates_bytes) return 0;
  return fuzzing->mutator.cross(as_text(first, first_size), as_text(second, second_size),
                                {out, max_size}, seed);
}

}  // namespace hullwalk::farm
