#include "rules/square/space.hpp"

#include <algorithm>
#include <cmath>

namespace hullwalk::farm {

Space Space::within(const Box& window) const {
  Space part = *this;
  part.bounds_ = bounds_.clipped(window);
  return part;
}

std::vector<Box> Space::obstacles() const {
  const Box window = bounds_.grown(growth_);
  std::vector<Box> boxes;
  if (window == terrain_->bounds()) {
    boxes = terrain_->blocks();
  } else {
    terrain_->for_each_run(window, [&](const Box& run) { boxes.push_back(run); });
  }
  terrain_->for_each_rect(window, [&](const Box& rect) { boxes.push_back(rect); });
  for (Box& box : boxes) box = box.grown(growth_);
  return boxes;
}

std::array<Box, 4> boxes_round(const Box& inner, const Box& outer) {
  return {{{outer.x0, outer.y0, inner.x0, outer.y1},
           {inner.x1, outer.y0, outer.x1, outer.y1},
           {outer.x0, outer.y0, outer.x1, inner.y0},
           {outer.x0, inner.y1, outer.x1, outer.y1}}};
}

std::vector<Box> Space::ungrown_obstacles_along(Vec a, Vec b) const {
  const Box span = Box::around(a, b);
  const Box window = span.grown(growth_);
  std::vector<Box> boxes;
  terrain_->for_each_rect(window, [&](const Box& rect) { boxes.push_back(rect); });

  // A row of cells at a time, so that a long slanting segment does not pay for its whole box.
  const auto x_at = [&](Coord y) {
    return a.x + (b.x - a.x) * (std::clamp(y, span.y0, span.y1) - a.y) / (b.y - a.y);
  };
  const Box rows = window.clipped(terrain_->bounds());
  for (Coord y = round_up(rows.y0, kCell) - kCell; y <= rows.y1; y += kCell) {
    Box part{span.x0, y + 1, span.x1, y + 1};
    if (a.y != b.y) {
      part = Box::around({x_at(y - growth_), y + 1}, {x_at(y + kCell + growth_), y + 1});
    }
    part.x0 -= growth_ + 1;
    part.x1 += growth_ + 1;
    terrain_->for_each_run(part, [&](const Box& run) { boxes.push_back(run); });
  }
  return boxes;
}

std::vector<Box> Space::obstacles_along(Vec a, Vec b) const {
  std::vector<Box> boxes = ungrown_obstacles_along(a, b);
  for (Box& box : boxes) box = box.grown(growth_);
  const Box span = Box::around(a, b);

  const Box all = span.including(bounds_.low()).including(bounds_.high()).grown(kCell);
  for (const Box& outside : boxes_round(bounds_, all)) {
    if (outside.touches(span)) boxes.push_back(outside);
  }
  return boxes;
}

std::vector<Vec> Space::free_diagonals(Vec point) const {
  const std::vector<Box> near = obstacles_along(point, point);
  std::vector<Vec> free;
  for (const Vec diagonal : kDiagonals) {
    if (std::none_of(near.begin(), near.end(),
                     [&](const Box& box) { return fills(box, point, diagonal); })) {
      free.push_back(diagonal);
    }
  }
  return free;
}

std::vector<Vec> Space::exits(const PathQuery& query) const {
  std::vector<Vec> free = free_diagonals(query.start);
  if (!query.from || *query.from == query.start || !is_pinch(free)) return free;
  for (const Vec diagonal : free) {
    if (leans_toward(*query.from - query.start, diagonal)) return {diagonal};
  }
  return free;
}

}  // namespace hullwalk::farm
