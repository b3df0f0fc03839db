#include "invariants/crowd/formation_shape.hpp"

#include <algorithm>
#include <cmath>

namespace hullwalk::farm {
namespace {

Vec mean_of(Vec sum, std::size_t count) {
  return {sum.x / static_cast<Coord>(count), sum.y / static_cast<Coord>(count)};
}

}  // namespace

FormationShape::FormationShape(const TrackedOrder& order,
                               std::span<const TrackedUnit* const> members)
    : shape_(order.move()->shape) {
  const auto& walkers = order.checkpoints.front().walkers;
  for (const auto& [number, walker] : walkers) start_ = start_ + walker.at;
  start_ = mean_of(start_, walkers.size());
  for (const TrackedUnit* unit : members) middle_ = middle_ + unit->at;
  middle_ = mean_of(middle_, members.size());
  const Vec way = order.move()->facing.value_or(order.move()->goal - start_);
  const double heading = std::atan2(in_cells(way.y), in_cells(way.x));
  for (const TrackedUnit* unit : members) {
    const double x = in_cells(unit->at.x - middle_.x);
    const double y = in_cells(unit->at.y - middle_.y);
    // An evenly filled length has a variance of a twelfth of its square.
    const double body = std::pow(in_cells(2 * unit->radius()), 2);
    depth_ += 12 * std::pow(x * std::cos(heading) + y * std::sin(heading), 2) + body;
    breadth_ += 12 * std::pow(y * std::cos(heading) - x * std::sin(heading), 2) + body;
    area_ += std::pow(room_for_a_unit(unit->radius()), 2);
  }
  depth_ = std::sqrt(depth_ / static_cast<double>(members.size()));
  breadth_ = std::sqrt(breadth_ / static_cast<double>(members.size()));
}

double FormationShape::distortion() const {
  constexpr double kClearly = 1.5;
  constexpr double kMostOblongBox = 2;
  const double ratio = breadth_ / depth_;
  if (shape_ == MoveUnits::Shape::box)
    return std::max(1.0, std::max(ratio, 1 / ratio) / kMostOblongBox);
  return std::max(1.0, shape_ == MoveUnits::Shape::line ? kClearly / ratio : kClearly * ratio);
}

double FormationShape::sprawl() const {
  // The square of a rectangle's diagonal, over its area: for sides of 2 to 1, and of 10 to 1.
  const double oblongness = shape_ == MoveUnits::Shape::box ? 2.5 : 10;
  return std::max(1.0, std::hypot(breadth_, depth_) / std::sqrt(oblongness * area_));
}

}  // namespace hullwalk::farm
