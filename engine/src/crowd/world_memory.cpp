#include "crowd/world_memory.hpp"

namespace hullwalk::detail {

WorldChanges WorldMemory::changes() const {
  WorldChanges changes{before_ != nullptr};
  if (!before_) return changes;
  for (TileIndex tile = 0;
       tile < world_.tiling.count() && (is_restored_ || revision_ != world_.revision); ++tile) {
    if (!is_restored_ && world_.tile_revisions[tile] <= revision_) continue;
    const CellRect cells = intersection_of(world_.tiling.cells_of(tile), world_.cells());
    for (std::int32_t y = cells.y0; y < cells.y1; ++y) {
      for (std::int32_t x = cells.x0; x < cells.x1; ++x) {
        if (before_->cell_at(x, y) != world_.cell_at(x, y))
          changes.cells.push_back({x, y, before_->cell_at(x, y)});
      }
    }
  }
  if (is_restored_ || rect_revision_ != world_.rect_revision) {
    std::vector<Rect> rects = sorted_rects(*before_);
    changes.have_rects_changed = rects != sorted_rects(world_);
    if (changes.have_rects_changed) changes.rects_before = std::move(rects);
  }
  return changes;
}

void WorldMemory::catch_up(const WorldChanges& changes) {
  if (!before_) {
    before_ = std::make_unique<WorldData>(world_.width, world_.height);
    for (std::int32_t y = 0; y < world_.height; ++y) {
      for (std::int32_t begin = 0, end = 0; begin < world_.width; begin = end) {
        const std::uint16_t cell = world_.cell_at(begin, y);
        while (end < world_.width && world_.cell_at(end, y) == cell) ++end;
        if (cell != 0) before_->set_cells({begin, y, end, y + 1}, cell);
      }
    }
    set_rects(world_.rects.all());
  }
  learn_classes();
  for (const WorldChanges::Cell& cell : changes.cells)
    before_->set_cells({cell.x, cell.y, cell.x + 1, cell.y + 1}, world_.cell_at(cell.x, cell.y));
  if (changes.have_rects_changed) set_rects(world_.rects.all());
  revision_ = world_.revision;
  rect_revision_ = world_.rect_revision;
  is_restored_ = false;
}

void WorldMemory::learn_classes() {
  while (before_ && before_->classes.size() < world_.classes.size())
    before_->add_class(world_.classes[before_->classes.size()].movement);
}

void WorldMemory::restore(const WorldChanges& changes) {
  if (!changes.has_ticked) return;
  catch_up({});
  for (const WorldChanges::Cell& cell : changes.cells)
    before_->set_cells({cell.x, cell.y, cell.x + 1, cell.y + 1}, cell.before);
  if (changes.have_rects_changed) set_rects(changes.rects_before);
  is_restored_ = !changes.cells.empty() || changes.have_rects_changed;
}

void WorldMemory::set_rects(const std::vector<Rect>& rects) {
  for (const RectId id : rect_ids_) before_->rects.remove(id);
  rect_ids_.clear();
  for (const Rect& rect : rects) rect_ids_.push_back(before_->rects.add(rect));
}

}  // namespace hullwalk::detail
