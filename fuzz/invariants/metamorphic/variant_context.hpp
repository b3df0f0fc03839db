#pragma once

#include <optional>
#include <vector>

#include "base/clock.hpp"
#include "invariants/check_counts.hpp"
#include "subjects/protocol/subject.hpp"

namespace hullwalk::farm {

/// What a variant of the scene must leave as it is.
struct AnswerSummary {
  AnswerSummary(const Traits& traits, const PathQuery& query, const Answer& answer);

  std::string_view keyword;
  Coord squared_gap = 0;
  double length = 0;

  bool is_reached() const { return keyword == name_of(PathStatus::reached); }
};

/// What a metamorphic check is shown: the answers to one query in the scene and in a variant of it.
struct VariantContext {
  const Traits& traits;
  const PathQuery& query;
  /// Such as "mirrored". It is the witness of every such check.
  std::string_view relation;
  const AnswerSummary& before;
  const AnswerSummary& after;
};

/// Plays every variant of a scene with no crowd, until the deadline. A query with no summary is not
/// compared.
std::vector<Failure> check_variants(Subject& subject, const Scene& scene,
                                    const std::vector<std::optional<AnswerSummary>>& originals,
                                    Clock::time_point deadline, CheckCounts& counts);

}  // namespace hullwalk::farm
