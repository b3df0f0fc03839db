#include "drivers/grids.hpp"

#include <algorithm>
#include "drivers/driver.hpp"
#include "drivers/fit.hpp"
#include "scene/terrain.hpp"
#include "scene/transform.hpp"

namespace hullwalk::farm {
namespace {

// The kinds of terrain from this one on stand for costs.
constexpr std::uint8_t kFirstPricedKind = 3;
constexpr std::uint8_t kPricedKinds = 4;

Box cell_box(Coord column, Coord row) {
  return {column * kCell, row * kCell, (column + 1) * kCell, (row + 1) * kCell};
}

Box cell_in(Random& random, const Box& area) {
  return cell_box(random.between(area.x0 / kCell, area.x1 / kCell - 1),
                  random.between(area.y0 / kCell, area.y1 / kCell - 1));
}

Edit priced_paint(Random& random, const Box& cells) {
  return {Edit::Kind::terrain, cells,
          static_cast<std::uint8_t>(kFirstPricedKind + random.below(kPricedKinds))};
}

/// Costs that are close make near ties, and those far apart make long detours pay.
Costs graded_costs(Random& random) {
  Costs costs = Costs::on_foot();
  const auto dearest = random.pick<Coord>({2, 4, 9, 9, 40, 255});
  for (std::uint8_t i = 0; i < kPricedKinds; ++i)
    costs.set(kFirstPricedKind + i,
              static_cast<std::uint8_t>(random.between(random.one_in(8) ? 0 : 1, dearest)));
  if (random.one_in(4)) costs.set(kLandKind, static_cast<std::uint8_t>(random.between(1, dearest)));
  return costs;
}

class GridMaker {
 public:
  GridMaker(Random& random, const Traits& traits) : random_(random), traits_(traits) {
    const Coord side = std::min(random.pick<Coord>({4, 6, 8, 12, 12, 20, 40}) * kCell, traits.size);
    scene_.size = random.point_in({side / 3, side / 3, side, side}, kCell);
  }

  Scene make() {
    const bool is_priced = traits_.terrain && random_.one_in(2);
    if (is_priced) paint();
    if (!is_priced || random_.one_in(2)) scatter_walls();
    const Costs costs = is_priced ? graded_costs(random_) : Costs::on_foot();
    for (std::size_t rounds = traits_.edits ? 1 + random_.below(3) : 1; rounds > 0; --rounds) {
      const Terrain terrain = Terrain::before(scene_, scene_.statements.size()).seen_by(costs);
      for (std::size_t left = 4 + random_.below(12); left > 0; --left) {
        const bool from_anywhere = random_.one_in(traits_.start_in_wall ? 3 : 12);
        scene_.statements.emplace_back(PathQuery{.start = end_on(terrain, from_anywhere),
                                                 .goal = end_on(terrain, random_.one_in(6)),
                                                 .costs = costs});
      }
      for (std::size_t left = rounds > 1 ? 1 + random_.below(4) : 0; left > 0; --left) {
        const Box cell = cell_in(random_, scene_.bounds());
        scene_.statements.emplace_back(
            is_priced && random_.one_in(2)
                ? priced_paint(random_, cell)
                : Edit{random_.pick({Edit::Kind::block, Edit::Kind::clear}), cell});
      }
    }
    return fitted(std::move(scene_), traits_);
  }

 private:
  template <class Visitor>
  void for_each_cell(const Visitor& visit) const {
    for (Coord row = 0; row < scene_.size.y / kCell; ++row) {
      for (Coord column = 0; column < scene_.size.x / kCell; ++column) visit(column, row);
    }
  }

  void paint() {
    if (random_.one_in(2)) {
      const auto rarity = random_.pick<std::size_t>({1, 2, 4});
      return for_each_cell([&](Coord column, Coord row) {
        if (random_.one_in(rarity))
          scene_.statements.emplace_back(priced_paint(random_, cell_box(column, row)));
      });
    }
    for (std::size_t patches = 1 + random_.below(6); patches > 0; --patches) {
      const Box first = cell_in(random_, scene_.bounds());
      const Box second = cell_in(random_, scene_.bounds());
      scene_.statements.emplace_back(
          priced_paint(random_, first.including(second.low()).including(second.high())));
    }
  }

