#include "hullwalk/world.hpp"

#include <algorithm>
#include <utility>

#include "world/world_data.hpp"

namespace hullwalk {
namespace {

Error fill(detail::WorldData& world, const CellRect& cells, bool blocked) {
  if (cells.x0 >= cells.x1 || cells.y0 >= cells.y1) return Error::empty_rectangle;
  const CellRect inside{std::max(cells.x0, 0), std::max(cells.y0, 0),
                        std::min(cells.x1, world.width), std::min(cells.y1, world.height)};
  for (std::int32_t y = inside.y0; y < inside.y1; ++y) {
    world.rows.fill(y, inside.x0, inside.x1, blocked);
  }
  for (std::int32_t x = inside.x0; x < inside.x1; ++x) {
    world.columns.fill(x, inside.y0, inside.y1, blocked);
  }
  return Error::none;
}

}  // namespace

Result<World> World::create(std::int32_t width, std::int32_t height) {
  if (width < 1 || height < 1 || width > kMaxWorldSide || height > kMaxWorldSide) {
    return Error::bad_world_size;
  }
  return World(std::make_unique<detail::WorldData>(width, height));
}

World::World(std::unique_ptr<detail::WorldData> data) : data_(std::move(data)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

std::int32_t World::width() const { return data_->width; }
std::int32_t World::height() const { return data_->height; }

Error World::block(const CellRect& cells) { return fill(*data_, cells, true); }
Error World::clear(const CellRect& cells) { return fill(*data_, cells, false); }

bool World::is_blocked(std::int32_t x, std::int32_t y) const {
  return x < 0 || y < 0 || x >= width() || y >= height() || data_->rows.test(y, x);
}

Result<RectId> World::add_rect(const Rect& rect) {
  if (!in_range(Point{rect.x0, rect.y0}) || !in_range(Point{rect.x1, rect.y1})) {
    return Error::coordinate_out_of_range;
  }
  if (rect.x0 >= rect.x1 || rect.y0 >= rect.y1) return Error::empty_rectangle;
  return data_->rects.add(rect);
}

Error World::remove_rect(RectId id) {
  return data_->rects.remove(id) ? Error::none : Error::stale_id;
}

std::vector<Rect> World::rects() const { return data_->rects.all(); }

}  // namespace hullwalk
