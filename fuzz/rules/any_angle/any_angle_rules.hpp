#pragma once

#include "rules/movement_rules.hpp"

namespace hullwalk::farm {

/// What the rules of square units and of polygons share: how a leg at any angle is priced, and how
/// a unit leaves a wall.
class AnyAngleRules : public MovementRules {
 public:
  AnyAngleRules(Ground& ground, const Traits& traits) : ground_(ground), traits_(traits) {}

  std::optional<Collision> find_collision_from_wall(const PathQuery& query, const Polyline& path,
                                                    Coord growth) final;
  PathPrice price_of(const PathQuery& query, const Polyline& path) final;
  OptimalPath cheapest_path(const PathQuery& query, Coord growth, double at_most) final;
  Symmetries symmetries() const final;

 protected:
  /// As the query's unit sees it.
  Ground& ground_of(const PathQuery& query) const { return ground_.seen_by(query.costs); }
  const Traits& traits() const { return traits_; }
  /// Whether a `nearest` path may end on the closest centre of a cell, and not the closest point.
  bool ends_on_centres() const { return traits_.nearest && !traits_.anywhere; }

 private:
  Ground& ground_;
  const Traits& traits_;
};

}  // namespace hullwalk::farm