  /// Noise, and lines of cells that touch at their corners: with a period of 2 they are a chequer.
  void scatter_walls() {
    const auto percent = random_.pick<std::size_t>({0, 5, 15, 25, 35, 45});
    const auto period = random_.pick<Coord>({0, 0, 0, 2, 3, 5});
    const Coord slope = random_.sign();
    for_each_cell([&](Coord column, Coord row) {
      const bool is_on_a_line = period != 0 && (column + slope * row) % period == 0;
      if (is_on_a_line ? !random_.one_in(6) : random_.below(period != 0 ? 400 : 100) < percent)
        scene_.add(Edit::Kind::block, cell_box(column, row));
    });
  }

  Vec end_on(const Terrain& terrain, bool may_be_a_wall) {
    Vec centre;
    for (int tries = may_be_a_wall ? 1 : 8; tries > 0; --tries) {
      centre = centre_of_cell(cell_in(random_, scene_.bounds()).low());
      if (!terrain.is_blocked(centre)) break;
    }
    return centre;
  }

  Random& random_;
  const Traits& traits_;
  Scene scene_;
};

bool searches_cells(const Traits& traits) {
  return !traits.crowd && (traits.moves_on_a_grid() || traits.octile || traits.optimal);
}

}  // namespace

Scene make_fork(Coord diagonals, Coord detour) {
  // The ends lie in this row, with the straight way above them and the diagonal one below.
  const Coord row = detour;
  const Coord last = 2 * diagonals;
  Terrain terrain({(last + 1) * kCell, (row + diagonals + 1) * kCell});
  terrain.apply({Edit::Kind::block, terrain.bounds()});
  const auto clear = [&](Coord x0, Coord y0, Coord x1, Coord y1) {
    terrain.apply({Edit::Kind::clear, cell_box(x0, y0).including(cell_box(x1, y1).high())});
  };
  clear(0, 0, last, 0);
  for (const Coord column : {Coord{0}, last}) clear(column, 0, column, row);
  for (Coord step = 0; step < diagonals; ++step) {
    for (const Coord column : {step, last - step - 1})
      clear(column, row + step, column + 1, row + step + 1);
  }
  Scene scene = terrain.to_scene();
  const Vec left = centre_of_cell(cell_box(0, row).low());
  const Vec right = centre_of_cell(cell_box(last, row).low());
  scene.statements.insert(scene.statements.end(), {PathQuery{left, right}, PathQuery{right, left}});
  return scene;
}

Scene make_grid(Random& random, const Traits& traits) {
  if (!random.one_in(24)) return GridMaker(random, traits).make();
  // Nearly a tie, if the diagonal is as long as the subject says.
  const Coord diagonals = random.between(3, 40);
  const auto tie =
      static_cast<Coord>((std::min(traits.diagonal, 2.0) - 1) * static_cast<double>(diagonals));
  const Scene fork = make_fork(diagonals, std::max<Coord>(tie + random.between(0, 2), 1));
  return fitted(random.one_in(2) ? fork : transposed(fork), traits);
}

void drop_paths_to_the_start(Scene& scene) {
  std::erase_if(scene.statements, [](const Statement& statement) {
    const auto* query = as<PathQuery>(statement);
    return query != nullptr && query->start == query->goal;
  });
}

void change_grid(Random& random, Scene& scene, const Box& area) {
  const Box cell = cell_in(random, area);
  const Vec aside = {random.sign() * kCell, random.sign() * kCell};
  const std::vector<PathQuery*> queries = every<PathQuery>(scene);
  std::vector<Statement> edits;
  switch (random.below(6)) {
    case 0: edits = {Edit{Edit::Kind::block, cell}}; break;
    case 1:
      edits = {Edit{Edit::Kind::block, cell}, Edit{Edit::Kind::block, cell.moved(aside)}};
      break;
    case 2: edits = {priced_paint(random, cell)}; [[fallthrough]];
    case 3:
      for (const Costs costs = graded_costs(random); PathQuery * query : queries)
        query->costs = costs;
      break;
    case 4:
      if (!queries.empty()) {
        const Vec end = random.pick({queries.back()->start, queries.back()->goal});
        edits = {Edit{Edit::Kind::block, Box::around(end, end).grown(1).covering_cells()}};
      }
      break;
    default: {
      // Odd rows and columns become even ones, which on hexes have other neighbours.
      const Vec shift = random.pick<Vec>({{kCell, 0}, {0, kCell}});
      scene = with_points_mapped(std::move(scene), [&](Vec p) { return p + shift; });
      scene.size = scene.size + shift;
    }
  }
  scene.statements.insert(scene.statements.begin(), edits.begin(), edits.end());
}

Driver grids_driver() {
  return {.make = [](const DriverInput& input) { return make_grid(input.random, input.traits); },
          .serves = searches_cells,
          .weight = 1.5};
}

}  // namespace hullwalk::farm
