#include "drivers/mutation.hpp"

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <utility>

#include "drivers/fit.hpp"
#include "drivers/game_orders.hpp"
#include "drivers/grids.hpp"
#include "drivers/landscape.hpp"
#include "drivers/placement.hpp"
#include "drivers/polygons.hpp"
#include "drivers/skirmish.hpp"
#include "scene/transform.hpp"

namespace hullwalk::farm {
namespace {

class Mutation {
 public:
  Mutation(Random& random, Scene scene)
      : random_(random), scene_(std::move(scene)), place_{random, {}} {
    forget_expectations(scene_);
    survey();
  }

  void change(const Traits& traits) {
    if (takes_game_orders(traits) && random_.one_in(5)) return add_game_order(random_, scene_);
    if (traits.crowd && !random_.one_in(3)) return change_crowd(random_, scene_, place_.area);
    if (traits.moves_on_a_grid() && random_.one_in(2))
      return change_grid(random_, scene_, place_.area);
    if (traits.polygons && random_.one_in(2))
      return change_polygons(random_, scene_, place_.area, traits);
    if ((traits.terrain || traits.ranges) && random_.one_in(6))
      return change_landscape(random_, scene_, place_.area, traits);
    searches_cells_ = traits.routes || traits.moves_on_a_grid();
    using Change = void (Mutation::*)();
    // Twice each for those that make new geometry.
    const auto chosen = random_.pick<Change>(
        {&Mutation::add_obstacle, &Mutation::add_obstacle,      &Mutation::add_structure,
         &Mutation::add_removal,  &Mutation::move_into_contact, &Mutation::move_into_contact,
         &Mutation::align_side,   &Mutation::align_side,        &Mutation::nudge,
         &Mutation::nudge,        &Mutation::add_query,         &Mutation::move_end,
         &Mutation::move_end,     &Mutation::fit_radius,        &Mutation::drop,
         &Mutation::drop,         &Mutation::reorder,           &Mutation::change_kind,
         &Mutation::change_world, &Mutation::move_onto_border,  &Mutation::edit_across_a_path});
    (this->*chosen)();
  }

  void graft(const Scene& donor) {
    if (donor.statements.empty()) return;
    const auto begin = donor.statements.begin() + index_below(donor.statements.size());
    Scene part{
        donor.size,
        {begin, begin + 1 + index_below(static_cast<std::size_t>(donor.statements.end() - begin))}};
    forget_expectations(part);
    if (const auto* first = as<Edit>(part.statements.front())) {
      Vec offset = place_.beside_something(first->box).low() - first->box.low();
      if (first->is_cells()) offset = {round_down(offset.x, kCell), round_down(offset.y, kCell)};
      part = with_points_mapped(std::move(part), [&](Vec p) { return p + offset; });
    }
    scene_.statements.insert(somewhere(), part.statements.begin(), part.statements.end());
  }

  Scene finish(const Traits& traits) {
    scene_ = fitted(std::move(scene_), traits);
    const Statement settle = kSettle;
    if (traits.crowd) {
      std::erase(scene_.statements, settle);
      scene_.statements.push_back(settle);
    }
    if (scene_.query_count() > 0) return std::move(scene_);
    scene_.statements.emplace_back(place_.query());
    return fitted(std::move(scene_), traits);
  }

 private:
  /// Finds the scene's lattice, its unit, and where in a large world its things are.
  void survey() {
    Coord step = kCell;
    with_points_mapped(scene_, [&](Vec p) {
      step = std::gcd(step, std::gcd(p.x, p.y));
      return p;
    });
    for (const Statement& statement : scene_.statements) {
      if (const auto* edit = as<Edit>(statement)) place_.obstacles.push_back(edit->box);
    }
    if (const PathQuery* query = any<PathQuery>()) place_.radius = query->radius;
    place_.step =
        random_.one_in(16) ? random_.pick<Coord>({1, kCell / 8}) : std::gcd(step, place_.radius);
    place_.area = extent_of(scene_)
                      .value_or(scene_.bounds())
                      .covering_cells()
                      .grown(2 * kCell)
                      .clipped(scene_.bounds());
    if (place_.area.is_empty()) place_.area = scene_.bounds();
  }

