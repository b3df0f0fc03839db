#include "report/flow_recorder.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "report/packed_text.hpp"

namespace hullwalk::farm {
namespace {

// To ask for a unit's field is to visit all its cells, so in a large crowd each is asked less
// often.
constexpr std::size_t kFieldCellsPerTick = 100'000;
// These keep the page small: changes are noticed later, and arrows are further apart.
constexpr std::size_t kChangesPerTickOfLag = 10'000;
constexpr std::size_t kFieldBytesPerSpacing = 750'000;
constexpr Coord kLargestMapWithEveryArrow = 128 * kCell;

constexpr std::uint32_t kNoDirection = 63;
constexpr std::size_t kLongestRowOfArrows = 63;

std::uint32_t direction_code(Vec from, Vec to) {
  if (from == to) return kNoDirection;
  const double turns =
      std::atan2(in_cells(to.y - from.y), in_cells(to.x - from.x)) / (2 * std::numbers::pi);
  constexpr std::uint32_t kDirections = 56;  // The axes and the diagonals are among them.
  return static_cast<std::uint32_t>(std::lround((turns + 1) * kDirections)) % kDirections;
}

/// Each row is its first point, a digit for its length, and a digit for each arrow's direction.
std::string packed_field(const CrowdInspector& crowd, std::uint32_t number, int spacing, Vec size) {
  std::string text;
  std::string row;
  Vec start{};
  const auto end_row = [&] {
    if (row.empty()) return;
    pack_point(text, start, size);
    pack_number(text, static_cast<std::uint32_t>(row.size()), 1);
    text += std::exchange(row, "");
  };
  crowd.for_each_flow_arrow(number, spacing, [&](Vec from, Vec to) {
    const Vec next{start.x + static_cast<Coord>(row.size()) * spacing * kCell, start.y};
    if (row.empty() || from != next || row.size() == kLongestRowOfArrows) {
      end_row();
      start = from;
    }
    pack_number(row, direction_code(from, to), 1);
  });
  end_row();
  return text;
}

}  // namespace

FlowRecorder::FlowRecorder(const CrowdInspector& crowd, Vec size)
    : crowd_(crowd),
      size_(size),
      spacing_(std::max(size.x, size.y) > kLargestMapWithEveryArrow ? 2 : 1) {}

void FlowRecorder::sample(std::uint64_t tick, std::size_t track,
                          std::optional<std::uint32_t> number, bool has_new_route) {
  if (track >= followers_.size()) followers_.resize(track + 1, {.asked_tick = tick});
  Follower& follower = followers_[track];
  if (tick < follower.due_tick && !has_new_route) return;

  const auto digest = number ? crowd_.flow_digest(*number, spacing_) : CrowdInspector::FlowDigest{};
  const std::size_t cells = digest.arrows * static_cast<std::size_t>(spacing_ * spacing_);
  cells_followed_ = cells_followed_ + cells - std::exchange(follower.cells, cells);
  const int field = number && cells > 0 ? field_of(*number, digest.hash) : -1;
  if (std::exchange(follower.field, field) != field) {
    changes_.push_back({tick, track, field});
    if (tick > follower.asked_tick) lag_ = std::max(lag_, tick - follower.asked_tick - 1);
  }
  follower.asked_tick = tick;

  // It costs nothing to ask a unit that has no field.
  const std::uint64_t lag =
      field < 0 ? 0 : cells_followed_ / kFieldCellsPerTick + changes_.size() / kChangesPerTickOfLag;
  follower.due_tick = tick + 1 + lag;
}

int FlowRecorder::field_of(std::uint32_t number, std::uint64_t hash) {
  const auto [entry, is_new] = field_by_hash_.try_emplace(hash, static_cast<int>(fields_.size()));
  if (is_new) {
    fields_.emplace_back(spacing_, packed_field(crowd_, number, spacing_, size_));
    bytes_ += fields_.back().second.size();
    if (bytes_ > kFieldBytesPerSpacing * static_cast<std::size_t>(spacing_)) spacing_ *= 2;
  }
  return entry->second;
}

nlohmann::json FlowRecorder::recording() const {
  return {{"fields", fields_}, {"changes", changes_}, {"lag", lag_}};
}

}  // namespace hullwalk::farm
