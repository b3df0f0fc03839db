// Lays out a formation. Each size of unit has ranks of its own, with its own spacing, and the
// largest come last.
//
// Pottinger, "Implementing Coordinated Movement", Game Developer, 1999.

#include <algorithm>
#include <tuple>

#include "crowd/stages.hpp"

namespace hullwalk::detail {
namespace {

/// A box goes by the mean spacing, or one giant would stretch the ranks of all the others.
std::int64_t width_of(Formation formation, std::int64_t area, std::int64_t length,
                      std::int64_t count) {
  constexpr std::int64_t kOblongness = 6;
  if (formation == Formation::line) return floor_sqrt(area * kOblongness);
  return floor_sqrt(formation == Formation::column ? area / kOblongness : length / count * length);
}

}  // namespace

Fixed spacing_of(const Body& body) {
  // Units this far apart do not overlap, whichever way the formation faces.
  return std::max(body.radius * 3, cell_fraction(1, 2));
}

void form_ranks(Simulation& sim, std::span<const UnitIndex> members, Offset heading) {
  std::vector<Unit>& units = sim.state.units;
  const Formation formation = units[members.front()].orders.destination.formation;
  const Point origin = units[members.front()].at();
  // Each member takes the rank and file closest to where it stands, so that few paths cross.
  std::vector<std::tuple<Fixed, std::int64_t, UnitIndex>> sorted;
  sorted.reserve(members.size());
  std::int64_t area = 0;
  std::int64_t length = 0;
  for (const UnitIndex index : members) {
    const Fixed spacing = spacing_of(units[index].body);
    sorted.emplace_back(spacing, -dot(offset_between(origin, units[index].at()), heading), index);
    area += Number<Fixed>::times(spacing, spacing);
    length += spacing.raw();
  }
  std::sort(sorted.begin(), sorted.end());
  const std::int64_t width = std::min<std::int64_t>(
      width_of(formation, area, length, std::ssize(members)), kMaxFormationSide.raw());

  std::int64_t depth = 0;
  std::int64_t moment = 0;
  std::vector<std::int64_t> depths(sorted.size());
  for (std::size_t first = 0, end = 0; first < sorted.size(); first = end) {
    const std::int64_t least = std::get<0>(sorted[first]).raw();
    const auto files = static_cast<std::size_t>(
        std::max<std::int64_t>((width + least - 1) / least,
                               formation == Formation::column && members.size() >= 12 ? 2 : 1));
    // Sizes that differ by less than a third share a rank.
    while (end < sorted.size() && end - first < files &&
           std::int64_t{3} * std::get<0>(sorted[end]).raw() <= 4 * least)
      ++end;
    const std::int64_t spacing = std::get<0>(sorted[end - 1]).raw();
    const std::span rank = std::span(sorted).subspan(first, end - first);
    for (auto& [size, key, index] : rank) {
      size = {};
      key = dot(offset_between(origin, units[index].at()), perp_right(heading));
    }
    std::sort(rank.begin(), rank.end());
    for (std::size_t file = 0; file < rank.size(); ++file) {
      units[std::get<2>(rank[file])].place.slot.y = Fixed::from_raw(
          spacing * (2 * static_cast<std::int64_t>(file) + 1 - std::ssize(rank)) / 2);
      moment += depths[first + file] = depth + spacing / 2;
    }
    depth += spacing;
  }
  const std::int64_t middle = moment / std::ssize(sorted);
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    units[std::get<2>(sorted[i])].place.slot.x = Fixed::from_raw(std::clamp<std::int64_t>(
        middle - depths[i], -kMaxFormationSide.raw(), kMaxFormationSide.raw()));
  }
}

}  // namespace hullwalk::detail