  std::ptrdiff_t index_below(std::size_t count) {
    return static_cast<std::ptrdiff_t>(random_.below(count));
  }

  /// Mostly at the beginning, where every query sees it.
  std::vector<Statement>::iterator somewhere() {
    return scene_.statements.begin() +
           (random_.one_in(3) ? index_below(scene_.statements.size() + 1) : 0);
  }

  template <class T>
  T* any() {
    const std::vector<T*> all = every<T>(scene_);
    return all.empty() ? nullptr : random_.pick(all);
  }

  Edit::Kind kind_for(const Box& box) {
    return box.is_whole_cells() && random_.one_in(2) ? Edit::Kind::block : Edit::Kind::rect;
  }

  void add_obstacle() {
    const Box box =
        random_.one_in(4) ? place_.anywhere() : place_.beside_something(place_.anywhere());
    scene_.statements.insert(somewhere(), Edit{kind_for(box), box});
  }

  void add_structure() {
    const std::vector<Box> boxes = random_.one_in(2) ? place_.enclosure() : place_.rank_of_units();
    auto place = somewhere();
    for (const Box& box : boxes) place = scene_.statements.insert(place, Edit{kind_for(box), box});
  }

  void add_removal() {
    const Edit* edit = any<Edit>();
    if (edit == nullptr) return;
    const Box part = place_.beside_something(place_.anywhere());
    const Edit removal =
        edit->is_cells() ? Edit{Edit::Kind::clear, part} : Edit{Edit::Kind::unrect, edit->box};
    const PathQuery* query = any<PathQuery>();
    const PathQuery again = query != nullptr ? *query : place_.query();
    scene_.statements.insert(scene_.statements.end(), {removal, again});
  }

  void edit_across_a_path() {
    const PathQuery* found = any<PathQuery>();
    if (found == nullptr) return;
    const PathQuery query = *found;
    Edit edit{random_.pick({Edit::Kind::block, Edit::Kind::clear, Edit::Kind::terrain}),
              place_.across(query)};
    if (const Edit* earlier = random_.one_in(3) ? any<Edit>() : nullptr) edit.box = earlier->box;
    if (edit.kind == Edit::Kind::terrain) edit.terrain = any_kind(random_);
    edit_and_ask_again(scene_, edit, query);
  }

  /// So that a side or an end comes to lie where a tile, a word or a bucket ends.
  void move_onto_border() {
    const Vec at = place_.point();
    const auto to_border = [&](Coord value) {
      const Coord cell = round_down(value, kCell);
      const Coord period = random_.pick<Coord>({32, 32, 32, 64}) * kCell;
      if (random_.one_in(3)) return Coord{0};
      return std::max<Coord>(round_up(cell + 1, period) + random_.between(-2, 1) * kCell - cell, 0);
    };
    move_by({to_border(at.x), to_border(at.y)});
  }

  void move_by(Vec offset) {
    scene_ = with_points_mapped(std::move(scene_), [&](Vec p) { return p + offset; });
    scene_.size = scene_.size + offset;
  }

  /// The same contacts in larger numbers, whose products may overflow or round.
  void magnify() {
    // A search of the grid may rightly take longer than the timeout on the largest world.
    const Coord side = (!searches_cells_ && random_.one_in(8) ? 4096 : 256) * kCell;
    const Coord times = random_.between(1, side / std::max(scene_.size.x, scene_.size.y));
    const auto magnified = [&](Vec p) { return Vec{p.x * times, p.y * times}; };
    scene_ = with_points_mapped(std::move(scene_), magnified);
    scene_.size = magnified(scene_.size);
    for (PathQuery* query : every<PathQuery>(scene_)) query->radius *= times;
  }

  void move_into_contact() {
    if (Edit* edit = any<Edit>()) edit->box = place_.beside_something(edit->box);
  }

