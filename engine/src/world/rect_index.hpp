#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "geometry/vec.hpp"
#include "hullwalk/world.hpp"
#include "world/rect_pack.hpp"
#include "world/tiles.hpp"

namespace hullwalk::detail {

/// Holds the free rectangles. Each goes into the finest grid in which it covers few buckets, so
/// neither a query nor an edit costs more in a larger world.
class RectIndex {
 public:
  struct Slot {
    Rect rect;
    std::uint32_t generation = 0;  ///< Odd while in use.
  };

  RectIndex(std::int32_t width, std::int32_t height);

  RectId add(const Rect& rect);
  /// Returns the removed rectangle, or nothing if the id is stale.
  std::optional<Rect> remove(RectId id);
  std::vector<Rect> all() const;
  std::size_t size() const { return slots_.size() - free_slots_.size(); }
  bool empty() const { return size() == 0; }

  /// These two decide the ids of rectangles, past and future.
  const std::vector<Slot>& slots() const { return slots_; }
  const std::vector<std::uint32_t>& free_slots() const { return free_slots_; }
  /// Fills an index that has never held a rectangle.
  void restore(const std::vector<Slot>& slots, const std::vector<std::uint32_t>& free_slots);

  bool has_any_touching(const Rect& window) const;

  /// Visits every rectangle that touches the closed window. The order follows the history of edits,
  /// so no result may depend on it.
  template <class Visitor>
  void for_each_touching(const Rect& window, const Visitor& visit) const {
    if (!is_quicker_to_scan_all(window)) return for_each_in_buckets(window, visit);
    for (std::size_t first = 0; first < by_slot_.size(); first += kPacksPerWord) {
      const std::size_t past = std::min(first + kPacksPerWord, by_slot_.size());
      std::uint64_t lanes = 0;
      for (std::size_t pack = past; pack-- > first;)
        lanes = lanes << RectPack::kLanes |
                by_slot_[pack].touching(window, RectPack::kNoMinimum, RectPack::kNoMinimum);
      for (; lanes != 0; lanes &= lanes - 1)
        visit(slots_[first * RectPack::kLanes + as_index(std::countr_zero(lanes))].rect);
    }
  }

 private:
  /// The first chunk stays empty. It stands for an empty bucket, and ends every list.
  static constexpr std::uint32_t kEnd = 0;
  static constexpr std::size_t kPacksPerWord = 64 / RectPack::kLanes;

  /// Scanning all rectangles caps the cost of a wide window. Reading one bucket takes about as long
  /// as testing three packs.
  bool is_quicker_to_scan_all(const Rect& window) const {
    const auto buckets = [shift = levels_.front().shift](Fixed length) {
      return as_index(std::max(length.raw() >> shift, 0) + 1);
    };
    return by_slot_.size() <= 3 * buckets(window.x1 - window.x0) * buckets(window.y1 - window.y0);
  }

  template <class Visitor>
  void for_each_in_buckets(const Rect& window, const Visitor& visit) const {
    for (unsigned used = levels_in_use_; used != 0; used &= used - 1) {
      const Level& level = levels_[static_cast<std::size_t>(std::countr_zero(used))];
      const CellRect span = level.buckets(window);
      // A rectangle is reported only in the first bucket that it shares with the window.
      std::int32_t min_y = RectPack::kNoMinimum;
      for (std::int32_t y = span.y0; y < span.y1; min_y = ++y << level.shift) {
        const std::uint32_t* row = &level.heads[as_index(y * level.columns)];
        std::int32_t min_x = RectPack::kNoMinimum;
        for (std::int32_t x = span.x0; x < span.x1; min_x = ++x << level.shift)
          visit_bucket(row[x], window, min_x, min_y, visit);
      }
    }
  }

  template <class Visitor>
  void visit_bucket(std::uint32_t next, const Rect& window, std::int32_t min_x, std::int32_t min_y,
                    const Visitor& visit) const {
    do {
      const Chunk& chunk = chunks_[next];
      for (unsigned lanes = chunk.rects.touching(window, min_x, min_y); lanes != 0;
           lanes &= lanes - 1)
        visit(chunk.rects.get(static_cast<unsigned>(std::countr_zero(lanes))));
      next = chunk.next;
    } while (next != kEnd);
  }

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

  /// A bucket is a linked list of chunks. All but the first chunk of a list are full.
  struct Chunk {
    RectPack rects;
    std::array<std::uint32_t, RectPack::kLanes> slots{};
    std::uint32_t count = 0;
    std::uint32_t next = kEnd;
  };

  std::size_t level_for(const Rect& rect) const;
  void insert(std::uint32_t& head, std::uint32_t slot);
  void erase(std::uint32_t& head, std::uint32_t slot);

  std::array<Level, 4> levels_;
  unsigned levels_in_use_ = 0;
  std::vector<Chunk> chunks_{1};
  std::uint32_t first_free_chunk_ = kEnd;
  std::vector<Slot> slots_;
  /// A copy of the rectangles in slot order, for scanning them all.
  std::vector<RectPack> by_slot_;
  std::vector<std::uint32_t> free_slots_;
};

}  // namespace hullwalk::detail
