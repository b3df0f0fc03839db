#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "oracles/failure.hpp"
#include "subjects/interrupt.hpp"
#include "subjects/subject.hpp"

namespace hullwalk::farm {

/// What a change of the scene must leave as it is.
struct Essence {
  Essence(const PathQuery& query, const Answer& answer);

  Reply reply;
  Coord squared_gap = 0;
  double length = 0;
};

/// A scene with the same queries in the same order, and the same essence for each.
struct Variant {
  std::string_view relation;
  Scene scene;
};

/// Mirrored, transposed, shifted, reordered, split, repeated, and with the ends of the queries
/// marked `swappable` swapped; those of them that stay within the limits.
std::vector<Variant> variants_of(const Scene& scene, const std::vector<bool>& swappable);

/// Plays every variant until the deadline. A query with no essence given is not compared.
std::vector<Failure> check_metamorphic(Subject& subject, const Scene& scene,
                                       const std::vector<std::optional<Essence>>& originals,
                                       Clock::time_point deadline);

}  // namespace hullwalk::farm
