#include "local/corner_table.hpp"

#include <algorithm>
#include <utility>

namespace hullwalk::detail {
namespace {

// Corners lie inside the world, so each coordinate fits 29 bits.
std::uint64_t key_of(Point at, Heading leaving) {
  const auto x = static_cast<std::uint32_t>(at.x.raw());
  const auto y = static_cast<std::uint32_t>(at.y.raw());
  return std::uint64_t{x} << 33U | std::uint64_t{y} << 2U | leaving;
}

}  // namespace

void CornerTable::clear() {
  count_ = 0;
  if (++epoch_ != 0) return;
  std::fill(slots_.begin(), slots_.end(), Slot{});
  epoch_ = 1;
}

std::size_t CornerTable::locate(std::uint64_t key) const {
  // Whole-cell coordinates end in zeros, so fold the high bits down before and after mixing.
  constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  const std::size_t mask = slots_.size() - 1;
  auto index = static_cast<std::size_t>(((key ^ key >> 18U) * kGoldenRatio) >> 40U) & mask;
  while (slots_[index].epoch == epoch_ && slots_[index].key != key) index = (index + 1) & mask;
  return index;
}

std::optional<std::uint32_t> CornerTable::find(Point at, Heading leaving) const {
  const Slot& slot = slots_[locate(key_of(at, leaving))];
  if (slot.epoch != epoch_) return std::nullopt;
  return slot.number;
}

std::uint32_t CornerTable::find_or_insert(Point at, Heading leaving, std::uint32_t number) {
  if (2 * count_ >= slots_.size()) grow();
  const std::uint64_t key = key_of(at, leaving);
  Slot& slot = slots_[locate(key)];
  if (slot.epoch == epoch_) return slot.number;
  slot = {key, number, epoch_};
  ++count_;
  return number;
}

void CornerTable::grow() {
  const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
  for (const Slot& slot : old) {
    if (slot.epoch == epoch_) slots_[locate(slot.key)] = slot;
  }
}

}  // namespace hullwalk::detail
