#pragma once

#include <optional>

#include "invariants/invariant.hpp"
#include "rules/movement_rules.hpp"
#include "subjects/protocol/answer.hpp"

namespace hullwalk::farm {

/// Two lengths, in cells, that differ by less count as equal.
inline constexpr double kLengthMargin = 1e-4;

/// What a check of a path is shown: a query, the subject's proper reply, and the ground as it
/// stands.
class PathContext {
 public:
  PathContext(Ground& any_view, MovementRules& movement, const Traits& promised,
              const PathQuery& asked, const PathReply& given)
      : ground(any_view.seen_by(asked.costs)),
        rules(movement),
        traits(promised),
        query(asked),
        reply(given) {}

  /// As the query's unit sees it.
  Ground& ground;
  MovementRules& rules;
  const Traits& traits;
  const PathQuery& query;
  const PathReply& reply;
  std::optional<std::uint64_t> work{};
  std::string_view subject{};

  /// Whether the status is one that comes with points.
  bool has_path() const;
  /// Whether the status says that the goal cannot be reached.
  bool denies_the_goal() const;
  /// Whether the status names a limit that the query does not set.
  bool claims_unset_limit() const;
  /// Forgiving the subject's tolerance.
  bool start_fits() const;
  /// Why the points say nothing; empty if they can be judged.
  std::string_view why_points_are_moot() const;

  /// Of an answer that denies the goal: the closest place that the unit can reach even if the
  /// obstacles grow by the tolerance. None if the path already ends on the closest free point of
  /// all.
  const std::optional<ClosestReachable>& better_end() const;

  /// Of such an answer: how a better end beats its own; none if it ends as close as it must.
  std::optional<std::string> why_not_nearest() const;

  /// How far the tolerance can change the path's length.
  double length_slack() const;
  /// The path with each point moved to a cell's centre if that is within the tolerance, and how far
  /// the tolerance of the other points can change its length.
  std::pair<Polyline, double> on_centres() const;

 private:
  mutable std::optional<bool> start_fits_;
  mutable std::optional<std::optional<ClosestReachable>> better_end_;
};

/// Whether the subject's length for this query must be the optimum in 8 directions.
bool promises_octile(const Traits& traits, const PathQuery& query);

// The groupings that several invariants share.
Grouping group_collisions(std::string_view witness);
Grouping group_statuses(std::string_view witness);

}  // namespace hullwalk::farm
