#pragma once

#include "report/drawing.hpp"
#include "rules/grid/lattice.hpp"

namespace hullwalk::farm {

/// The style of a kind of terrain.
std::string style_of_terrain(std::uint8_t kind);

/// Writes on each square cell what it costs the panel's unit, if that is not 1 and there is room.
void draw_cell_costs(Canvas& canvas, const Panel& panel);

/// Draws the panel's cells as hexes, and tells where the points of its scene then lie.
class HexDrawing {
 public:
  explicit HexDrawing(const Panel& panel) : panel_(panel), lattice_(panel.traits.moves, 1) {}

  Vec place_of(Vec point) const;
  /// Round the hexes of the cells in this box.
  Box view_of(const Box& cells) const;
  /// Each with its column and row, and its cost, if there is room.
  void draw(Canvas& canvas, const Box& cells) const;

 private:
  Polyline outline_of_hex(Vec cell) const;

  const Panel& panel_;
  Lattice lattice_;
};

}  // namespace hullwalk::farm
