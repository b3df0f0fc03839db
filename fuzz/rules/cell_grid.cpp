#include "rules/cell_grid.hpp"

#include <algorithm>

namespace hullwalk::farm {

CellGrid::CellGrid(const Terrain& terrain)
    : size_(cell_at(terrain.bounds().high())), cells_(static_cast<std::size_t>(size_.x * size_.y)) {
  for (const Edit& paint : terrain.paints()) apply(paint);
  terrain.for_each_run(terrain.bounds(), [&](const Box& run) { apply({Edit::Kind::block, run}); });
}

void CellGrid::apply(const Edit& edit) {
  if (!edit.is_cells()) return;
  const bool paints = edit.kind == Edit::Kind::terrain;
  if (paints) kinds_.insert(edit.terrain);
  const Box box = edit.box.clipped({0, 0, size_.x * kCell, size_.y * kCell});
  for (Coord y = box.y0 / kCell; y < box.y1 / kCell; ++y) {
    for (Coord x = box.x0 / kCell; x < box.x1 / kCell; ++x) {
      Cell& cell = cells_[index_of({x, y})];
      cell = paints ? Cell{edit.terrain, cell.is_blocked} : Cell{cell.kind, edit.adds()};
    }
  }
}

CellCosts::CellCosts(const CellGrid& grid, const Costs& costs) : grid_(grid) {
  for (const std::uint8_t kind : grid.kinds()) {
    const int cost = by_kind_[kind] = costs.of(kind);
    if (cost == 0) continue;
    cheapest_ = dearest_ == 0 ? cost : std::min(cheapest_, cost);
    dearest_ = std::max(dearest_, cost);
  }
}

}  // namespace hullwalk::farm
