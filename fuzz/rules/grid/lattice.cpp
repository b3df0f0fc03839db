#include "rules/grid/lattice.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numbers>

namespace hullwalk::farm {
namespace {

// The first four are the straight steps of a square grid, and the first six those of axial hexes.
constexpr std::array<Vec, 8> kLatticeSteps{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, -1}, {-1, 1}, {1, 1}, {-1, -1}}};

}  // namespace

std::size_t Lattice::neighbour_count() const {
  if (is_hex(moves_)) return 6;
  return moves_ == Moves::four ? 4 : 8;
}

Vec Lattice::skew(Vec cell) const {
  switch (moves_) {
    case Moves::hex_odd_r: return {round_down(cell.y, 2) / 2, 0};
    case Moves::hex_even_r: return {round_up(cell.y, 2) / 2, 0};
    case Moves::hex_odd_q: return {0, round_down(cell.x, 2) / 2};
    case Moves::hex_even_q: return {0, round_up(cell.x, 2) / 2};
    default: return {};
  }
}

Vec Lattice::neighbour(Vec cell, std::size_t index) const {
  const Vec axial = cell - skew(cell) + kLatticeSteps[index];
  return axial + skew(axial);
}

Coord Lattice::hex_distance(Vec from, Vec to) const {
  const Vec way = (to - skew(to)) - (from - skew(from));
  return std::max({std::abs(way.x), std::abs(way.y), std::abs(way.x + way.y)});
}

std::optional<Vec> Lattice::first_step(Vec from, Vec to) const {
  if (is_hex(moves_)) return hex_distance(from, to) == 1 ? std::optional(to) : std::nullopt;
  const Vec way = to - from;
  const bool is_run =
      way.x == 0 || way.y == 0 || (moves_ == Moves::eight && std::abs(way.x) == std::abs(way.y));
  return is_run ? std::optional(from + Vec{sign(way.x), sign(way.y)}) : std::nullopt;
}

double Lattice::least_length(Vec from, Vec to) const {
  if (is_hex(moves_)) return static_cast<double>(hex_distance(from, to));
  const auto across = static_cast<double>(std::abs(to.x - from.x));
  const auto down = static_cast<double>(std::abs(to.y - from.y));
  const double diagonal = moves_ == Moves::four ? 2 : std::min(diagonal_, 2.0);
  return diagonal * std::min(across, down) + std::min(diagonal, 1.0) * std::abs(across - down);
}

Coord Lattice::squared_distance(Vec from, Vec to) const {
  return is_hex(moves_) ? hex_distance(from, to) * hex_distance(from, to)
                        : farm::squared_distance(from, to);
}

Symmetries Lattice::symmetries(Vec size) const {
  if (!is_hex(moves_)) {
    return {
        .mirroring = true, .transposing = true, .reversing = true, .shift = {5 * kCell, 3 * kCell}};
  }
  // The shifted rows must stay the shifted ones, and so with columns.
  Symmetries found{.reversing = true, .shift = {6 * kCell, 2 * kCell}};
  if (moves_ == Moves::hex_axial) {
    found.transposing = found.turning = true;
  } else if ((has_rows() ? size.y : size.x) % 2 == 0) {
    found.turning = true;
  } else {
    (has_rows() ? found.flipping : found.mirroring) = true;
  }
  return found;
}

Vec Lattice::hex_centre(Vec cell) const {
  const Vec axial = cell - skew(cell);
  const auto across = [](Coord lines) {
    return std::llround(static_cast<double>(lines * kCell) * std::numbers::sqrt3 / 2);
  };
  return has_rows() ? Vec{axial.x * kCell + axial.y * kCell / 2, across(axial.y)}
                    : Vec{across(axial.x), axial.y * kCell + axial.x * kCell / 2};
}

double length_under(const Traits& traits, const Polyline& path) {
  const Lattice lattice(traits.moves, traits.diagonal);
  double length = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Vec from = cell_at(path[i - 1]);
    const Vec to = cell_at(path[i]);
    const auto steps =
        static_cast<double>(std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)));
    length += traits.moves_on_a_grid() && lattice.first_step(from, to)
                  ? steps * lattice.step_length(from, to)
                  : distance_in_cells(path[i - 1], path[i]);
  }
  return length;
}

}  // namespace hullwalk::farm
