#pragma once

#include <compare>
#include <cstddef>
#include <functional>

#include "base/clock.hpp"
#include "invariants/failure.hpp"
#include "scene/scene.hpp"

namespace hullwalk::farm {

/// A scene that shows a failure.
struct FailingScene {
  Scene scene;
  Failure failure;

  /// The index of the failing query among the statements.
  std::size_t failing_statement() const;
};

/// Runs a scene, and returns the failure that is being chased if it is still there.
using Probe = std::function<MaybeFailure(const Scene&)>;

/// Lower is simpler, and an earlier field outweighs all later ones.
struct Complexity {
  std::size_t statements = 0;
  int features = 0;
  /// Free rectangles, corners of polygons and options, each counted.
  int extras = 0;
  /// What lies outside the world makes a scene harder to read, so a smaller world must not cause
  /// it.
  int overhangs = 0;
  Coord fraction_digits = 0;
  Coord world = 0;
  /// The sizes of the obstacles, the queries, the unit and the costs.
  Coord extent = 0;

  friend auto operator<=>(const Complexity&, const Complexity&) = default;
};

Complexity complexity_of(const Scene& scene);

/// Holds the simplest failing scene so far. It takes only what is strictly simpler, so shrinking
/// ends.
class Shrinker {
 public:
  Shrinker(FailingScene failing, Probe probe, Clock::time_point deadline);

  const FailingScene& best() const { return best_; }
  const Scene& scene() const { return best_.scene; }
  std::size_t improvements() const { return improvements_; }
  bool is_out_of_time() const { return Clock::now() >= deadline_; }

  /// True if the candidate, once repaired, is simpler and still fails in the same way.
  bool attempt(Scene candidate);

 private:
  FailingScene best_;
  Complexity complexity_;
  Probe probe_;
  Clock::time_point deadline_;
  std::size_t improvements_ = 0;
};

}  // namespace hullwalk::farm
