// Plain pathfinders for every movement rule. They share no geometry with the oracles, so that each
// is a check on the other. A fault is planted by naming it.

#pragma once

#include <set>
#include <string>

#include "scene/terrain.hpp"
#include "scene/traits.hpp"
#include "subjects/protocol/answer.hpp"

namespace hullwalk::farm {

struct ReferenceWorld {
  Traits traits;
  std::set<std::string> faults;
  Terrain terrain{{kCell, kCell}};

  bool has(const std::string& fault) const { return faults.contains(fault); }
};

/// From centre to centre. Without `moves=` it goes in 8 directions.
PathReply reference_on_grid(const ReferenceWorld& world, const PathQuery& query);
/// The shortest path among cells, rectangles and polygons.
PathReply reference_at_any_angle(const ReferenceWorld& world, const PathQuery& query);

}  // namespace hullwalk::farm
