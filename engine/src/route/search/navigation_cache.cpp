#include "route/search/navigation_cache.hpp"

#include <algorithm>
#include <utility>

namespace hullwalk::detail {

const ZoneLayer& NavigationCache::zones(const WorldData& world, Fixed radius, ClassId movement) {
  const Lock lock(world.derived_mutex);
  return world.derived_data<NavigationCache>().zone_layer(block_side(radius), movement);
}

const PortalLayer& NavigationCache::portals(const WorldData& world, Fixed radius,
                                            ClassId movement) {
  const Lock lock(world.derived_mutex);
  return world.derived_data<NavigationCache>().portal_layer(block_side(radius), movement);
}

std::shared_ptr<VisibilityGraph> NavigationCache::visibility(const WorldData& world, Fixed radius,
                                                             ClassId movement, GraphKind kind) {
  const Lock lock(world.derived_mutex);
  return world.derived_data<NavigationCache>().visibility_graph(
      radius, world.passability_of(movement).first_class, kind);
}

bool NavigationCache::is_first_to_prepare(const WorldData& world, Fixed radius, ClassId movement) {
  const Lock lock(world.derived_mutex);
  return !std::exchange(
      world.derived_data<NavigationCache>().zone_layer(block_side(radius), movement).is_prepared,
      true);
}

void NavigationCache::refresh(const WorldData& world, Fixed radius, ClassId movement,
                              VisibilityGraph& graph) {
  const Lock lock(world.derived_mutex);
  world.derived_data<NavigationCache>().zone_layer(block_side(radius), movement);
  graph.refresh();
}

std::shared_ptr<VisibilityGraph> NavigationCache::visibility_graph(Fixed radius, ClassId movement,
                                                                   GraphKind kind) {
  constexpr std::size_t kMaxLayers = 16;
  constexpr std::size_t kMaxBytes = std::size_t{256} << 20U;
  std::size_t kept = 0;
  std::size_t bytes = 0;
  while (kept < std::min(visibility_layers_.size(), kMaxLayers) &&
         (bytes += visibility_layers_[kept].graph->bytes()) <= kMaxBytes)
    ++kept;
  for (; visibility_layers_.size() > kept; visibility_layers_.pop_back())
    steps_of_evicted_layers_ += visibility_layers_.back().graph->building_steps();

  const NodeGrid& grid = zone_layer(block_side(radius), movement).grid;
  auto layer =
      std::find_if(visibility_layers_.begin(), visibility_layers_.end(), [&](const auto& one) {
        return one.radius == radius && one.movement == movement && one.kind == kind;
      });
  if (layer == visibility_layers_.end()) {
    layer = visibility_layers_.insert(
        layer, {radius, movement, kind,
                std::make_shared<VisibilityGraph>(world_, grid, radius, movement, kind)});
  }
  std::rotate(visibility_layers_.begin(), layer, layer + 1);
  visibility_layers_.front().graph->refresh();
  return visibility_layers_.front().graph;
}

void NavigationCache::find_dirty_tiles(std::uint64_t since, std::int32_t before,
                                       std::int32_t after) {
  dirty_tiles_.clear();
  for (TileIndex tile = 0; tile < world_.tiling.count(); ++tile) {
    if (world_.tile_revisions[tile] <= since) continue;
    const CellRect cells = world_.tiling.cells_of(tile);
    world_.tiling.for_each_over(
        {cells.x0 - before, cells.y0 - before, cells.x1 + after, cells.y1 + after},
        [&](TileIndex near) { dirty_tiles_.push_back(near); });
  }
  std::sort(dirty_tiles_.begin(), dirty_tiles_.end());
  dirty_tiles_.erase(std::unique(dirty_tiles_.begin(), dirty_tiles_.end()), dirty_tiles_.end());
}

ZoneLayer& NavigationCache::zone_layer(std::int32_t side, ClassId movement) {
  const Passability& passability = world_.passability_of(movement);
  ZoneLayer& layer =
      zone_layers_.try_emplace({side, passability.first_class.index}, world_, passability, side)
          .first->second;
  if (layer.revision == world_.revision) return layer;
  find_dirty_tiles(std::exchange(layer.revision, world_.revision), side - 1, 0);
  std::erase_if(dirty_tiles_, [&](TileIndex tile) { return !layer.grid.refresh(tile); });
  layer.zones.repair(dirty_tiles_);
  return layer;
}

PortalLayer& NavigationCache::portal_layer(std::int32_t side, ClassId movement) {
  const NodeGrid& grid = zone_layer(side, movement).grid;
  PortalLayer& layer =
      portal_layers_.try_emplace({side, movement.index}, world_, grid, movement, tile_graphs_)
          .first->second;
  if (layer.revision() == world_.revision) return layer;
  // The margin is one cell wider than for zones, since a tile's portals depend on the nodes just
  // outside it.
  find_dirty_tiles(layer.revision(), side, 1);
  layer.repair(dirty_tiles_);
  return layer;
}

RoutingStats NavigationCache::stats(const WorldData& world) {
  const Lock lock(world.derived_mutex);
  const NavigationCache& cache = world.derived_data<NavigationCache>();
  RoutingStats stats{world.bytes(), cache.zone_layers_.size(), cache.tile_graphs_.size(),
                     cache.tile_graphs_.graphs_built()};
  for (const auto& [key, layer] : cache.zone_layers_) {
    stats.bytes += layer.grid.rows().bytes() + layer.grid.columns().bytes() + layer.zones.bytes();
    stats.regions_visited += layer.zones.regions_visited();
  }
  stats.bytes += cache.portal_layers_.size() * world.tiling.count() * sizeof(void*);
  stats.bytes += cache.tile_graphs_.bytes();
  stats.visibility_steps = cache.steps_of_evicted_layers_;
  for (const VisibilityLayer& layer : cache.visibility_layers_) {
    stats.bytes += layer.graph->bytes();
    stats.visibility_steps += layer.graph->building_steps();
  }
  return stats;
}

std::string_view NavigationCache::audit(const WorldData& world) {
  const Lock lock(world.derived_mutex);
  auto& cache = world.derived_data<NavigationCache>();
  for (const auto& [key, layer] : cache.zone_layers_) {
    cache.zone_layer(key.first, {key.second});
    const ZoneLayer fresh(world, world.passability_of({key.second}), key.first);
    if (layer.grid.rows() != fresh.grid.rows() || layer.grid.columns() != fresh.grid.columns())
      return "nodes";
    if (!layer.zones.is_equivalent(fresh.zones)) return "zones";
  }
  for (const auto& [key, layer] : cache.portal_layers_) {
    if (!cache.portal_layer(key.first, {key.second}).matches_rebuild()) return "portals";
  }
  for (const VisibilityLayer& layer : cache.visibility_layers_) {
    layer.graph->refresh();
    if (!layer.graph->matches_rebuild()) return "corners";
  }
  return {};
}

}  // namespace hullwalk::detail
