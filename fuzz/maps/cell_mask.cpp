#include "maps/cell_mask.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.hpp"
#include "scene/terrain.hpp"

namespace hullwalk::farm {

CellMask::CellMask(const std::filesystem::path& file, std::int64_t width, std::int64_t height)
    : width_(width), height_(height) {
  if (std::min(width, height) < 1 || std::max(width, height) > kLargestSide / kCell) {
    throw InputError(fmt::format("{}: the map is {} by {} cells, and a side must be from 1 to {}",
                                 file.string(), width, height, kLargestSide / kCell));
  }
  cells_.resize(static_cast<std::size_t>(width * height));
}

void CellMask::block(std::int64_t x, std::int64_t y) {
  if (x >= 0 && y >= 0 && x < width_ && y < height_)
    cells_[static_cast<std::size_t>(y * width_ + x)] = true;
}

std::size_t CellMask::blocked_count() const {
  return static_cast<std::size_t>(std::count(cells_.begin(), cells_.end(), true));
}

Scene CellMask::to_scene() const {
  Terrain terrain({width_ * kCell, height_ * kCell});
  for (std::int64_t y = 0; y < height_; ++y) {
    const auto row = cells_.begin() + y * width_;
    for (auto end = row, begin = row;
         (begin = std::find(end, row + width_, true)) != row + width_;) {
      end = std::find(begin, row + width_, false);
      terrain.apply({Edit::Kind::block,
                     {(begin - row) * kCell, y * kCell, (end - row) * kCell, (y + 1) * kCell}});
    }
  }
  return terrain.to_scene();
}

}  // namespace hullwalk::farm
