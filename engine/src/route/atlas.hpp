#pragma once

#include <atomic>
#include <map>
#include <unordered_set>

#include "hullwalk/router.hpp"
#include "route/corner_graph.hpp"
#include "route/tile_graph.hpp"
#include "route/zones.hpp"

namespace hullwalk::detail {

/// Where one size of unit can be, and what connects, for one passability.
struct ZoneLayer {
  ZoneLayer(const WorldData& world, const Passability& shut, std::int32_t side)
      : grid(world, shut, side), zones(grid), revision(world.revision) {}
  ZoneLayer(const ZoneLayer&) = delete;
  ZoneLayer& operator=(const ZoneLayer&) = delete;

  NodeGrid grid;
  Zones zones;
  std::uint64_t revision;
};

class Atlas;

/// The tiles' graphs for one size and class. Each is made when a search first enters its tile.
class PortalLayer {
 public:
  PortalLayer(Atlas& atlas, const ZoneLayer& zones, ClassId movement);

  const NodeGrid& grid() const { return zones_.grid; }
  const NodeCosts& costs() const { return costs_; }

  const TileGraph& graph(TileIndex tile) const {
    const TileGraph* known = graphs_[tile].load(std::memory_order_acquire);
    return known != nullptr ? *known : make_graph(tile);
  }

 private:
  friend Atlas;
  const TileGraph& make_graph(TileIndex tile) const;

  Atlas& atlas_;
  const ZoneLayer& zones_;
  ClassId movement_;
  NodeCosts costs_;
  std::uint64_t revision_;
  mutable std::vector<std::atomic<const TileGraph*>> graphs_;
};

/// All that routing derives from a world. Layers come up to date when they are asked for, and any
/// number of threads may ask while none edits the world.
class Atlas : public Derived {
 public:
  explicit Atlas(const WorldData& world) : world_(world) {}

  static const ZoneLayer& zones(const WorldData& world, Fixed radius, ClassId movement);
  static const PortalLayer& portals(const WorldData& world, Fixed radius, ClassId movement);
  static std::shared_ptr<CornerGraph> corners(const WorldData& world, Fixed radius,
                                              ClassId movement);
  static RoutingStats stats(const WorldData& world);
  static std::string_view audit(const WorldData& world);

 private:
  friend PortalLayer;

  struct SharedGraph {
    TileGraph graph;
    mutable std::size_t users = 0;
  };

  struct ByShape {
    using is_transparent = void;  // NOLINT(readability-identifier-naming): the standard's name
    static const TileShape& shape(const TileShape& one) { return one; }
    static const TileShape& shape(const SharedGraph& one) { return one.graph.shape(); }
    bool operator()(const auto& a, const auto& b) const { return shape(a) == shape(b); }
    std::size_t operator()(const auto& one) const { return shape(one).hash(); }
  };

  /// The side of a node, and the index of a class.
  using Key = std::pair<std::int32_t, std::uint32_t>;

  struct CornerLayer {
    Fixed radius;
    /// The first that has its passability.
    ClassId movement;
    /// A search that is under way keeps it alive.
    std::shared_ptr<CornerGraph> graph;
  };

  std::shared_ptr<CornerGraph> corner_graph(Fixed radius, ClassId movement);
  ZoneLayer& zone_layer(std::int32_t side, ClassId movement);
  PortalLayer& portal_layer(std::int32_t side, ClassId movement);
  /// Fills `suspects_` with the tiles within this many cells before and after a changed one.
  void find_suspects(std::uint64_t since, std::int32_t before, std::int32_t after);
  const TileGraph* share(TileShape shape);
  void release(const TileGraph& graph);

  const WorldData& world_;
  /// Under the first class that has their passability.
  std::map<Key, ZoneLayer> zone_layers_;
  std::map<Key, PortalLayer> portal_layers_;
  /// The last used comes first.
  std::vector<CornerLayer> corner_layers_;
  std::unordered_set<SharedGraph, ByShape, ByShape> graphs_;
  std::uint64_t graphs_built_ = 0;
  std::vector<TileIndex> suspects_;
  TileField field_;
};

}  // namespace hullwalk::detail
