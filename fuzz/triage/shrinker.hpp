#pragma once

#include <array>
#include <cstddef>
#include <functional>

#include "oracles/failure.hpp"
#include "subjects/interrupt.hpp"

namespace hullwalk::farm {

/// A scene that shows a failure.
struct Exhibit {
  Scene scene;
  Failure failure;

  /// The index of the failing query among the statements.
  std::size_t failing_statement() const;
};

/// Runs a scene, and returns the failure that is being chased if it is still there.
using Probe = std::function<MaybeFailure(const Scene&)>;

/// Lower is simpler: statements, features, overhangs, fractional digits, and then sheer size.
using Complexity = std::array<Coord, 7>;
Complexity complexity_of(const Scene& scene);

/// Holds the simplest exhibit so far. It takes only what is strictly simpler, so shrinking ends.
class Shrinker {
 public:
  Shrinker(Exhibit exhibit, Probe probe, Clock::time_point deadline);

  const Exhibit& best() const { return best_; }
  const Scene& scene() const { return best_.scene; }
  std::size_t improvements() const { return improvements_; }
  bool is_out_of_time() const { return Clock::now() >= deadline_; }

  /// True if the candidate, once repaired, is simpler and still fails in the same way.
  bool attempt(Scene candidate);

 private:
  Exhibit best_;
  Complexity complexity_;
  Probe probe_;
  Clock::time_point deadline_;
  std::size_t improvements_ = 0;
};

}  // namespace hullwalk::farm
