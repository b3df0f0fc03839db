// The map that units move through.

#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "hullwalk/error.hpp"
#include "hullwalk/geometry.hpp"
#include "hullwalk/terrain.hpp"

namespace hullwalk {

namespace detail {
struct WorldData;
}

/// A handle to a free rectangle. It goes stale when the rectangle is removed. A default id is never
/// valid. Treat the fields as opaque.
struct RectId {
  std::uint32_t slot = 0;
  std::uint32_t generation = 0;
  friend constexpr bool operator==(RectId, RectId) = default;
};

/// A grid of cells, and the obstacles on it. Obstacles are blocked cells, impassable terrain, free
/// rectangles and everything outside the grid. Use cells for walls and buildings. A free rectangle
/// need not line up with the cells, and suits a small or short-lived obstacle such as a standing
/// unit.
///
/// Any number of threads may query a world while none edits it.
class World {
 public:
  /// Creates a world of open land.
  /// Errors: `bad_world_size`, unless each side is from 1 to kMaxWorldSide cells.
  static Result<World> create(std::int32_t width, std::int32_t height);

  /// A world that has been moved from may only be destroyed or assigned to. Do not move a world
  /// that a Crowd, RouteQueue or FlowRouter is using.
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  /// Returns the number of columns of cells.
  std::int32_t width() const;
  /// Returns the number of rows of cells.
  std::int32_t height() const;

  /// Blocks cells for all units, ignoring any that are outside the world.
  /// Errors: `empty_rectangle`.
  Error block(const CellRect& cells);
  /// Unblocks cells, ignoring any that are outside the world. They keep their kind of terrain.
  /// Errors: `empty_rectangle`.
  Error clear(const CellRect& cells);
  /// Whether a cell is blocked or outside the world. Terrain and free rectangles do not count.
  bool is_blocked(std::int32_t x, std::int32_t y) const;

  /// Sets the kind of terrain of cells, ignoring any that are outside the world.
  /// Errors: `empty_rectangle`.
  Error paint(const CellRect& cells, TerrainKind kind);
  /// Returns a cell's kind of terrain, or kLand if it is outside the world.
  TerrainKind terrain_at(std::int32_t x, std::int32_t y) const;

  /// Registers a movement class, for use in queries and units. Adding an equal class again returns
  /// the same id. This counts as an edit, so no thread may be querying.
  /// Errors: `too_many_classes`.
  Result<ClassId> add_class(const MovementClass& movement);

  /// Adds a free rectangle as an obstacle. It may overlap others, or lie outside the world.
  /// Errors: `coordinate_out_of_range`, `empty_rectangle`.
  Result<RectId> add_rect(const Rect& rect);
  /// Removes a free rectangle. Errors: `stale_id`.
  Error remove_rect(RectId id);
  /// Returns a copy of all free rectangles.
  std::vector<Rect> rects() const;
  /// Returns the number of free rectangles.
  std::size_t rect_count() const;

  /// Returns a copy that can be edited by itself. The ids of classes and rectangles hold in both.
  World clone() const;
  /// Serializes the cells, the terrain, the classes and the free rectangles. The bytes are the same
  /// on every machine.
  std::vector<std::uint8_t> save() const;
  /// Restores a world from the bytes of save(). The ids of classes and rectangles stay valid.
  /// Errors: `damaged_save`, `newer_save`.
  static Result<World> load(std::span<const std::uint8_t> saved);
  /// Returns a hash of the cells, the terrain, the classes and the free rectangles, whatever the
  /// edits that led to them. It reads the whole world.
  std::uint64_t hash() const;

  /// The engine's internal state. It is not a stable interface, and games should not use it.
  const detail::WorldData& data() const { return *data_; }

 private:
  explicit World(std::unique_ptr<detail::WorldData> data);

  std::unique_ptr<detail::WorldData> data_;
};

}  // namespace hullwalk
