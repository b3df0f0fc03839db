// A spatial index of the free rectangles: a hierarchy of four uniform grids of buckets.

#include "world/rect_index.hpp"

#include <utility>

#include "base/slots.hpp"

namespace hullwalk::detail {
namespace {

// Buckets are 4, 32, 256 and 2048 cells wide. The finest hold only a few units, even in a crowd.
constexpr int kFinestBucketBits = 2;
constexpr int kBitsPerLevel = 3;
// This bounds the cost of an edit, and still lets a long thin wall go into a fine grid.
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

std::size_t RectIndex::level_for(const Rect& rect) const {
  const auto fits = [&](const Level& level) {
    const CellRect span = level.buckets(rect);
    return (span.x1 - span.x0) * (span.y1 - span.y0) <= kMaxBucketsPerRect;
  };
  return static_cast<std::size_t>(std::find_if(levels_.begin(), levels_.end() - 1, fits) -
                                  levels_.begin());
}

void RectIndex::insert(std::uint32_t& head, std::uint32_t slot) {
  if (head == kEnd || chunks_[head].count == RectPack::kLanes) {
    if (first_free_chunk_ == kEnd) {
      first_free_chunk_ = static_cast<std::uint32_t>(chunks_.size());
      chunks_.emplace_back();
    }
    const std::uint32_t fresh = first_free_chunk_;
    first_free_chunk_ = std::exchange(chunks_[fresh].next, std::exchange(head, fresh));
  }
  Chunk& chunk = chunks_[head];
  chunk.rects.set(chunk.count, slots_[slot].rect);
  chunk.slots[chunk.count++] = slot;
}

/// Removes a rectangle from a bucket, and moves the bucket's newest rectangle into the gap.
void RectIndex::erase(std::uint32_t& head, std::uint32_t slot) {
  Chunk* holder = &chunks_[head];
  unsigned lane = 0;
  while (holder->slots[lane] != slot) {
    if (++lane < holder->count) continue;
    holder = &chunks_[holder->next];
    lane = 0;
  }
  Chunk& first = chunks_[head];
  const unsigned latest = --first.count;
  holder->rects.set(lane, first.rects.get(latest));
  holder->slots[lane] = first.slots[latest];
  first.rects.clear(latest);
  if (latest == 0) head = std::exchange(first.next, std::exchange(first_free_chunk_, head));
}

RectId RectIndex::add(const Rect& rect) {
  const std::uint32_t slot = allocate_slot(slots_, free_slots_);
  slots_[slot].rect = rect;
  if (slot / RectPack::kLanes == by_slot_.size()) by_slot_.emplace_back();
  by_slot_[slot / RectPack::kLanes].set(slot % RectPack::kLanes, rect);

  const std::size_t number = level_for(rect);
  levels_in_use_ |= 1U << number;
  Level& level = levels_[number];
  level.heads.resize(static_cast<std::size_t>(level.columns) * static_cast<std::size_t>(level.rows),
                     kEnd);
  ++level.rect_count;
  level.for_each_bucket(rect, [&](std::size_t bucket) { insert(level.heads[bucket], slot); });
  return {slot, ++slots_[slot].generation};
}

void RectIndex::restore(const std::vector<Slot>& slots,
                        const std::vector<std::uint32_t>& free_slots) {
  for (const Slot& slot : slots) add(slot.rect);
  for (const std::uint32_t unused : free_slots) remove({unused, 1});
  slots_ = slots;
}

std::optional<Rect> RectIndex::remove(RectId id) {
  if (!is_live(slots_, id)) return std::nullopt;
  Slot& slot = slots_[id.slot];
  const std::size_t number = level_for(slot.rect);
  Level& level = levels_[number];
  if (--level.rect_count == 0) levels_in_use_ &= ~(1U << number);
  level.for_each_bucket(slot.rect,
                        [&](std::size_t bucket) { erase(level.heads[bucket], id.slot); });
  by_slot_[id.slot / RectPack::kLanes].clear(id.slot % RectPack::kLanes);
  ++slot.generation;
  free_slots_.push_back(id.slot);
  return slot.rect;
}

bool RectIndex::has_any_touching(const Rect& window) const {
  // Strips that double in height let a large window stop at the first rectangle.
  bool is_found = false;
  Fixed height = Fixed::from_int(8);
  for (Fixed top = window.y0; top <= window.y1 && !is_found; top += height, height = height * 2) {
    for_each_touching({window.x0, top, window.x1, std::min(top + height, window.y1)},
                      [&](const Rect& /*rect*/) { is_found = true; });
  }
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
