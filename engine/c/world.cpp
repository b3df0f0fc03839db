#include <algorithm>

#include "bridge.hpp"

using namespace hullwalk;
using namespace hullwalk::c;

namespace {

CellRect cells_from_c(HullwalkCells cells) { return {cells.x0, cells.y0, cells.x1, cells.y1}; }

Error hand_over(Result<World> result, HullwalkWorld** world) {
  return with_value(std::move(result), [&](World& made) {
    *world = new HullwalkWorld{std::make_shared<World>(std::move(made))};
  });
}

HullwalkError add_class(HullwalkWorld* world, const uint8_t* costs, size_t count, bool slows,
                        HullwalkClass* movement) {
  const auto call = [&]() -> HullwalkError {
    if (count > kTerrainKinds) return HULLWALK_ERROR_BAD_CHOICE;
    MovementClass wanted{.slows = slows};
    std::copy_n(costs, count, wanted.costs.begin());
    return to_c(
        with_value(world->shared->add_class(wanted), [&](ClassId id) { *movement = id.index; }));
  };
  return guarded(call, world, is_array(costs, count), movement);
}

}  // namespace

HullwalkError hullwalk_world_create(int32_t width, int32_t height, HullwalkWorld** world) {
  return guarded([&] { return hand_over(World::create(width, height), world); }, world);
}

void hullwalk_world_destroy(HullwalkWorld* world) { delete world; }

HullwalkError hullwalk_world_size(const HullwalkWorld* world, int32_t* width, int32_t* height) {
  const auto call = [&] {
    *width = world->shared->width();
    *height = world->shared->height();
    return Error::none;
  };
  return guarded(call, world, width, height);
}

HullwalkError hullwalk_world_cell(const HullwalkWorld* world, int32_t x, int32_t y,
                                  bool* is_blocked, int32_t* terrain) {
  const auto call = [&] {
    *is_blocked = world->shared->is_blocked(x, y);
    *terrain = world->shared->terrain_at(x, y);
    return Error::none;
  };
  return guarded(call, world, is_blocked, terrain);
}

HullwalkError hullwalk_world_block(HullwalkWorld* world, HullwalkCells cells) {
  return guarded([&] { return world->shared->block(cells_from_c(cells)); }, world);
}

HullwalkError hullwalk_world_clear(HullwalkWorld* world, HullwalkCells cells) {
  return guarded([&] { return world->shared->clear(cells_from_c(cells)); }, world);
}

HullwalkError hullwalk_world_paint(HullwalkWorld* world, HullwalkCells cells, int32_t terrain) {
  const auto call = [&]() -> HullwalkError {
    if (!is_valid_choice(terrain, kTerrainKinds - 1)) return HULLWALK_ERROR_BAD_CHOICE;
    return to_c(world->shared->paint(cells_from_c(cells), static_cast<TerrainKind>(terrain)));
  };
  return guarded(call, world);
}

HullwalkError hullwalk_world_add_rect(HullwalkWorld* world, HullwalkRect rect, HullwalkRectId* id) {
  const auto call = [&] {
    return with_value(world->shared->add_rect(from_c(rect)), [&](RectId added) {
      *id = {added.slot, added.generation};
    });
  };
  return guarded(call, world, id);
}

HullwalkError hullwalk_world_remove_rect(HullwalkWorld* world, HullwalkRectId id) {
  return guarded([&] { return world->shared->remove_rect({id.slot, id.generation}); }, world);
}

HullwalkError hullwalk_world_add_class(HullwalkWorld* world, const uint8_t* costs, size_t count,
                                       HullwalkClass* movement) {
  return add_class(world, costs, count, false, movement);
}

HullwalkError hullwalk_world_add_slowing_class(HullwalkWorld* world, const uint8_t* costs,
                                               size_t count, HullwalkClass* movement) {
  return add_class(world, costs, count, true, movement);
}

HullwalkError hullwalk_world_clone(const HullwalkWorld* world, HullwalkWorld** copy) {
  return guarded([&] { return hand_over(world->shared->clone(), copy); }, world, copy);
}

HullwalkError hullwalk_world_hash(const HullwalkWorld* world, uint64_t* hash) {
  const auto call = [&] {
    *hash = world->shared->hash();
    return Error::none;
  };
  return guarded(call, world, hash);
}

HullwalkError hullwalk_world_save(HullwalkWorld* world, const uint8_t** bytes, size_t* size) {
  const auto call = [&] {
    world->saved = world->shared->save();
    *bytes = world->saved.data();
    *size = world->saved.size();
    return Error::none;
  };
  return guarded(call, world, bytes, size);
}

HullwalkError hullwalk_world_load(const uint8_t* bytes, size_t size, HullwalkWorld** world) {
  const auto call = [&]() -> HullwalkError {
    if (size > PTRDIFF_MAX) return HULLWALK_ERROR_BAD_CHOICE;
    return to_c(hand_over(World::load({bytes, size}), world));
  };
  return guarded(call, is_array(bytes, size), world);
}

HullwalkError hullwalk_world_prepare(const HullwalkWorld* world, HullwalkFixed radius,
                                     HullwalkClass movement) {
  return guarded(
      [&] { return prepare_routes(*world->shared, Fixed::from_raw(radius), {movement}); }, world);
}

HullwalkError hullwalk_draw_portals(const HullwalkWorld* world, HullwalkFixed radius,
                                    HullwalkClass movement, HullwalkDrawLine draw, void* context) {
  const auto call = [&] {
    return draw_portals(*world->shared, Fixed::from_raw(radius), {movement},
                        [&](Point from, Point to) { draw(context, to_c(from), to_c(to)); });
  };
  return guarded(call, world, draw);
}

HullwalkError hullwalk_draw_zones(const HullwalkWorld* world, HullwalkFixed radius,
                                  HullwalkClass movement, HullwalkDrawZone draw, void* context) {
  const auto call = [&] {
    return draw_zones(
        *world->shared, Fixed::from_raw(radius), {movement},
        [&](const Rect& run, std::uint32_t zone) {
          draw(context, {run.x0.raw(), run.y0.raw(), run.x1.raw(), run.y1.raw()}, zone);
        });
  };
  return guarded(call, world, draw);
}
