// Where two crowds meet in a passage, each keeps to its right half before they touch.

#include <algorithm>

#include "crowd/simulation.hpp"

namespace hullwalk::detail {
namespace {

// Fewer than this get by each other without a rule.
constexpr std::size_t kLeastStream = 4;
constexpr Fixed kTrafficSight = Fixed::from_int(40);
constexpr Fixed kWidestPassage = Fixed::from_int(7);

// So that a unit looks at the streams near it, and not at all. Those that are spread out are listed
// once, for every district.
constexpr std::int32_t kDistrictSide = 128;
constexpr std::int32_t kDistrictsAcross = kMaxWorldSide / kDistrictSide;
constexpr std::uint32_t kEveryDistrict = kDistrictsAcross * kDistrictsAcross;
constexpr std::uint32_t kMostDistrictsOfAStream = 16;

std::uint32_t district_along(Fixed place) {
  return static_cast<std::uint32_t>(
      std::clamp(place.raw() / (kDistrictSide * Fixed::kOne), 0, kDistrictsAcross - 1));
}

void list_stream(Simulation& sim, const Stream& stream) {
  const auto number = static_cast<std::uint32_t>(sim.streams.size());
  sim.streams.push_back(stream);
  const Rect sight = grown(stream.extent, kTrafficSight + kWidestPassage);
  const std::uint32_t x0 = district_along(sight.x0);
  const std::uint32_t y0 = district_along(sight.y0);
  const std::uint32_t x1 = district_along(sight.x1) + 1;
  const std::uint32_t y1 = district_along(sight.y1) + 1;
  if ((x1 - x0) * (y1 - y0) > kMostDistrictsOfAStream) {
    sim.streams_in_sight.emplace_back(kEveryDistrict, number);
    return;
  }
  for (std::uint32_t y = y0; y < y1; ++y) {
    for (std::uint32_t x = x0; x < x1; ++x)
      sim.streams_in_sight.emplace_back(y * kDistrictsAcross + x, number);
  }
}

bool is_oncoming(const Stream& stream, const Unit& unit, Offset heading) {
  if (stream.order == unit.order || part_along(stream.heading, heading) * 2 > -kOneCell)
    return false;
  const Offset near =
      between(unit.at, clamped(unit.at + along(heading, kWidestPassage), stream.extent));
  return magnitude(part_along(near, to_the_right(heading))) < kWidestPassage &&
         part_along(near, heading) > -kOneCell && part_along(near, heading) < kTrafficSight;
}

bool has_oncoming_traffic(const Simulation& sim, const Unit& unit, Offset heading) {
  const auto& listed = sim.streams_in_sight;
  for (const std::uint32_t district :
       {district_along(unit.at.y) * kDistrictsAcross + district_along(unit.at.x), kEveryDistrict}) {
    for (auto entry = std::partition_point(listed.begin(), listed.end(),
                                           [&](const auto& one) { return one.first < district; });
         entry != listed.end() && entry->first == district; ++entry) {
      if (is_oncoming(sim.streams[entry->second], unit, heading)) return true;
    }
  }
  return false;
}

}  // namespace

void survey_traffic(Simulation& sim) {
  sim.streams.clear();
  sim.streams_in_sight.clear();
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
    if (end - first >= kLeastStream) list_stream(sim, stream);
  }
  std::sort(sim.streams_in_sight.begin(), sim.streams_in_sight.end());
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
