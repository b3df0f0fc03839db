#include "scene/shapes.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "scene/random.hpp"
#include "scene/transform.hpp"

namespace hullwalk::farm {
namespace {

constexpr std::string_view kCells = "cells";

/// A square world with walls one cell thick, drawn in whole cells.
class Floor {
 public:
  Floor(std::uint64_t cells, std::uint64_t seed)
      : side(std::max<Coord>(std::llround(std::sqrt(static_cast<double>(cells))), 8)),
        pitch(2 + static_cast<Coord>(seed / 2 % 3)),
        is_transposed_(seed % 2 == 1),
        scene_{{side * kCell, side * kCell}} {}

  void block(Coord x0, Coord y0, Coord x1, Coord y1) {
    if (x0 < x1 && y0 < y1)
      scene_.add(Edit::Kind::block, {x0 * kCell, y0 * kCell, x1 * kCell, y1 * kCell});
  }

  Scene with_path(Vec from, Vec to) {
    scene_.statements.emplace_back(PathQuery{centre_of_cell({from.x * kCell, from.y * kCell}),
                                             centre_of_cell({to.x * kCell, to.y * kCell})});
    return is_transposed_ ? transposed(scene_) : scene_;
  }

  const Coord side;
  /// From one wall to the next.
  const Coord pitch;

