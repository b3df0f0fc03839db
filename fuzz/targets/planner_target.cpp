// The libFuzzer entry points of the planners' targets. An input is the text of a scene.
//
// A wrong answer from a float planner is expected, and does not stop the run. Options:
//   --notes=DIR  save the first scene of each kind of such answer there
//   --strict     abort on those too
//   --tally      print "checked PATHS THOROUGH" now and then, for `hullwalk farm`

#include "targets/planner_target.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>

#include "drivers/mutator.hpp"
#include "drivers/puzzles.hpp"
#include "drivers/skirmish.hpp"
#include "oracles/referee.hpp"
#include "scene/scene_file.hpp"
#include "scene/scene_text.hpp"
#include "scene/transform.hpp"
#include "store/policy.hpp"
#include "targets/target.hpp"
#include "triage/signature.hpp"

namespace hullwalk::farm {
namespace {

std::optional<Scene> try_parse(std::string_view text) {
  try {
    return parse_scene(text);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// libFuzzer rewards higher counts, so left alone it breeds scenes of fifty queries and crawls.
void keep_few_queries(Scene& scene, unsigned seed) {
  constexpr std::size_t kMostQueries = 3;
  if (scene.has_crowd()) return;
  Random random(seed);
  std::size_t left = scene.queries().size();
  std::size_t room = kMostQueries;
  std::erase_if(scene.statements, [&](const Statement& statement) {
    if (!std::holds_alternative<PathQuery>(statement)) return false;
    const bool is_kept = random.below(left--) < room;
    room -= is_kept ? 1 : 0;
    return !is_kept;
  });
}

/// Huge worlds and units win the same reward, and each costs as much as a hundred small ones.
void mostly_keep_small(Scene& scene, unsigned seed) {
  constexpr Coord kReach = 48 * kCell;
  if (seed % 32 == 0 || scene.queries().empty()) return;
  if (scene.size.x > 6 * kReach || scene.size.y > 6 * kReach) {
    const Vec start = scene.bounds().closest_to(scene.queries().front()->start);
    scene = cropped(
        scene, Box::around(start, start).grown(kReach).covering_cells().clipped(scene.bounds()));
  }
  for (Statement& statement : scene.statements) {
    if (auto* query = std::get_if<PathQuery>(&statement)) query->radius %= 4 * kCell;
  }
}

class Harness {
 public:
  void take_option(std::string_view option) {
    constexpr std::string_view kNotes = "--notes=";
    if (option.starts_with(kNotes)) notes_ = option.substr(kNotes.size());
    is_strict_ = is_strict_ || option == "--strict";
    tallies_ = tallies_ || option == "--tally";
  }

  void test(std::string_view text) {
    const std::optional<Scene> scene = try_parse(text);
    if (!scene || !referee_.applies(*scene)) return;
    // Chosen by the input, so that an artifact fails again in the same way.
    const bool is_thorough = digest(text).front() == '0';
    // A fresh planner, so that neither a failure nor coverage depends on earlier inputs.
    const Verdict verdict = Referee::in_process(target_.planner)
                                .check(*scene, is_thorough ? Scrutiny::thorough : Scrutiny::direct);
    tally(verdict);
    for (const Failure& failure : verdict.failures) {
      // A scene's own expectations are no promise of the planner's.
      if (failure.invariant != invariant::kPathExpected) handle(failure, text);
    }
  }

  std::size_t mutate(std::span<std::uint8_t> buffer, std::size_t size, unsigned seed) const {
    Random random(seed);
    std::optional<Scene> scene = try_parse(as_text(buffer.data(), size));
    if (!scene || random.one_in(50))
      return emit(traits().crowd ? make_skirmish(random) : make_puzzle(random, traits()), buffer,
                  seed);
    return emit(mutated(random, std::move(*scene), traits()), buffer, seed);
  }

  std::size_t cross(std::string_view first, std::string_view second, std::span<std::uint8_t> buffer,
                    unsigned seed) const {
    Random random(seed);
    std::optional<Scene> scene = try_parse(first);
    const std::optional<Scene> donor = try_parse(second);
    if (!scene || !donor) return 0;
    return emit(crossed(random, std::move(*scene), *donor, traits()), buffer, seed);
  }

 private:
  const Traits& traits() const { return referee_.subject().traits(); }

  /// Drops whole statements until the text fits, since a cut line would not parse.
  std::size_t emit(Scene scene, std::span<std::uint8_t> buffer, unsigned seed) const {
    keep_few_queries(scene, seed);
    mostly_keep_small(scene, seed);
    if (target_.steer != nullptr) target_.steer(scene, seed);
    std::string text = to_text(scene);
    for (Random random(seed); text.size() > buffer.size() && !scene.statements.empty();) {
      const auto index = static_cast<std::ptrdiff_t>(random.below(scene.statements.size()));
      scene.statements.erase(scene.statements.begin() + index);
      repair(scene);
      text = to_text(scene);
    }
    const std::size_t size = std::min(text.size(), buffer.size());
    std::copy_n(text.begin(), size, buffer.begin());
    return size;
  }

  void handle(const Failure& failure, std::string_view text) {
    if (is_strict_ || !is_float_wrong_answer(target_.planner, failure.invariant)) {
      fmt::print(stderr, "{} fails {}: {}\n", target_.planner, failure.invariant, failure.message);
      require(false, failure.invariant.c_str());
    }
    const std::string name = signature_of(target_.planner, failure.invariant, failure.witness);
    if (!notes_.empty() && noted_.insert(name).second)
      write_atomically(notes_ / (name + ".scene"), text);
  }

  void tally(const Verdict& verdict) {
    constexpr std::size_t kPathsPerLine = 200;
    paths_ += verdict.paths;
    thorough_paths_ += verdict.thorough_paths;
    if (!tallies_ || paths_ < kPathsPerLine) return;
    fmt::print("checked {} {}\n", std::exchange(paths_, 0), std::exchange(thorough_paths_, 0));
    std::fflush(stdout);
  }

  PlannerTarget target_ = this_target();
  Referee referee_ = Referee::in_process(target_.planner);
  std::filesystem::path notes_;
  std::set<std::string> noted_;
  bool is_strict_ = false;
  bool tallies_ = false;
  std::size_t paths_ = 0;
  std::size_t thorough_paths_ = 0;
};

Harness& harness() {
  static Harness one;
  return one;
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  for (int i = 1; i < *argc; ++i) harness().take_option((*argv)[i]);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  harness().test(as_text(data, size));
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t max_size, unsigned seed) {
  return harness().mutate({data, max_size}, size, seed);
}

extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* first, std::size_t first_size,
                                                 const std::uint8_t* second,
                                                 std::size_t second_size, std::uint8_t* out,
                                                 std::size_t max_size, unsigned seed) {
  return harness().cross(as_text(first, first_size), as_text(second, second_size), {out, max_size},
                         seed);
}

}  // namespace hullwalk::farm
