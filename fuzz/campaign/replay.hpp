#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "campaign/lineup.hpp"
#include "invariants/checker.hpp"
#include "store/case_file.hpp"
#include "subjects/process/subject_spec.hpp"
#include "triage/fuzz_target.hpp"

namespace hullwalk::farm {

enum class ReplayResult : std::uint8_t {
  passed,
  /// It failed only as the case says it does.
  known,
  /// A listed failure has gone, from the minimized input and the original.
  stopped_failing,
  /// It failed in a way that the case does not excuse.
  failed,
  skipped,
};

/// How one subject fared on one case.
struct Replayed {
  std::string subject;
  std::string floats{};
  ReplayResult result = ReplayResult::passed;
  std::size_t paths = 0;
  /// One for each invariant broken, and those of them that the case does not excuse.
  std::vector<Failure> failures{};
  std::vector<Failure> unexcused{};
  /// Listed invariants that hold now.
  std::vector<std::string> healed{};
  std::string reason_skipped{};
  /// The words that choose the subject on a command line.
  std::string arguments{};

  /// Whether it makes the exit code 1. `lenient` forgives wrong answers of the float planners.
  bool is_red(bool lenient) const;
  /// One line for each thing that a maintainer should hear of.
  std::vector<std::string> remarks() const;
};

std::string_view name_of(ReplayResult result);

/// Runs cases under every oracle, each in fresh processes.
class Replayer {
 public:
  explicit Replayer(const Lineup& lineup) : Replayer(lineup, greet_subjects(lineup.subjects)) {}
  Replayer(const Lineup& lineup, std::vector<Greeting> greetings);

  /// Whether a subject or a built libFuzzer target of this name takes part.
  bool has_subject(const std::string& name) const;

  /// `original` is the input from which the case was minimized, or empty. With `only`, just the
  /// subject of that name runs.
  std::vector<Replayed> replay(const CaseFile& file, const std::string& original,
                               const std::string& only = {}) const;

 private:
  std::vector<SubjectSpec> subjects_;
  std::vector<Greeting> greetings_;
  std::vector<FuzzTarget> targets_;
  std::vector<PlainTarget> plain_targets_;
};

/// Makes the case's list of known failures, and its state, say what the replay saw. Failures that
/// may not be excused stay unlisted. False if nothing changed.
bool update_case(CaseFile& file, const std::vector<Replayed>& results);

}  // namespace hullwalk::farm