  void align_side() {
    Edit* edit = any<Edit>();
    if (edit == nullptr) return;
    const Box other =
        random_.pick(place_.obstacles).grown(random_.one_in(3) ? 2 * place_.radius : 0);
    Box& box = edit->box;
    if (random_.one_in(2)) {
      *random_.pick({&box.x0, &box.x1}) = random_.pick({other.x0, other.x1});
    } else {
      *random_.pick({&box.y0, &box.y1}) = random_.pick({other.y0, other.y1});
    }
    box = Box::around(box.low(), box.high());
  }

  void nudge() {
    const Coord by = random_.sign() * (random_.one_in(4) ? 1 : place_.step);
    if (Edit* edit = random_.one_in(2) ? any<Edit>() : nullptr) {
      Box& box = edit->box;
      const Coord step = edit->is_cells() ? (by < 0 ? -kCell : kCell) : by;
      if (random_.one_in(3)) {
        box = box.moved(random_.pick<Vec>({{step, 0}, {0, step}}));
      } else {
        *random_.pick({&box.x0, &box.y0, &box.x1, &box.y1}) += step;
      }
    } else if (auto* query = any<PathQuery>()) {
      *random_.pick(
          {&query->start.x, &query->start.y, &query->goal.x, &query->goal.y, &query->radius}) += by;
    }
  }

  void add_query() {
    scene_.statements.insert(random_.one_in(4) ? somewhere() : scene_.statements.end(),
                             place_.query());
  }

  void move_end() {
    auto* query = any<PathQuery>();
    if (query == nullptr) return;
    place_.radius = query->radius;
    switch (random_.below(8)) {
      case 0: std::swap(query->start, query->goal); break;
      case 1: query->from = place_.point(); break;
      case 2:
      case 3:
      case 4: query->start = place_.point(); break;
      default: query->goal = place_.goal_from(query->start); break;
    }
  }

  /// Makes the unit exactly as wide as a gap between two sides, or one unit narrower.
  void fit_radius() {
    auto* query = any<PathQuery>();
    if (query == nullptr || place_.obstacles.empty()) return;
    const Box a = random_.pick(place_.obstacles);
    const Box b = random_.pick(place_.obstacles);
    const Coord gap = random_.pick({b.x0 - a.x1, b.y0 - a.y1, a.x0, scene_.size.y - a.y1});
    query->radius = gap / 2 - (random_.one_in(3) ? 1 : 0);
  }

  void drop() {
    if (scene_.statements.empty()) return;
    scene_.statements.erase(scene_.statements.begin() + index_below(scene_.statements.size()));
  }

  void reorder() {
    if (scene_.statements.empty()) return;
    const Statement statement = random_.pick(scene_.statements);
    if (random_.one_in(2)) std::erase(scene_.statements, statement);
    scene_.statements.insert(somewhere(), statement);
  }

  void change_kind() {
    if (Edit* edit = any<Edit>())
      edit->kind = random_.pick({Edit::Kind::block, Edit::Kind::rect, Edit::Kind::clear});
  }

  void change_world() {
    const std::size_t way = random_.below(scene_.has_crowd() ? 5 : 6);
    if (way == 0) {
      scene_ = mirrored(scene_);
    } else if (way == 1) {
      scene_ = transposed(scene_);
    } else if (way == 2) {
      scene_ = cropped(scene_, place_.area);
    } else if (way == 3) {
      scene_.size = scene_.size + random_.point_in(Box{}.grown(2 * kCell), kCell);
    } else if (way == 5) {
      magnify();
    } else {
      // Far from the origin, floats are coarse.
      const Coord reach = (random_.one_in(16) ? 4000 : 200) * kCell;
      const Vec offset = random_.point_in({0, 0, reach, reach}, kCell) - place_.area.low();
      move_by(offset);
      scene_.size = place_.area.high() + offset;
    }
  }

  Random& random_;
  Scene scene_;
  Placement place_;
  bool searches_cells_ = false;
};

}  // namespace

Scene mutated(Random& random, Scene scene, const Traits& traits) {
  Mutation mutation(random, std::move(scene));
  mutation.change(traits);
  return mutation.finish(traits);
}

Scene crossed(Random& random, Scene scene, const Scene& donor, const Traits& traits) {
  Mutation mutation(random, std::move(scene));
  mutation.graft(donor);
  return mutation.finish(traits);
}

}  // namespace hullwalk::farm
