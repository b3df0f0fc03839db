#pragma once

#include "base/clock.hpp"
#include "compare/metric.hpp"
#include "invariants/failure.hpp"
#include "subjects/protocol/subject.hpp"

namespace hullwalk::farm {

/// What one subject made of one scene.
struct SceneScore {
  /// One for each `path` that was answered. A scene with a crowd has a single one, for all its
  /// ticks.
  struct Entry {
    /// Counted among the scene's queries, from 0.
    std::size_t query = 0;
    Readings readings{};
    /// For a crowd, all the scene's moves as one reply.
    Answer answer{};
    /// Why it counts as wrong.
    MaybeFailure failure{};
  };

  std::vector<Entry> entries{};
  std::optional<double> cpu_seconds{};
  /// The deadline came first, so the last entry may be unfinished.
  bool is_cut_short = false;
};

/// Plays a scene. An answer is wrong if it breaks the subject's movement rules, and is then not
/// measured; no promise about quality is checked. Paths are priced by the rules of `pricing`.
SceneScore score_scene(Subject& subject, const Scene& scene, const Traits& pricing,
                       Clock::time_point deadline = Clock::time_point::max());

}  // namespace hullwalk::farm
