#include "report/cell_drawing.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <map>
#include <numbers>

namespace hullwalk::farm {
namespace {

constexpr double kPixelsForAFigure = 24;
constexpr double kPixelsForCoordinates = 44;

/// Empty where it goes without saying.
std::string cost_shown(const Panel& panel, Vec centre) {
  if (panel.queries.empty()) return {};
  const Costs costs = panel.queries.front().unit().costs;
  const int cost = costs.of(panel.terrain.kind_at(centre));
  if (panel.terrain.is_blocked(centre) || cost == 1) return {};
  return cost == 0 ? "shut" : "×" + std::to_string(cost);
}

template <class Visitor>
void for_each_centre(const Box& area, const Visitor& visit) {
  const Box cells = area.covering_cells();
  for (Coord y = cells.y0 + kCell / 2; y < cells.y1; y += kCell) {
    for (Coord x = cells.x0 + kCell / 2; x < cells.x1; x += kCell) visit(Vec{x, y});
  }
}

}  // namespace

std::string style_of_terrain(std::uint8_t kind) {
  if (kind == kLandKind) return "ground";
  return kind > kLandingKind ? "other" : name_of_terrain(kind);
}

void draw_cell_costs(Canvas& canvas, const Panel& panel) {
  if (canvas.pixels(kCell) < kPixelsForAFigure) return;
  for_each_centre(canvas.view().clipped(panel.terrain.bounds()), [&](Vec centre) {
    if (const std::string cost = cost_shown(panel, centre); !cost.empty())
      canvas.text("tick", centre + Vec{0, kCell * 3 / 10}, cost);
  });
}

Vec HexDrawing::place_of(Vec point) const {
  return lattice_.hex_centre(cell_at(point)) + point - centre_of_cell(point);
}

Box HexDrawing::view_of(const Box& cells) const {
  Polyline centres;
  for (const Vec corner : corners_of(cells)) centres.push_back(place_of(centre_of_cell(corner)));
  return bounds_of(centres).grown(kCell * 3 / 4);
}

Polyline HexDrawing::outline_of_hex(Vec cell) const {
  const auto side = static_cast<Coord>(kCell * std::numbers::inv_sqrt3);
  Polyline corners{{0, -side}, {kCell / 2, -side / 2}, {kCell / 2, side / 2},
                   {0, side},  {-kCell / 2, side / 2}, {-kCell / 2, -side / 2}};
  for (Vec& corner : corners)
    corner = lattice_.hex_centre(cell) + (lattice_.has_rows() ? corner : Vec{corner.y, corner.x});
  return corners;
}

void HexDrawing::draw(Canvas& canvas, const Box& cells) const {
  // Smaller hexes could not be told apart, and so only the walls are drawn.
  const bool draws_each = canvas.pixels(kCell) >= 5;
  const Terrain& terrain = panel_.terrain;
  const Coord reach = std::max(cells.x1 - cells.x0, cells.y1 - cells.y0) + 2 * kCell;
  std::vector<Vec> centres;
  for_each_centre(cells.grown(draws_each ? reach : 0).clipped(terrain.bounds()), [&](Vec centre) {
    if (canvas.view().grown(kCell).holds(place_of(centre))) centres.push_back(centre);
  });
  std::map<std::string, std::vector<Polyline>> by_style;
  for (const Vec centre : centres) {
    const std::string style =
        terrain.is_blocked(centre) ? "cells" : style_of_terrain(terrain.kind_at(centre));
    if (draws_each || style != "ground") by_style[style].push_back(outline_of_hex(cell_at(centre)));
  }
  canvas.hide_coordinates();
  canvas.boxes(draws_each ? "outside" : "ground", {canvas.view()});
  for (const auto& [style, hexes] : by_style)
    canvas.outlines(draws_each ? style + " hex" : style, hexes);
  if (canvas.pixels(kCell) < kPixelsForAFigure) return;
  for (const Vec centre : centres) {
    if (const std::string cost = cost_shown(panel_, centre); !cost.empty())
      canvas.text("tick", place_of(centre) + Vec{0, kCell * 3 / 10}, cost);
    if (canvas.pixels(kCell) < kPixelsForCoordinates) continue;
    canvas.text(terrain.is_blocked(centre) ? "tick light" : "tick",
                place_of(centre) - Vec{0, kCell * 3 / 10},
                fmt::format("{},{}", cell_at(centre).x, cell_at(centre).y));
  }
}

}  // namespace hullwalk::farm
