// Where two crowds meet in a passage, each keeps to its right half before they touch.

#include <algorithm>

#include "crowd/simulation.hpp"

namespace hullwalk::detail {
namespace {

// Fewer than this get by each other without a rule.
constexpr std::size_t kLeastStream = 4;
constexpr Fixed kTrafficSight = Fixed::from_int(40);
constexpr Fixed kWidestPassage = Fixed::from_int(7);

bool has_oncoming_traffic(const Simulation& sim, const Unit& unit, Offset heading) {
  return std::any_of(sim.streams.begin(), sim.streams.end(), [&](const Stream& stream) {
    if (stream.order == unit.order || part_along(stream.heading, heading) * 2 > -kOneCell)
      return false;
    const Offset near =
        between(unit.at, clamped(unit.at + along(heading, kWidestPassage), stream.extent));
    return magnitude(part_along(near, to_the_right(heading))) < kWidestPassage &&
           part_along(near, heading) > -kOneCell && part_along(near, heading) < kTrafficSight;
  });
}

}  // namespace

void survey_traffic(Simulation& sim) {
  sim.streams.clear();
  sim.travellers.clear();
  for (UnitIndex index = 0; index < sim.state.units.size(); ++index) {
    if (sim.intents[index].aim) sim.travellers.emplace_back(sim.state.units[index].order, index);
  }
  std::sort(sim.travellers.begin(), sim.travellers.end());
  for (std::size_t first = 0, end = 0; first < sim.travellers.size(); first = end) {
    const Point front = sim.state.units[sim.travellers[first].second].at;
    Stream stream{sim.travellers[first].first, bounding_rect(front, front), {}};
    for (; end < sim.travellers.size() && sim.travellers[end].first == stream.order; ++end) {
      const UnitIndex index = sim.travellers[end].second;
      const Point at = sim.state.units[index].at;
      const Rect& box = stream.extent;
      stream.extent = {std::min(box.x0, at.x), std::min(box.y0, at.y), std::max(box.x1, at.x),
                       std::max(box.y1, at.y)};
      stream.heading =
          stream.heading +
          with_length(between(at, sim.intents[index].aim.value_or(at)), cells_of(1, 16));
    }
    stream.heading = with_length(stream.heading, kOneCell);
    if (end - first >= kLeastStream) sim.streams.push_back(stream);
  }
}

std::optional<Offset> keep_right(const Simulation& sim, const Unit& unit, Offset way) {
  if (sim.streams.size() < 2 || unit.is_slipping ||
      !has_oncoming_traffic(sim, unit, with_length(way, kOneCell)))
    return std::nullopt;
  // Walls run along the axes, and so do the lanes between them.
  const Offset ahead = with_length(
      magnitude(way.x) >= magnitude(way.y) ? Offset{way.x, {}} : Offset{{}, way.y}, kOneCell);
  const Offset right = to_the_right(ahead);
  const GrownWorld<Fixed> ground = sim.ground_of(unit);
  for (const Fixed further : {Fixed{}, Fixed::from_int(2)}) {
    const Point there = unit.at + along(ahead, further);
    const Fixed to_left = room_toward(ground, there, -right, kWidestPassage);
    const Fixed to_right = room_toward(ground, there, right, kWidestPassage);
    if (to_left + to_right >= kWidestPassage || to_left + to_right < unit.radius * 2) continue;
    // How far its left side is from being on its own half.
    const Fixed astray = Fixed::from_raw((to_right - to_left).raw() / 2) + unit.radius;
    if (astray > Fixed{})
      return along(ahead, Fixed::from_raw(unit.speed.raw() / 2)) +
             along(right, std::min(astray, unit.speed));
    if (further == Fixed{} && dot(way, right) < 0 && sim.sees(unit, unit.at + ahead)) return ahead;
    break;
  }
  return std::nullopt;
}

}  // namespace hullwalk::detail
