#include "route/visibility/range_ends.hpp"

namespace hullwalk::detail {
namespace {

/// Returns how far past its rectangle a goal's range reaches along a line that passes the rectangle
/// at this distance, or nothing if the line is out of range.
std::optional<Fixed> half_chord(Fixed range, Fixed distance) {
  const std::int64_t square =
      Number<Fixed>::times(range, range) - Number<Fixed>::times(distance, distance);
  return square < 0 ? std::nullopt : std::optional(Fixed::from_raw(floor_sqrt(square)));
}

}  // namespace

void find_range_ends(const GrownWorld<Fixed>& world, const Goal& goal, WorkMeter& work,
                     std::vector<Point>& ends) {
  constexpr std::uint64_t kObstaclesPerStep = 16;
  ends.clear();
  if (goal.is_point()) return;
  const Rect& rect = goal.rect;
  std::uint64_t obstacles = 0;
  world.for_each_obstacle(
      grown(rect, goal.range + kOneCell), RunDirection::along_rows, [&](const Box<Fixed>& box) {
        ++obstacles;
        const auto offer = [&](Point end) {
          if (touch({box.x0, box.y0, box.x1, box.y1}, bounding_rect(end, end)) &&
              world.blocked_quadrants(to_vec<Fixed>(end)) != kAllQuadrants)
            ends.push_back(end);
        };
        for (const Point corner : {Point{box.x0, box.y0}, Point{box.x1, box.y1}}) {
          const Offset away = offset_between(clamped(corner, rect), corner);
          if (const std::optional<Fixed> reach = half_chord(goal.range, away.y)) {
            for (const Fixed x : {rect.x0 - *reach, rect.x1 + *reach}) offer({x, corner.y});
          }
          if (const std::optional<Fixed> reach = half_chord(goal.range, away.x)) {
            for (const Fixed y : {rect.y0 - *reach, rect.y1 + *reach}) offer({corner.x, y});
          }
        }
      });
  static_cast<void>(work.step(1 + obstacles / kObstaclesPerStep + ends.size()));
}

}  // namespace hullwalk::detail
