#pragma once

#include <map>
#include <memory>
#include <string_view>

#include "rules/cell_grid.hpp"
#include "rules/square/zones.hpp"

namespace hullwalk::farm {

/// The terrain under a scene's queries, and what the oracles have worked out since its last edit.
class Ground {
 public:
  explicit Ground(Vec size) : terrain_(size) {}
  Ground(const Ground&) = delete;
  Ground& operator=(const Ground&) = delete;

  void apply(const Edit& edit) {
    terrain_.apply(edit);
    if (cells_) cells_->apply(edit);
    forget();
    for (auto& [costs, view] : views_) {
      view->terrain_.follow(terrain_, edit, costs);
      view->forget();
    }
  }

  /// With the cells that are shut to such a unit blocked.
  Ground& seen_by(const Costs& costs) {
    if (whole_ != nullptr) return whole_->seen_by(costs);
    if (terrain_.paints().empty() && costs.of(kLandKind) != 0) return *this;
    std::unique_ptr<Ground>& view = views_[costs];
    if (!view) {
      view = std::make_unique<Ground>(Vec{});
      view->terrain_ = terrain_.seen_by(costs);
      view->whole_ = this;
    }
    return *view;
  }

  const Terrain& terrain() const { return terrain_; }
  /// Changes with every edit, so that what is worked out elsewhere can be forgotten too.
  std::size_t revision() const { return revision_; }

  CellCosts cell_costs(const Costs& costs) {
    Ground& whole = whole_ != nullptr ? *whole_ : *this;
    return {whole.cells_ ? *whole.cells_ : whole.cells_.emplace(whole.terrain_), costs};
  }

  /// A negative growth wears the obstacles away. Valid until the next edit.
  Space space(Coord growth) {
    if (growth >= 0) return {terrain_, growth};
    auto known = eroded_.find(growth);
    if (known == eroded_.end()) known = eroded_.emplace(growth, eroded(terrain_, -growth)).first;
    return {known->second, 0};
  }

  const Zones& zones(Coord growth) {
    return zones_.try_emplace(growth, space(growth)).first->second;
  }

  /// The blocks, rectangles and polygons that it takes to build the terrain.
  std::size_t box_count() {
    if (!box_count_)
      box_count_ = terrain_.block_count() + terrain_.rects().size() + terrain_.polygons().size();
    return *box_count_;
  }

  /// Hulls that have passed, by radius and from their least point, each with the reason why each
  /// check was skipped, if it was. Queries often share them.
  using SoundHulls = std::map<std::pair<Coord, Polyline>, std::vector<std::string_view>>;
  SoundHulls& sound_hulls() { return sound_hulls_; }

 private:
  void forget() {
    ++revision_;
    eroded_.clear();
    zones_.clear();
    sound_hulls_.clear();
    box_count_.reset();
  }

  Terrain terrain_;
  std::size_t revision_ = 0;
  std::optional<CellGrid> cells_;
  Ground* whole_ = nullptr;
  std::map<Costs, std::unique_ptr<Ground>> views_;
  std::map<Coord, Terrain> eroded_;
  std::map<Coord, Zones> zones_;
  SoundHulls sound_hulls_;
  std::optional<std::size_t> box_count_;
};

}  // namespace hullwalk::farm
