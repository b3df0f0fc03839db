// Movement rules say where a unit fits, which paths are valid, what is reachable and what is
// optimal. The path invariants ask them, and know no geometry themselves.

#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "rules/collision.hpp"
#include "rules/ground.hpp"
#include "scene/traits.hpp"

namespace hullwalk::farm {

/// The reachable place that is closest to a goal.
struct ClosestReachable {
  Vec point;
  /// The closest among the places where the subject may end a path, such as centres of cells.
  Vec end;
};

struct OptimalPath {
  /// None if there is no path within the bound, or if the search gave up.
  std::optional<double> cost{};
  Polyline points{};
  /// Why the search gave up; empty if it did not.
  std::string_view gave_up{};
};

struct PathPrice {
  double cost = 0;
  /// What a cell of length stands for in an allowance: the dearest cost on an any-angle path.
  int scale = 1;
};

/// The changes of a scene that leave every right answer's status, gap and optimal cost as they are.
struct Symmetries {
  bool mirroring = false;
  bool flipping = false;
  /// By half a turn.
  bool turning = false;
  bool transposing = false;
  /// Swapping the ends of a query.
  bool reversing = false;
  /// One shift by whole cells that is such a change.
  Vec shift{};
};

/// How a subject's units may move on the ground of one scene. `growth` grows the obstacles by a
/// subject's tolerance, or if it is negative, shrinks them.
class MovementRules {
 public:
  virtual ~MovementRules() = default;

  /// Whether the unit fits at the query's start.
  virtual bool fits(const PathQuery& query, Coord growth) = 0;
  /// The gravest fault of a path; none if it is valid.
  virtual std::optional<Collision> find_collision(const PathQuery& query, const Polyline& path,
                                                  Coord growth) = 0;
  /// The same for a path from a start in an obstacle, which it may leave.
  virtual std::optional<Collision> find_collision_from_wall(const PathQuery& query,
                                                            const Polyline& path, Coord growth) = 0;
  /// Within `area`, if that is given. None if the unit can be nowhere.
  virtual std::optional<ClosestReachable> closest_reachable(const PathQuery& query, Coord growth,
                                                            const std::optional<Box>& area) = 0;
  /// A quick way to clear a path's end without flooding the map. False may also mean "not sure".
  virtual bool is_closest_free_point(const PathQuery& query, Vec end) = 0;
  /// How far a point is from the goal, as `nearest` counts it.
  virtual Coord squared_gap(const PathQuery& query, Vec point) const;

  /// The least length, whatever the terrain costs. `at_most` bounds the search.
  virtual OptimalPath shortest_path(const PathQuery& query, Coord growth, double at_most) = 0;
  /// Of a valid path.
  virtual PathPrice price_of(const PathQuery& query, const Polyline& path) = 0;
  /// The least price.
  virtual OptimalPath cheapest_path(const PathQuery& query, Coord growth, double at_most) = 0;
  virtual Symmetries symmetries() const = 0;

  bool can_reach(const PathQuery& query);
  /// `reached`, `nearest` or `blocked`.
  PathStatus true_status(const PathQuery& query);
};

struct RulesEntry {
  bool (*is_chosen_by)(const Traits&);
  /// The ground and the traits outlive the result.
  std::unique_ptr<MovementRules> (*create)(Ground&, const Traits&);
};

template <class Rules>
std::unique_ptr<MovementRules> create_rules(Ground& ground, const Traits& traits) {
  return std::make_unique<Rules>(ground, traits);
}

#define RULES(name) RulesEntry name##_rules();
#include "rules/rules.def"
#undef RULES

/// The rules that these traits choose.
std::unique_ptr<MovementRules> make_rules(Ground& ground, const Traits& traits);

}  // namespace hullwalk::farm