 private:
  bool is_transposed_;
  Scene scene_;
};

Scene make_spiral(std::uint64_t cells, std::uint64_t seed, Coord /*size*/) {
  Floor floor(cells, seed);
  const Coord pitch = floor.pitch;
  for (Coord low = pitch - 1, high = floor.side - pitch; high - low > 2 * pitch;
       low += pitch, high -= pitch) {
    floor.block(std::max<Coord>(low - pitch + 1, 0), low, high + 1, low + 1);
    floor.block(high, low, high + 1, high + 1);
    floor.block(low, high, high + 1, high + 1);
    floor.block(low, low + pitch, low + 1, high + 1);
  }
  return floor.with_path({0, 0}, {floor.side / 2, floor.side / 2});
}

Scene make_snake(std::uint64_t cells, std::uint64_t seed, Coord /*size*/) {
  Floor floor(cells, seed);
  const Coord gap = floor.pitch - 1;
  for (Coord y = gap, shift = 0; y < floor.side - 1; y += floor.pitch, shift = gap - shift)
    floor.block(shift, y, floor.side - gap + shift, y + 1);
  return floor.with_path({0, 0}, {floor.side - 1, floor.side - 1});
}

/// Each ring has one gap, on the side away from the last.
Scene make_rings(std::uint64_t cells, std::uint64_t seed, Coord /*size*/) {
  Floor floor(cells, seed);
  const Coord middle = floor.side / 2;
  bool opens_west = false;
  for (Coord low = 1, high = floor.side - 2; high - low > 2 * floor.pitch;
       low += floor.pitch, high -= floor.pitch, opens_west = !opens_west) {
    floor.block(low, low, high + 1, low + 1);
    floor.block(low, high, high + 1, high + 1);
    const auto [open, shut] = opens_west ? std::pair(low, high) : std::pair(high, low);
    floor.block(shut, low, shut + 1, high);
    floor.block(open, low, open + 1, middle);
    floor.block(open, middle + 1, open + 1, high);
  }
  return floor.with_path({0, 0}, {middle, middle});
}

/// Every gap between its teeth leads toward the goal, and is a dead end.
Scene make_comb(std::uint64_t cells, std::uint64_t seed, Coord /*size*/) {
  Floor floor(cells, seed);
  const Coord side = floor.side;
  floor.block(1, side - 3, side, side - 2);
  for (Coord x = 1; x < side; x += floor.pitch) floor.block(x, 2, x + 1, side - 3);
  return floor.with_path({side - 1, 0}, {side - 1, side - 1});
}

Scene make_noise(std::uint64_t cells, std::uint64_t seed, Coord /*size*/) {
  Floor floor(cells, seed);
  Random random(seed);
  const Coord side = floor.side;
  const auto rarity = static_cast<std::size_t>(floor.pitch * floor.pitch + 1);
  // The corners stay clear, so that the two ends connect at every size.
  for (Coord y = 0; y < side; ++y) {
    for (Coord x = 0; x < side; ++x) {
      if (random.one_in(rarity) && x + y > 6 && x + y < 2 * side - 8)
        floor.block(x, y, x + 1, y + 1);
    }
  }
  return floor.with_path({0, 0}, {side - 1, side - 1});
}

/// Small buildings all over a large world, between two short queries.
Scene make_edits(std::uint64_t count, std::uint64_t seed, Coord size) {
  Scene scene{{size, size}};
  Random random(seed);
  const PathQuery query{{kCell * 3 / 2, kCell * 3 / 2}, {kCell * 13 / 2, kCell * 7 / 2}};
  scene.add(Edit::Kind::block, {4 * kCell, 0, 5 * kCell, 7 * kCell});
  scene.statements.emplace_back(query);
  for (std::uint64_t i = 0; i < count; ++i) {
    const Vec at =
        random.point_in({8 * kCell, 8 * kCell, size - 2 * kCell, size - 2 * kCell}, kCell);
    scene.add(Edit::Kind::block, Box::around(at, at + Vec{2 * kCell, 2 * kCell}));
  }
  scene.statements.emplace_back(query);
  return scene;
}

/// Standing units all over a world, and one path across it.
Scene make_rects(std::uint64_t count, std::uint64_t seed, Coord size) {
  const Coord side = std::min(size, 1280 * kCell);
  Scene scene{{side, side}};
  Random random(seed);
  for (std::uint64_t i = 0; i < count; ++i) {
    const Vec at =
        random.point_in({4 * kCell, 4 * kCell, side - 5 * kCell, side - 5 * kCell}, kCell / 8);
    scene.add(Edit::Kind::rect, Box::around(at, at + Vec{kCell * 3 / 4, kCell * 3 / 4}));
  }
  scene.statements.emplace_back(PathQuery{
      {kCell * 3 / 2, kCell * 3 / 2}, centre_of_cell({side - 2 * kCell, side / 2}), kCell * 3 / 8});
  return scene;
}

/// Units on one point, or in one cell, and the first tick of their order.
Scene make_stack(std::uint64_t count, std::uint64_t seed, Coord size) {
  const Coord side = std::min(size, 256 * kCell);
  Scene scene{{side, side}};
  Random random(seed);
  const Coord spread = seed % 2 == 0 ? 0 : kCell / 2;
  const Vec middle = centre_of_cell({side / 4, side / 4});
  MoveUnits order{.goal = {side / 2, side / 2}};
  for (std::uint32_t number = 0; number < count; ++number) {
    scene.statements.emplace_back(
        AddUnit{number, middle + random.point_in({-spread, -spread, spread, spread}, 1)});
    order.units.push_back(number);
  }
  scene.statements.emplace_back(std::move(order));
  scene.statements.emplace_back(Tick{1});
  return scene;
}

constexpr std::uint64_t kLargestWorld = std::uint64_t{4096} * 4096;

constexpr std::array kShapes{
    GrowingShape{"spiral", kCells, 400, kLargestWorld, nullptr, make_spiral},
    GrowingShape{"snake", kCells, 400, kLargestWorld, nullptr, make_snake},
    GrowingShape{"rings", kCells, 400, kLargestWorld, nullptr, make_rings},
    GrowingShape{"comb", kCells, 400, kLargestWorld, nullptr, make_comb},
    GrowingShape{"noise", kCells, 400, kLargestWorld / 4, nullptr, make_noise},
    GrowingShape{"edits", "edits", 10, 100'000, &Traits::edits, make_edits},
    GrowingShape{"rects", "rectangles", 10, 100'000, &Traits::rects, make_rects},
    GrowingShape{"stack", "units", 10, kHighestUnit, &Traits::crowd, make_stack},
};

}  // namespace

std::uint64_t GrowingShape::most_within(Coord size) const {
  // Obstacles and units stay sparse enough that the task remains the same.
  constexpr std::uint64_t kCellsForEach = 16;
  const auto cells = static_cast<std::uint64_t>(size / kCell * (size / kCell));
  return std::min(most, counted == kCells ? cells : cells / kCellsForEach);
}

std::span<const GrowingShape> shapes() { return kShapes; }

const GrowingShape* find_shape(std::string_view name) {
  const auto* found = std::find_if(kShapes.data(), kShapes.data() + kShapes.size(),
                                   [&](const GrowingShape& shape) { return shape.name == name; });
  return found == kShapes.data() + kShapes.size() ? nullptr : found;
}

std::string shape_names() {
  std::string names;
  for (const GrowingShape& shape : kShapes) (names += names.empty() ? "" : ", ") += shape.name;
  return names;
}

}  // namespace hullwalk::farm
