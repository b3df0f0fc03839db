#pragma once

#include "route/zones/zones.hpp"

namespace hullwalk::detail {

/// The free nodes and their zones, for one size of unit and one passability.
struct ZoneLayer {
  ZoneLayer(const WorldData& world, const Passability& passability, std::int32_t side)
      : grid(world, passability, side), zones(grid), revision(world.revision) {}
  ZoneLayer(const ZoneLayer&) = delete;
  ZoneLayer& operator=(const ZoneLayer&) = delete;

  NodeGrid grid;
  Zones zones;
  std::uint64_t revision;
  /// Whether prepare_routes() has been called for it.
  bool is_prepared = false;
};

}  // namespace hullwalk::detail
