// Repairs the zones after an edit. Flood fills start beside the edit and stop once they meet. If a
// zone splits, only the smaller part is visited, as in the interleaved searches of the paper.
//
// Even and Shiloach, "An On-Line Edge-Deletion Problem", Journal of the ACM, 1981.

#include <algorithm>
#include <utility>

#include "route/zones/zones.hpp"

namespace hullwalk::detail {

/// A flood fill starts from each region in and beside the changed tiles. The fills take turns, and
/// those that meet merge. A fill that runs out of regions has found a whole zone. Once no two
/// running fills hold parts of the same old zone, nothing else can have split, and each keeps the
/// id of its largest old zone.
class Zones::Repair {
 public:
  explicit Repair(Zones& zones) : zones_(zones) {}

  void run(std::span<const TileIndex> changed) {
    for (const TileIndex tile : changed) zones_.find_regions(tile);
    for (const TileIndex tile : changed) {
      const CellRect cells = zones_.grid_->tiling().cells_of(tile);
      for (const CellRect& cross : {CellRect{cells.x0 - 1, cells.y0, cells.x1 + 1, cells.y1},
                                    CellRect{cells.x0, cells.y0 - 1, cells.x1, cells.y1 + 1}}) {
        zones_.grid_->tiling().for_each_over(cross, [&](TileIndex near) { start_fills(near); });
      }
    }
    // A check reads every fill, so the fills take as many turns between two checks.
    for (std::size_t turns = fills_.size(); turns < fills_.size() || !is_settled(turns);) {
      for (const std::uint32_t fill : active_) advance(fill);
      turns += std::max<std::size_t>(active_.size(), 1);
      std::erase_if(active_, [&](std::uint32_t fill) { return fills_[fill].is_over(); });
    }
    assign_zones();
  }

 private:
  struct FloodFill {
    std::uint32_t root;
    /// The regions that it has yet to visit, as a queue that is linked through `reached_`.
    std::uint32_t first;
    std::uint32_t last;
    /// The zone of the region where the fill started.
    ZoneId old_zone;
    ZoneId new_zone = kNoZone;

    bool is_over() const { return first == kEnd; }
  };

  struct Reached {
    RegionRef region;
    std::uint32_t next;
  };

  static constexpr std::uint32_t kEnd = UINT32_MAX;

  void append(FloodFill& fill, std::uint32_t first, std::uint32_t last) {
    (fill.is_over() ? fill.first : reached_[fill.last].next) = first;
    fill.last = last;
  }

  std::uint32_t find_root(std::uint32_t fill) {
    while (fills_[fill].root != fill) {
      fill = fills_[fill].root = fills_[fills_[fill].root].root;
    }
    return fill;
  }

  void reach(RegionRef ref, std::uint32_t fill) {
    zones_.region(ref).fill = fill + 1;
    const auto place = static_cast<std::uint32_t>(reached_.size());
    reached_.push_back({ref, kEnd});
    append(fills_[fill], place, place);
    if (zones_.region(ref).zone == kNoZone) ++unvisited_new_regions_;
  }

  void start_fills(TileIndex tile) {
    for (RegionRef ref{tile, 0}; ref.number < zones_.tiles_[tile].regions.size(); ++ref.number) {
      if (zones_.region(ref).fill != 0) continue;
      const auto fill = static_cast<std::uint32_t>(fills_.size());
      fills_.push_back({fill, kEnd, kEnd, zones_.region(ref).zone});
      active_.push_back(fill);
      reach(ref, fill);
    }
  }

  void advance(std::uint32_t fill) {
    FloodFill& own = fills_[fill];
    if (own.is_over()) return;
    // The fill is breadth first, since two depth-first fills could run far past each other.
    const RegionRef ref = reached_[own.first].region;
    own.first = reached_[own.first].next;
    if (zones_.region(ref).zone == kNoZone) --unvisited_new_regions_;
    zones_.for_each_neighbour(ref, [&](RegionRef next) {
      const std::uint32_t owner = zones_.region(next).fill;
      if (owner == 0) return reach(next, fill);
      FloodFill& other = fills_[find_root(owner - 1)];
      if (other.root == fill) return;
      other.root = fill;
      if (!other.is_over()) append(own, std::exchange(other.first, kEnd), other.last);
      needs_check_ = true;
    });
    needs_check_ = needs_check_ || own.is_over();
  }

  bool is_settled(std::size_t& turns) {
    // A new region whose neighbours have not been visited may still join two zones.
    if (unvisited_new_regions_ > 0 || !std::exchange(needs_check_, false)) return false;
    turns = 0;
    std::vector<std::pair<ZoneId, std::uint32_t>> owners;
    for (std::uint32_t fill = 0; fill < fills_.size(); ++fill) {
      const std::uint32_t root = find_root(fill);
      if (!fills_[root].is_over()) owners.emplace_back(fills_[fill].old_zone, root);
    }
    std::sort(owners.begin(), owners.end());
    const auto is_possible_split = [](const auto& a, const auto& b) {
      return a.first == b.first && a.first != kNoZone && a.second != b.second;
    };
    return std::adjacent_find(owners.begin(), owners.end(), is_possible_split) == owners.end();
  }

  void assign_zones() {
    for (std::uint32_t fill = 0; fill < fills_.size(); ++fill) {
      FloodFill& root = fills_[find_root(fill)];
      const ZoneId old = fills_[fill].old_zone;
      if (!root.is_over() && zones_.sizes_[old] > zones_.sizes_[root.new_zone]) root.new_zone = old;
    }
    for (const Reached& one : reached_) {
      Region& region = zones_.region(one.region);
      FloodFill& root = fills_[find_root(std::exchange(region.fill, 0) - 1)];
      if (root.new_zone == kNoZone) root.new_zone = zones_.new_zone();
      zones_.move_to(region, root.new_zone);
    }
    // Beyond an unfinished fill there may be a smaller zone that it has joined, which takes its id.
    for (const std::uint32_t fill : active_) {
      const ZoneId zone = fills_[fill].new_zone;
      for (std::uint32_t at = fills_[fill].first; at != kEnd; at = reached_[at].next) {
        zones_.for_each_neighbour(reached_[at].region,
                                  [&](RegionRef next) { zones_.flood(next, zone); });
      }
    }
  }

  Zones& zones_;
  std::vector<FloodFill> fills_;
  std::vector<std::uint32_t> active_;
  std::vector<Reached> reached_;
  std::size_t unvisited_new_regions_ = 0;
  bool needs_check_ = true;
};

void Zones::repair(std::span<const TileIndex> changed) {
  // If more than one tile in this many has changed, a rebuild is cheaper than a repair.
  constexpr std::size_t kTilesPerChanged = 8;
  constexpr std::size_t kAlwaysRepaired = 4;
  if (changed.size() <= std::max(kAlwaysRepaired, tiles_.size() / kTilesPerChanged)) {
    return Repair(*this).run(changed);
  }
  const std::uint64_t visited = regions_visited_;
  *this = Zones(*grid_);
  regions_visited_ += visited;
}

}  // namespace hullwalk::detail
