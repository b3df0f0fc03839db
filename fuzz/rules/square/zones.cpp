#include "rules/square/zones.hpp"

#include <algorithm>
#include <utility>

namespace hullwalk::farm {

Zones::Zones(const Space& space) {
  const Box bounds = space.bounds();
  if (bounds.is_empty()) return;
  std::vector<Box> waiting = space.obstacles();
  for (Box& box : waiting) box = box.clipped(bounds);
  std::erase_if(waiting, [](const Box& box) { return box.is_empty(); });
  std::sort(waiting.begin(), waiting.end(), [](const Box& a, const Box& b) { return a.y0 > b.y0; });

  // Sweeps down, a slab at a time, with the obstacles that span the slab sorted from left to right.
  std::vector<Box> spanning;
  std::vector<std::size_t> above;
  for (Coord top = bounds.y0; top < bounds.y1;) {
    std::erase_if(spanning, [&](const Box& box) { return box.y1 == top; });
    for (; !waiting.empty() && waiting.back().y0 == top; waiting.pop_back()) {
      spanning.insert(std::upper_bound(spanning.begin(), spanning.end(), waiting.back()),
                      waiting.back());
    }
    Coord bottom = waiting.empty() ? bounds.y1 : waiting.back().y0;
    for (const Box& box : spanning) bottom = std::min(bottom, box.y1);
    add_slab({bounds.x0, top, bounds.x1, bottom}, spanning, above);
    top = bottom;
  }
}

void Zones::add_slab(const Box& slab, const std::vector<Box>& obstacles,
                     std::vector<std::size_t>& above) {
  std::vector<std::size_t> here;
  auto first_above = above.begin();
  const auto add_gap = [&](Coord x0, Coord x1) {
    if (x0 >= x1) return;
    while (first_above != above.end() && faces_[*first_above].x1 <= x0) ++first_above;
    if (first_above != above.end() && faces_[*first_above].x0 == x0 &&
        faces_[*first_above].x1 == x1) {
      faces_[*first_above].y1 = slab.y1;
      here.push_back(*first_above);
      return;
    }
    const std::size_t face = faces_.size();
    faces_.push_back({x0, slab.y0, x1, slab.y1});
    leaders_.push_back(face);
    here.push_back(face);
    for (auto upper = first_above; upper != above.end() && faces_[*upper].x0 < x1; ++upper) {
      const std::size_t zone = zone_of(*upper);
      leaders_[zone_of(face)] = zone;
    }
  };
  Coord free_from = slab.x0;
  for (const Box& box : obstacles) {
    add_gap(free_from, box.x0);
    free_from = std::max(free_from, box.x1);
  }
  add_gap(free_from, slab.x1);
  above = std::move(here);
}

std::size_t Zones::zone_of(std::size_t face) const {
  while (leaders_[face] != face) face = leaders_[face] = leaders_[leaders_[face]];
  return face;
}

template <class Predicate>
std::vector<Box> Zones::joined_to(const Predicate& is_source) const {
  std::vector<bool> is_joined(faces_.size());
  for (std::size_t face = 0; face < faces_.size(); ++face) {
    if (is_source(faces_[face])) is_joined[zone_of(face)] = true;
  }
  std::vector<Box> found;
  for (std::size_t face = 0; face < faces_.size(); ++face) {
    if (is_joined[zone_of(face)]) found.push_back(faces_[face]);
  }
  return found;
}

std::vector<Box> Zones::reachable(Vec start, const std::vector<Vec>& diagonals) const {
  return joined_to([&](const Box& face) {
    return std::any_of(diagonals.begin(), diagonals.end(),
                       [&](Vec diagonal) { return fills(face, start, diagonal); });
  });
}

std::vector<Box> Zones::leaving(const Box& window, const Box& world) const {
  constexpr std::array kSides{&Box::x0, &Box::y0, &Box::x1, &Box::y1};
  return joined_to([&](const Box& face) {
    return std::any_of(kSides.begin(), kSides.end(), [&](Coord Box::*side) {
      return face.*side == window.*side && window.*side != world.*side;
    });
  });
}

std::optional<Vec> closest_point(const std::vector<Box>& faces, const Box& goal) {
  std::optional<Vec> best;
  Coord least = 0;
  for (const Box& face : faces) {
    const Vec point = face.closest_to(goal.closest_to(face.low()));
    const Coord gap = squared_distance(point, goal.closest_to(point));
    if (best && gap >= least) continue;
    best = point;
    least = gap;
  }
  return best;
}

std::optional<Vec> closest_centre(const std::vector<Box>& faces, Vec goal) {
  constexpr Vec kHalf{kCell / 2, kCell / 2};
  std::vector<Box> centres;
  for (const Box& face : faces) {
    const Box shifted = face.moved(kHalf);
    const Vec low = Vec{round_up(shifted.x0, kCell), round_up(shifted.y0, kCell)} - kHalf;
    const Vec high = Vec{round_down(shifted.x1, kCell), round_down(shifted.y1, kCell)} - kHalf;
    if (low.x <= high.x && low.y <= high.y) centres.push_back(Box::around(low, high));
  }
  return closest_point(centres, centre_of_cell(goal));
}

Terrain eroded(const Terrain& terrain, Coord depth) {
  // What is left of the obstacles is what the grown free space does not cover.
  const Box bounds = terrain.bounds().grown(depth);
  const Terrain free_space(bounds.grown(depth), Zones(Space(terrain, 0)).faces());
  return {bounds, Zones(Space(free_space, depth)).faces()};
}

}  // namespace hullwalk::farm
