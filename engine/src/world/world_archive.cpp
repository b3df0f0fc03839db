// Saves, loads, copies and hashes a world. The order of the numbers here is the file format.

#include <tuple>

#include "base/codec.hpp"
#include "hullwalk/world.hpp"
#include "world/world_data.hpp"

namespace hullwalk {
namespace detail {
namespace {

constexpr SaveHeader kWorldHeader{'H', 'W', 'W', 'O', 'R', 'L', 'D', 1};

/// The size and the classes, and then each row as runs of equal cells.
void encode_ground(const WorldData& world, auto& sink) {
  sink(world.width);
  sink(world.height);
  sink(static_cast<std::int64_t>(world.classes.size()) - 1);
  for (auto one = world.classes.begin() + 1; one != world.classes.end(); ++one) {
    sink(one->movement.slows ? 1 : 0);
    for (const std::uint8_t cost : one->movement.costs) sink(cost);
  }
  for (std::int32_t y = 0; y < world.height; ++y) {
    for (std::int32_t begin = 0, end = 0; begin < world.width; begin = end) {
      const std::uint16_t cell = world.cell_at(begin, y);
      while (end < world.width && world.cell_at(end, y) == cell) ++end;
      sink(end - begin);
      sink(cell);
    }
  }
}

void encode_rect(const Rect& rect, auto& sink) {
  for (const Fixed side : {rect.x0, rect.y0, rect.x1, rect.y1}) sink(side.raw());
}

void decode_ground(Decoder& decoder, WorldData& world) {
  for (std::int64_t left = decoder.count(kMaxClasses - 1); left > 0 && decoder.is_valid; --left) {
    MovementClass movement;
    code_field(decoder, movement.slows, 0, 1);
    for (std::uint8_t& cost : movement.costs) code_field(decoder, cost, 0, 255);
    world.add_class(movement);
  }
  for (std::int32_t y = 0; y < world.height; ++y) {
    for (std::int32_t x = 0; x < world.width && decoder.is_valid;) {
      const auto length = static_cast<std::int32_t>(decoder.number(0, 1, world.width - x));
      world.set_cells({x, y, x + length, y + 1},
                      static_cast<std::uint16_t>(decoder.number(0, 0, WorldData::kHighestCell)));
      x += length;
    }
  }
}

void decode_rects(Decoder& decoder, WorldData& world) {
  std::vector<RectIndex::Slot> slots;
  std::vector<std::uint32_t> unused;
  decoder.list(slots, [&](RectIndex::Slot& slot) {
    code_field(decoder, slot.generation, 1, kMaxCount);
    if (slot.generation % 2 == 0)
      return unused.push_back(static_cast<std::uint32_t>(slots.size() - 1));
    Rect& rect = slot.rect;
    for (Fixed* side : {&rect.x0, &rect.y0, &rect.x1, &rect.y1})
      code_field(decoder, *side, kMinCoordinate.raw(), kMaxCoordinate.raw());
    decoder.is_valid = decoder.is_valid && rect.x0 < rect.x1 && rect.y0 < rect.y1;
  });
  std::vector<std::uint32_t> free_slots;
  decoder.list(free_slots, [&](std::uint32_t& slot) { code_field(decoder, slot, 0, kMaxCount); });
  std::vector<std::uint32_t> listed = free_slots;
  std::sort(listed.begin(), listed.end());
  decoder.is_valid = decoder.is_valid && listed == unused;
  if (!decoder.is_valid) return;
  world.rects.restore(slots, free_slots);
  for (const Rect& rect : world.rects.all()) world.mark_rect_changed(rect);
}

}  // namespace

std::vector<Rect> sorted_rects(const WorldData& world) {
  std::vector<Rect> rects = world.rects.all();
  std::sort(rects.begin(), rects.end(), [](const Rect& a, const Rect& b) {
    return std::tie(a.x0, a.y0, a.x1, a.y1) < std::tie(b.x0, b.y0, b.x1, b.y1);
  });
  return rects;
}

}  // namespace detail

std::vector<std::uint8_t> World::save() const {
  detail::SaveWriter writer(detail::kWorldHeader);
  detail::encode_ground(*data_, writer);
  detail::Encoder<detail::SaveWriter> encoder{writer};
  encoder.list(data_->rects.slots(), [&](const detail::RectIndex::Slot& slot) {
    writer(slot.generation);
    if (slot.generation % 2 == 1) detail::encode_rect(slot.rect, writer);
  });
  encoder.list(data_->rects.free_slots(), [&](std::uint32_t slot) { writer(slot); });
  return writer.finish();
}

Result<World> World::load(std::span<const std::uint8_t> saved) {
  Result<detail::Decoder> decoder = detail::Decoder::open(saved, detail::kWorldHeader);
  if (!decoder) return decoder.error();
  const auto width = static_cast<std::int32_t>(decoder->number(0, 1, kMaxWorldSide));
  const auto height = static_cast<std::int32_t>(decoder->number(0, 1, kMaxWorldSide));
  World world = *create(width, height);
  detail::decode_ground(*decoder, *world.data_);
  detail::decode_rects(*decoder, *world.data_);
  if (!decoder->is_whole()) return Error::damaged_save;
  return {std::move(world)};
}

World World::clone() const { return *load(save()); }

std::uint64_t World::hash() const {
  detail::SaveHasher hasher;
  detail::encode_ground(*data_, hasher);
  for (const Rect& rect : detail::sorted_rects(*data_)) detail::encode_rect(rect, hasher);
  return hasher.finish();
}

}  // namespace hullwalk
