#pragma once

#include <map>
#include <optional>
#include <set>
#include <utility>

#include "oracles/zones.hpp"
#include "subjects/answer.hpp"
#include "subjects/traits.hpp"

namespace hullwalk::farm {

/// The terrain under a scene's queries, and what the oracles have worked out since its last edit.
class Ground {
 public:
  explicit Ground(Vec size) : terrain_(size) {}

  void apply(const Edit& edit) {
    terrain_.apply(edit);
    eroded_.clear();
    zones_.clear();
    sound_hulls_.clear();
    box_count_.reset();
  }

  const Terrain& terrain() const { return terrain_; }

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

  /// The blocks and rectangles that it takes to build the terrain.
  std::size_t box_count() {
    if (!box_count_) box_count_ = terrain_.blocks().size() + terrain_.rects().size();
    return *box_count_;
  }

  /// Hulls that have passed, by radius, each from its least point. Queries often share them.
  std::set<std::pair<Coord, Polyline>>& sound_hulls() { return sound_hulls_; }

 private:
  Terrain terrain_;
  std::map<Coord, Terrain> eroded_;
  std::map<Coord, Zones> zones_;
  std::set<std::pair<Coord, Polyline>> sound_hulls_;
  std::optional<std::size_t> box_count_;
};

/// All that an oracle needs to judge one answer.
struct Trial {
  Ground& ground;
  const Traits& traits;
  const PathQuery& query;
  const Answer& answer;

  Space exact() const { return ground.space(query.radius); }
  /// With the obstacles shrunk and grown by the subject's tolerance.
  Space loose() const { return ground.space(query.radius - traits.tolerance); }
  Space tight() const { return ground.space(query.radius + traits.tolerance); }
};

}  // namespace hullwalk::farm
