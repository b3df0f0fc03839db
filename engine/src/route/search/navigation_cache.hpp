#pragma once

#include <map>

#include "hullwalk/router.hpp"
#include "route/portals/portal_layer.hpp"
#include "route/visibility/visibility_graph.hpp"
#include "route/zones/zone_layer.hpp"

namespace hullwalk::detail {

/// Holds everything that routing derives from a world: zones, portals and visibility graphs. A
/// layer is built or repaired when it is asked for. Any number of threads may ask while none edits
/// the world.
class NavigationCache : public DerivedData {
 public:
  explicit NavigationCache(const WorldData& world) : world_(world) {}

  static const ZoneLayer& zones(const WorldData& world, Fixed radius, ClassId movement);
  static const PortalLayer& portals(const WorldData& world, Fixed radius, ClassId movement);
  static std::shared_ptr<VisibilityGraph> visibility(const WorldData& world, Fixed radius,
                                                     ClassId movement, GraphKind kind);
  /// Brings a graph up to date, even if it has been evicted. Its zone layer is repaired too.
  static void refresh(const WorldData& world, Fixed radius, ClassId movement,
                      VisibilityGraph& graph);
  /// True once for each zone layer.
  static bool is_first_to_prepare(const WorldData& world, Fixed radius, ClassId movement);
  static RoutingStats stats(const WorldData& world);
  /// Compares each layer with a rebuild. Returns the name of a part that differs, or an empty
  /// string.
  static std::string_view audit(const WorldData& world);

 private:
  /// The side of a node, and the index of a class.
  using Key = std::pair<std::int32_t, std::uint32_t>;

  struct VisibilityLayer {
    Fixed radius;
    /// The first class that has this passability.
    ClassId movement;
    GraphKind kind;
    /// A running search shares ownership, so the graph outlives its eviction.
    std::shared_ptr<VisibilityGraph> graph;
  };

  std::shared_ptr<VisibilityGraph> visibility_graph(Fixed radius, ClassId movement, GraphKind kind);
  ZoneLayer& zone_layer(std::int32_t side, ClassId movement);
  PortalLayer& portal_layer(std::int32_t side, ClassId movement);
  /// Fills `dirty_tiles_` with the tiles that lie within `before` cells above or left of a changed
  /// tile, or within `after` cells below or right of it.
  void find_dirty_tiles(std::uint64_t since, std::int32_t before, std::int32_t after);

  const WorldData& world_;
  /// Zone layers are keyed by the first class that has their passability.
  std::map<Key, ZoneLayer> zone_layers_;
  std::map<Key, PortalLayer> portal_layers_;
  /// The most recently used layer comes first.
  std::vector<VisibilityLayer> visibility_layers_;
  std::uint64_t steps_of_evicted_layers_ = 0;
  TileGraphPool tile_graphs_;
  std::vector<TileIndex> dirty_tiles_;
};

}  // namespace hullwalk::detail
