#pragma once

#include <optional>
#include "rules/movement_rules.hpp"

namespace hullwalk::farm {

/// The neighbours of a cell, and the lengths of steps, on a grid of squares or of hexes. A cell is
/// its column and row. The hex layouts are those of Amit Patel's guide "Hexagonal Grids".
class Lattice {
 public:
  Lattice(Moves moves, double diagonal) : moves_(moves), diagonal_(diagonal) {}

  std::size_t neighbour_count() const;
  Vec neighbour(Vec cell, std::size_t index) const;
  /// The cell after `from` on a leg to `to`; none if the leg is not allowed.
  std::optional<Vec> first_step(Vec from, Vec to) const;
  /// Of two neighbours.
  bool is_diagonal(Vec from, Vec to) const {
    return moves_ == Moves::eight && from.x != to.x && from.y != to.y;
  }
  double step_length(Vec from, Vec to) const { return is_diagonal(from, to) ? diagonal_ : 1; }

  /// No way between the two is shorter.
  double least_length(Vec from, Vec to) const;
  /// As `nearest` counts it: in a straight line, or in hexes.
  Coord squared_distance(Vec from, Vec to) const;

  /// Of a world of so many cells.
  Symmetries symmetries(Vec size) const;

  /// Where a hex's centre lies in a drawing in which neighbours are one cell apart.
  Vec hex_centre(Vec cell) const;
  /// Whether the hexes stand in rows, each with a corner at its top.
  bool has_rows() const { return moves_ != Moves::hex_odd_q && moves_ != Moves::hex_even_q; }

 private:
  /// What is added to a cell's axial coordinates to give its column and row.
  Vec skew(Vec cell) const;
  Coord hex_distance(Vec from, Vec to) const;

  Moves moves_;
  double diagonal_;
};

/// The length of a path as a subject with these traits counts it, whatever the terrain costs.
double length_under(const Traits& traits, const Polyline& path);

}  // namespace hullwalk::farm
