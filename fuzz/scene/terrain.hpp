#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "scene/rect_set.hpp"

namespace hullwalk::farm {

/// The obstacles that a scene's edits have left so far.
class Terrain {
 public:
  explicit Terrain(Vec size);
  /// Free rectangles alone, within any bounds.
  Terrain(const Box& bounds, const std::vector<Box>& rects);
  /// As it stands just before the statement with this index.
  static Terrain before(const Scene& scene, std::size_t statement);

  void apply(const Edit& edit);

  const Box& bounds() const { return bounds_; }
  const std::vector<Box>& rects() const { return rects_.all(); }
  template <class Visitor>
  void for_each_rect(const Box& window, const Visitor& visit) const {
    rects_.for_each_touching(window, visit);
  }
  /// The `poly` statements whose polygons are still there.
  const std::vector<Edit>& polygons() const { return polygons_; }
  bool has_only_cells() const { return rects().empty() && polygons_.empty(); }
  /// The blocked cells, with equal runs of neighbouring rows joined.
  std::vector<Box> blocks() const;
  std::size_t block_count() const;
  /// Whether the cell that holds the point is blocked or outside the world.
  bool is_blocked(Vec point) const;
  /// The `terrain` statements so far.
  const std::vector<Edit>& paints() const { return paints_; }
  std::uint8_t kind_at(Vec point) const;
  std::vector<Box> cells_of_kind(std::uint8_t kind) const;

  /// With the cells that are shut to such a unit blocked.
  Terrain seen_by(const Costs& costs) const;
  /// Keeps such a view in step with the whole, which has just had this edit.
  void follow(const Terrain& whole, const Edit& edit, const Costs& costs);

  /// A scene that builds this terrain and removes nothing.
  Scene to_scene() const;

  /// Visits the runs of blocked cells that touch a closed window, a row at a time.
  template <class Visitor>
  void for_each_run(const Box& window, const Visitor& visit) const {
    const Coord last = std::min(window.y1, static_cast<Coord>(rows_.size()) * kCell - 1);
    for (Coord y = std::max<Coord>(round_up(window.y0, kCell) - kCell, 0); y <= last; y += kCell) {
      const std::vector<Run>& row = rows_[static_cast<std::size_t>(y / kCell)];
      for (auto run = first_reaching(row, window.x0); run != row.end() && run->x0 <= window.x1;
           ++run) {
        visit(Box{run->x0, y, run->x1, y + kCell});
      }
    }
  }

 private:
  /// It lies within the world, so 32 bits hold it, and a map may have millions.
  struct Run {
    Run(Coord begin, Coord end)
        : x0(static_cast<std::int32_t>(begin)), x1(static_cast<std::int32_t>(end)) {}

    std::int32_t x0;
    std::int32_t x1;
  };

  static std::vector<Run>::const_iterator first_reaching(const std::vector<Run>& row, Coord x) {
    return std::partition_point(row.begin(), row.end(), [x](const Run& run) { return run.x1 < x; });
  }
  template <class Add, class Deepen>
  void join_runs(const Add& add, const Deepen& deepen) const;
  void work_out(const Terrain& whole, const Box& area, const Costs& costs);
  static void paint(std::vector<Run>& row, Run span, bool blocked);

  Box bounds_;
  std::vector<std::vector<Run>> rows_;  ///< Sorted, and no two runs touch.
  RectSet rects_;
  std::vector<Edit> polygons_;
  std::vector<Edit> paints_;
  /// Their boxes, in the same order.
  RectSet painted_;
};

}  // namespace hullwalk::farm
