#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "geometry/vec.hpp"
#include "hullwalk/world.hpp"

namespace hullwalk::detail {

/// Free rectangles in grids of buckets. Each goes into the finest grid where it covers few
/// buckets, so neither a query nor an edit costs more in a larger world.
class RectIndex {
 public:
  RectIndex(std::int32_t width, std::int32_t height);

  RectId add(const Rect& rect);
  /// None if the id is stale.
  std::optional<Rect> remove(RectId id);
  std::vector<Rect> all() const;
  std::size_t size() const { return slots_.size() - free_slots_.size(); }
  bool empty() const { return size() == 0; }

  bool has_any_touching(const Rect& window) const;

  /// Visits every rectangle that touches the closed window, some more than once. The order follows
  /// the history of edits, so no result may depend on it.
  template <class Visitor>
  void for_each_touching(const Rect& window, const Visitor& visit) const {
    for (const Level& level : levels_) {
      if (level.rect_count == 0) continue;
      level.for_each_bucket(window, [&](std::size_t bucket) {
        for (std::uint32_t i = level.heads[bucket]; i != kEnd; i = entries_[i].next) {
          if (touch(entries_[i].rect, window)) visit(entries_[i].rect);
        }
      });
    }
  }

 private:
  static constexpr std::uint32_t kEnd = 0xFFFFFFFF;

  struct Level {
    int shift = 0;  ///< From a raw coordinate to a bucket.
    std::int32_t columns = 0;
    std::int32_t rows = 0;
    std::size_t rect_count = 0;
    std::vector<std::uint32_t> heads;  ///< Allocated by the first rectangle.

    CellRect buckets(const Rect& rect) const {
      const auto index = [this](Fixed at, std::int32_t count) {
        return std::clamp(at.raw() >> shift, 0, count - 1);
      };
      return {index(rect.x0, columns), index(rect.y0, rows), index(rect.x1, columns) + 1,
              index(rect.y1, rows) + 1};
    }

    template <class Visitor>
    void for_each_bucket(const Rect& rect, const Visitor& visit) const {
      const CellRect span = buckets(rect);
      for (std::int32_t y = span.y0; y < span.y1; ++y) {
        const std::int32_t row = y * columns;
        for (std::int32_t i = row + span.x0; i < row + span.x1; ++i) {
          visit(static_cast<std::size_t>(i));
        }
      }
    }
  };

  struct Entry {
    Rect rect;
    std::uint32_t slot = 0;
    std::uint32_t next = kEnd;
  };

  struct Slot {
    Rect rect;
    std::uint32_t generation = 0;  ///< Odd while in use.
  };

  Level& level_for(const Rect& rect);

  std::array<Level, 4> levels_;
  std::vector<Entry> entries_;
  std::uint32_t first_free_entry_ = kEnd;
  std::vector<Slot> slots_;
  std::vector<std::uint32_t> free_slots_;
};

}  // namespace hullwalk::detail
