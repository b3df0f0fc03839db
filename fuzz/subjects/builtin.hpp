// The subjects that come with the farm: the engine's planners, and peers. Each is one file and one
// line in builtin.def. Commands, libFuzzer targets, the matrix and the suite all follow from the
// entries, so nothing else needs to know a planner by name.

#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "subjects/protocol/in_process_subject.hpp"

namespace hullwalk::farm {

/// How a subject with a crowd plays it.
struct CrowdOptions {
  std::size_t threads = 1;
  /// Some stretches are played again from a save, and must end on the same hash.
  bool checks_determinism = true;
  /// Called after each tick. False ends the statement there.
  std::function<bool()> on_tick{};
  /// Without this, an answer has only its hash.
  bool reports_units = true;
  /// Gets the CPU seconds of each tick.
  std::vector<double>* tick_times = nullptr;
};

/// What the farm makes of a subject's wrong answers.
enum class WrongAnswers : std::uint8_t {
  /// They fail every run until they are fixed, and no case may list them as known.
  forbidden,
  /// The subject is known to give them. They are filed, and `--lenient` forgives new ones.
  expected,
  /// A new one fails the run, and its case then lists it as known. So it is for a user's subject.
  listed,
};

/// What a libFuzzer target counts as progress, beside new code.
enum class Reward : std::uint8_t { situations, work, cost_ratio, code_per_step };

struct BuiltinSubject {
  using Factory = std::unique_ptr<InProcessSubject> (*)(const BuiltinSubject&, const CrowdOptions&);

  Traits traits{};
  /// Makes a planner of the engine, with scratch memory of its own. Null for a peer.
  Factory create = nullptr;
  WrongAnswers wrong_answers = WrongAnswers::forbidden;
  /// The fixed-point planner that it must agree with where floats are exact, if any.
  std::string twin{};
  /// Whether commands run it when no subject is named.
  bool runs_by_default = true;
  /// `run` gives a file to the first such planner that takes all of it.
  bool is_called_by_games = false;
  /// The name of its libFuzzer target and its corpus, if that is not its own.
  std::string target_name{};
  /// Whether two more libFuzzer targets hunt for the scenes that cost it the most work, and the
  /// most code for each step of that work.
  bool has_slow_target = false;
  /// For a peer: the program beside `hullwalk` that serves it, and what to do if that is missing.
  std::string program{};
  std::string how_to_build{};

  /// The table sets this.
  std::string name{};

  bool is_planner() const { return create != nullptr; }
};

#define SUBJECT(name) BuiltinSubject name##_subject();
#include "subjects/builtin.def"
#undef SUBJECT

std::span<const BuiltinSubject> builtin_subjects();
/// Null if there is none of that name.
const BuiltinSubject* find_builtin(std::string_view name);
/// The same, but null for a peer too.
const BuiltinSubject* find_planner(std::string_view name);

/// The planners that run by default, and their names as "walk, shortest, ...".
std::vector<const BuiltinSubject*> default_planners();
std::string planner_names();
/// The first planner that a game would call and that takes all these scenes; null if none does.
const BuiltinSubject* planner_for(std::span<const Scene> scenes);

/// A planner and its twin, in this process.
StartedSubject start_in_process(const BuiltinSubject& planner, const CrowdOptions& options = {});

/// What this build does to floating point: "sse2", "x87", "fma" or "fast-math".
std::string_view floats_of_this_build();

}  // namespace hullwalk::farm
