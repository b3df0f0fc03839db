#include "world/rect_index.hpp"

namespace hullwalk::detail {
namespace {

// Buckets of 4, 32, 256 and 2048 cells. The finest holds a handful of units even in a crowd.
constexpr int kFinestBucketBits = 2;
constexpr int kBitsPerLevel = 3;
// Bounds the cost of an edit, and still keeps a long thin wall in a fine grid.
constexpr std::int32_t kMaxBucketsPerRect = 64;

}  // namespace

RectIndex::RectIndex(std::int32_t width, std::int32_t height) {
  int bits = kFinestBucketBits;
  for (Level& level : levels_) {
    level.shift = Fixed::kFractionBits + bits;
    level.columns = ((width - 1) >> bits) + 1;
    level.rows = ((height - 1) >> bits) + 1;
    bits += kBitsPerLevel;
  }
}

RectIndex::Level& RectIndex::level_for(const Rect& rect) {
  return *std::find_if(levels_.begin(), levels_.end() - 1, [&](const Level& level) {
    const CellRect span = level.buckets(rect);
    return (span.x1 - span.x0) * (span.y1 - span.y0) <= kMaxBucketsPerRect;
  });
}

RectId RectIndex::add(const Rect& rect) {
  if (free_slots_.empty()) {
    free_slots_.push_back(static_cast<std::uint32_t>(slots_.size()));
    slots_.emplace_back();
  }
  const std::uint32_t slot = free_slots_.back();
  free_slots_.pop_back();
  slots_[slot].rect = rect;

  Level& level = level_for(rect);
  level.heads.resize(static_cast<std::size_t>(level.columns) * static_cast<std::size_t>(level.rows),
                     kEnd);
  ++level.rect_count;
  level.for_each_bucket(rect, [&](std::size_t bucket) {
    if (first_free_entry_ == kEnd) {
      first_free_entry_ = static_cast<std::uint32_t>(entries_.size());
      entries_.emplace_back();
    }
    const std::uint32_t entry = first_free_entry_;
    first_free_entry_ = entries_[entry].next;
    entries_[entry] = {rect, slot, level.heads[bucket]};
    level.heads[bucket] = entry;
  });
  return {slot, ++slots_[slot].generation};
}

std::optional<Rect> RectIndex::remove(RectId id) {
  if (id.slot >= slots_.size() || id.generation % 2 == 0) return std::nullopt;
  Slot& slot = slots_[id.slot];
  if (slot.generation != id.generation) return std::nullopt;

  Level& level = level_for(slot.rect);
  --level.rect_count;
  level.for_each_bucket(slot.rect, [&](std::size_t bucket) {
    std::uint32_t* link = &level.heads[bucket];
    while (entries_[*link].slot != id.slot) link = &entries_[*link].next;
    const std::uint32_t entry = *link;
    *link = entries_[entry].next;
    entries_[entry].next = first_free_entry_;
    first_free_entry_ = entry;
  });
  ++slot.generation;
  free_slots_.push_back(id.slot);
  return slot.rect;
}

bool RectIndex::has_any_touching(const Rect& window) const {
  const CellRect span = levels_.front().buckets(window);
  if (slots_.size() <
      static_cast<std::size_t>(span.x1 - span.x0) * static_cast<std::size_t>(span.y1 - span.y0)) {
    return std::any_of(slots_.begin(), slots_.end(), [&](const Slot& slot) {
      return slot.generation % 2 != 0 && touch(slot.rect, window);
    });
  }
  bool is_found = false;
  for_each_touching(window, [&](const Rect& /*rect*/) { is_found = true; });
  return is_found;
}

std::vector<Rect> RectIndex::all() const {
  std::vector<Rect> rects;
  for (const Slot& slot : slots_) {
    if (slot.generation % 2 != 0) rects.push_back(slot.rect);
  }
  return rects;
}

}  // namespace hullwalk::detail
