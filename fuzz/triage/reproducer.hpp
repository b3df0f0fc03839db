#pragma once

#include <optional>
#include <set>
#include <string>

#include "scene/traits.hpp"
#include "subjects/cell_pair.hpp"
#include "subjects/protocol/answer.hpp"
#include "triage/shrinker.hpp"

namespace hullwalk::farm {

/// A failure, minimized and confirmed: all that the suite keeps of it.
struct Reproducer {
  std::string subject;
  /// The kind of floating point that the subject's answers depend on, if any.
  std::string floats{};
  /// The words that choose the subject on a command line.
  std::string arguments{};
  bool sanitized = false;

  FailingScene failing;
  /// The answer to the failing query, for the picture.
  std::optional<Answer> answer{};
  /// Every invariant that the subject breaks on the minimized scene.
  std::set<std::string> invariants{};
  /// The input as it was found: a scene that ends on the failing query, or raw bytes.
  std::string original{};
  /// If the subject is a libFuzzer target: the minimized bytes. The scene is then empty.
  std::optional<std::string> raw_input{};

  bool is_minimal = false;
  bool is_flaky = false;
  /// False if the same map, built at once, is known to fail too.
  bool needs_history = true;
  /// What diagnosis made of it; empty if it did not come to that.
  std::string cause{};
  CellPair cells{};
  /// How the subject moves, and what `--traits` added.
  Traits traits{};
  std::string added_traits{};
  /// For a loss that `compare` has found: what the base answered, and the most that the measure may
  /// be.
  std::optional<Answer> base_answer{};
  std::optional<double> limit{};
  /// For a crash with no input: the report of it.
  std::string trace{};
};

}  // namespace hullwalk::farm
