#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "scene/scene.hpp"

namespace hullwalk::farm {

/// Which cells of a map are blocked.
class CellMask {
 public:
  /// All are free. Throws InputError, naming the file, if no world can have this size.
  CellMask(const std::filesystem::path& file, std::int64_t width, std::int64_t height);

  std::int64_t width() const { return width_; }
  std::int64_t height() const { return height_; }
  /// Does nothing outside the map.
  void block(std::int64_t x, std::int64_t y);
  void invert() { cells_.flip(); }

  std::size_t cell_count() const { return cells_.size(); }
  std::size_t blocked_count() const;
  Scene to_scene() const;

 private:
  std::int64_t width_;
  std::int64_t height_;
  std::vector<bool> cells_;
};

}  // namespace hullwalk::farm
