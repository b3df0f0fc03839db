#pragma once

#include <cstdint>

#include "world/bit_grid.hpp"
#include "world/rect_index.hpp"

namespace hullwalk::detail {

struct WorldData {
  WorldData(std::int32_t cells_wide, std::int32_t cells_high)
      : width(cells_wide),
        height(cells_high),
        rows(width, height),
        columns(height, width),
        rects(width, height) {}

  std::int32_t width;
  std::int32_t height;
  // The blocked cells are kept twice, so that a scan runs along words in either direction.
  BitGrid rows;
  BitGrid columns;
  RectIndex rects;
};

}  // namespace hullwalk::detail
