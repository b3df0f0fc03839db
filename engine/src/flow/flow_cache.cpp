#include "flow/flow_cache.hpp"

#include <algorithm>
#include <tuple>

#include "route/search/navigation_cache.hpp"

namespace hullwalk::detail {

// This avoids `<` on the vectors: on big-endian machines, libstdc++ then compares only a quarter of
// their bytes (GCC bug 113960).
bool FlowCache::Key::operator<(const Key& other) const {
  const auto head = [](const Key& key) { return std::tie(key.guide, key.follower, key.x, key.y); };
  if (head(*this) != head(other)) return head(*this) < head(other);
  const auto [ours, theirs] =
      std::mismatch(tiles.begin(), tiles.end(), other.tiles.begin(), other.tiles.end());
  return theirs != other.tiles.end() && (ours == tiles.end() || *ours < *theirs);
}

// NOLINTNEXTLINE(misc-no-recursion): a follower's field needs the guide's, which needs none.
const FlowField& FlowCache::field(const FlowSegment& segment, UnitProfile guide,
                                  UnitProfile follower) {
  if (revision_ != world_.revision) trim();
  wanted_ = {guide, follower, segment.target.x, segment.target.y, std::move(wanted_.tiles)};
  wanted_.tiles = segment.tiles;
  auto known = entries_.find(wanted_);
  if (known == entries_.end()) {
    Key key = wanted_;
    FlowField made(world_, follower, segment.tiles);
    if (follower == guide) {
      integrator_.integrate(made, segment.target);
    } else {
      integrator_.extend(made, field(segment, guide, guide));
    }
    ++made_;
    bytes_ += made.bytes();
    peak_bytes_ = std::max(peak_bytes_, bytes_);
    known = entries_
                .emplace(std::move(key),
                         Entry{std::move(made), world_.cost_range({guide.movement}).min_cost, {}})
                .first;
    known->second.use = uses_.insert(uses_.end(), &known->first);
  }
  uses_.splice(uses_.end(), uses_, known->second.use);
  return known->second.field;
}

bool FlowCache::is_stale(const Key& key, const Entry& entry) const {
  const std::int32_t more = std::max(key.guide.side, key.follower.side) - 1;
  return entry.min_cost != world_.cost_range({key.guide.movement}).min_cost ||
         entry.field.min_cost != world_.cost_range({key.follower.movement}).min_cost ||
         std::any_of(key.tiles.begin(), key.tiles.end(), [&](TileIndex tile) {
           const CellRect cells = world_.tiling.cells_of(tile);
           return world_.has_changed({cells.x0, cells.y0, cells.x1 + more, cells.y1 + more},
                                     revision_);
         });
}

void FlowCache::trim() {
  const auto drop = [&](auto entry) {
    bytes_ -= entry->second.field.bytes();
    uses_.erase(entry->second.use);
    return entries_.erase(entry);
  };
  for (auto entry = entries_.begin(); revision_ != world_.revision && entry != entries_.end();) {
    // A field that stays in the cache points at its node grid, so the grid must be repaired.
    NavigationCache::zones(world_, entry->first.follower.radius(),
                           {entry->first.follower.movement});
    entry = is_stale(entry->first, entry->second) ? drop(entry) : std::next(entry);
  }
  revision_ = world_.revision;
  while (bytes_ > max_bytes_) drop(entries_.find(*uses_.front()));
}

}  // namespace hullwalk::detail
