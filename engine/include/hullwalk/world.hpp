#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "hullwalk/error.hpp"
#include "hullwalk/geometry.hpp"
#include "hullwalk/terrain.hpp"

namespace hullwalk {

namespace detail {
struct WorldData;
}

/// Names a free rectangle until it is removed. A default id is never valid.
struct RectId {
  std::uint32_t slot = 0;
  std::uint32_t generation = 0;
  friend constexpr bool operator==(RectId, RectId) = default;
};

/// The obstacles: blocked cells, free rectangles and everything outside.
/// Any number of threads may query a world while none edits it.
class World {
 public:
  /// An open world; each side is from 1 to kMaxWorldSide cells.
  static Result<World> create(std::int32_t width, std::int32_t height);

  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  std::int32_t width() const;
  std::int32_t height() const;

  /// Both ignore the part that lies outside the world.
  Error block(const CellRect& cells);
  Error clear(const CellRect& cells);
  /// True outside the world.
  bool is_blocked(std::int32_t x, std::int32_t y) const;

  /// Sets the cells' kind of terrain, which is kLand at first. It ignores the part outside too.
  Error paint(const CellRect& cells, TerrainKind kind);
  /// kLand outside the world.
  TerrainKind terrain_at(std::int32_t x, std::int32_t y) const;

  /// A class that the world has already gets the same id again. This counts as an edit.
  Result<ClassId> add_class(const MovementClass& movement);

  Result<RectId> add_rect(const Rect& rect);
  Error remove_rect(RectId id);
  std::vector<Rect> rects() const;
  std::size_t rect_count() const;

  /// For the engine's planners; not a stable interface.
  const detail::WorldData& data() const { return *data_; }

 private:
  explicit World(std::unique_ptr<detail::WorldData> data);

  std::unique_ptr<detail::WorldData> data_;
};

}  // namespace hullwalk
