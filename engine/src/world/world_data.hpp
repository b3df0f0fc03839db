#pragma once

#include <bitset>
#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "base/bit_grid.hpp"
#include "base/threads.hpp"
#include "hullwalk/terrain.hpp"
#include "world/rect_index.hpp"
#include "world/tiles.hpp"

namespace hullwalk::detail {

/// The cells that a class cannot enter. They are stored by rows and by columns, so that a scan in
/// either direction reads whole words.
struct Passability {
  std::bitset<kTerrainKinds> passable_kinds;
  BitGrid rows;
  BitGrid columns;
  ClassId first_class;
};

struct ClassData {
  MovementClass movement;
  /// Classes that differ only in their costs share one Passability.
  const Passability* passability;
};

/// The kinds of terrain. The first paint allocates this; until then every cell is land.
struct TerrainData {
  std::vector<TerrainKind> kinds;
  BitGrid blocked;
  std::array<std::uint32_t, kTerrainKinds> cells_of_kind{};
  std::vector<std::uint16_t> landings_in_tile{};
};

/// Sums up the costs of the terrain that is present in the world and that a class may enter.
struct CostRange {
  std::uint8_t min_cost = 1;
  bool is_uniform = true;

  friend bool operator==(CostRange, CostRange) = default;
};

/// The base of the data that routing caches in the world, which this layer cannot name.
class DerivedData {
 public:
  virtual ~DerivedData() = default;
};

/// The state behind a World.
struct WorldData {
  WorldData(std::int32_t cells_wide, std::int32_t cells_high);

  CellRect cells() const { return {0, 0, width, height}; }
  bool contains(std::int32_t x, std::int32_t y) const {
    return x >= 0 && y >= 0 && x < width && y < height;
  }
  bool has(ClassId movement) const { return movement.index < classes.size(); }
  const Passability& passability_of(ClassId movement) const {
    return *classes[movement.index].passability;
  }
  const BitGrid& blocked() const { return terrain ? terrain->blocked : passabilities.front().rows; }

  /// The cell must be in the world.
  TerrainKind kind_at(std::int32_t x, std::int32_t y) const {
    return terrain ? terrain->kinds[as_index(y * width + x)] : kLand;
  }
  /// All that a cell holds, as one number: twice its kind, plus one if it is blocked.
  std::uint16_t cell_at(std::int32_t x, std::int32_t y) const {
    return static_cast<std::uint16_t>(2 * kind_at(x, y) + (blocked().test(y, x) ? 1 : 0));
  }
  static constexpr std::uint16_t kHighestCell = 2 * kTerrainKinds - 1;
  CostRange cost_range(ClassId movement) const;

  /// The cells must be in the world.
  void set_blocked(const CellRect& area, bool value);
  void paint(const CellRect& area, TerrainKind kind);
  /// `cell` is as from cell_at().
  void set_cells(const CellRect& area, std::uint16_t cell) {
    if (terrain || cell / 2 != kLand) paint(area, static_cast<TerrainKind>(cell / 2));
    set_blocked(area, cell % 2 == 1);
  }
  ClassId add_class(const MovementClass& movement);
  void mark_rect_changed(const Rect& rect);

  /// Whether a cell has changed after revision `since`, in any tile that the area overlaps.
  bool has_changed(const CellRect& area, std::uint64_t since) const;
  std::size_t bytes() const;

  /// Returns the derived data, and creates it on first use. The caller holds `derived_mutex`.
  template <class Data>
  Data& derived_data() const {
    if (!derived) derived = std::make_unique<Data>(*this);
    return static_cast<Data&>(*derived);
  }

  std::int32_t width;
  std::int32_t height;
  Tiling tiling;
  RectIndex rects;
  std::optional<TerrainData> terrain;
  std::vector<TerrainKind> kinds_present{kLand};
  std::deque<Passability> passabilities;
  std::deque<ClassData> classes;

  /// The number of edits that have changed a cell. Each tile keeps the value at its last change.
  std::uint64_t revision = 0;
  std::vector<std::uint64_t> tile_revisions;
  /// These count the free rectangles that were added or removed, in the same way.
  std::uint64_t rect_revision = 0;
  std::vector<std::uint64_t> tile_rect_revisions;

  mutable Mutex derived_mutex;
  mutable std::unique_ptr<DerivedData> derived;

 private:
  void mark_cell_changed(std::int32_t x, std::int32_t y, std::uint64_t before) {
    tile_revisions[tiling.tile_at(x, y)] = revision = before + 1;
  }
  void recompute_passability(Passability& passability, const CellRect& area) const;
};

/// The free rectangles, in an order that does not depend on the history of edits.
std::vector<Rect> sorted_rects(const WorldData& world);

}  // namespace hullwalk::detail
