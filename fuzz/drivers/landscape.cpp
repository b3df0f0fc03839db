#include "drivers/landscape.hpp"

#include <algorithm>

#include "drivers/placement.hpp"
#include "scene/feature.hpp"

namespace hullwalk::farm {
namespace {

constexpr std::uint8_t kDoorKind = 3;
constexpr std::uint8_t kSwampKind = 4;

Costs any_costs(Random& random) {
  Costs costs = Costs::on_foot();
  if (random.one_in(8)) {
    costs.set(kLandKind, 0);
    costs.set(kWaterKind, 1);
    return costs;
  }
  costs.set(kDoorKind, random.pick<std::uint8_t>({0, 1, 1, 9, 255}));
  costs.set(kSwampKind, random.pick<std::uint8_t>({0, 1, 2, 3, 3}));
  if (random.one_in(6)) costs.set(kWaterKind, random.pick<std::uint8_t>({1, 4}));
  // Everything else is then a road.
  if (random.one_in(6)) costs.set(kLandKind, 2);
  return costs;
}

void widen_goal(Random& random, PathQuery& query, const Box* target) {
  const auto step = random.pick<Coord>({kCell, kCell / 2, kCell / 8, 1});
  if (target != nullptr && random.one_in(2)) {
    query.goal = target->low();
    query.to = target->high();
  } else if (random.one_in(2)) {
    query.to = query.goal + random.point_in(Box{}.grown(3 * kCell), step);
  }
  // A builder needs to touch its site; an archer shoots from afar.
  query.range = random.pick<Coord>(
      {0, query.radius, query.radius + random.between(-1, 1), random.on_lattice(0, 2 * kCell, step),
       random.on_lattice(0, (random.one_in(8) ? 80 : 8) * kCell, step)});
}

/// The transport waits in some of the water, if there is any.
void call_ferry(Random& random, PathQuery& query, const std::vector<Box>& waters) {
  query.ferry = FerryTransport{random.pick<Coord>({0, 0, kCell / 4, kCell / 2, kCell})};
  if (random.one_in(4)) query.ferry->costs.set(kWaterKind, 3);
  if (!waters.empty()) query.goal = random.point_in(random.pick(waters), kCell / 2);
}

bool generates(const Feature& feature, const Traits& traits) {
  return feature.generate != nullptr && traits.*feature.trait;
}

class Landscaper {
 public:
  Landscaper(Random& random, const Traits& traits, Vec size)
      : random_(random),
        traits_(traits),
        scene_{size},
        paints_(traits.terrain && random.one_in(3)),
        widens_(traits.ranges && random.one_in(4)),
        repeats_(traits.routes && traits.edits && random.one_in(3)),
        classes_{Costs::on_foot(), any_costs(random), any_costs(random)} {}

  void add(Edit edit) {
    if (edit.adds()) obstacles_.push_back(edit.box);
    if (paints_ && edit.is_cells() && random_.one_in(2)) {
      const std::uint8_t kind = edit.adds() || random_.one_in(2) ? any_kind(random_) : kLandKind;
      if (!edit.adds()) scene_.statements.emplace_back(edit);
      edit = {Edit::Kind::terrain, edit.box, kind};
      if (kind == kWaterKind) add_shore(edit.box);
    }
    scene_.statements.emplace_back(edit);
  }

  void add(PathQuery query) {
    if (repeats_ && !asked_.empty() && random_.one_in(3)) {
      scene_.statements.emplace_back(random_.pick(asked_));
      return;
    }
    const bool is_again =
        !asked_.empty() && asked_.back().start == query.start && asked_.back().goal == query.goal;
    if (paints_) query.costs = is_again ? asked_.back().costs : random_.pick(classes_);
    if (paints_ && traits_.ferries && random_.one_in(3)) {
      call_ferry(random_, query, waters_);
    } else if (widens_ && random_.one_in(2)) {
      widen_goal(random_, query, obstacles_.empty() ? nullptr : &random_.pick(obstacles_));
    }
    for (const Feature& feature : features()) {
      if (generates(feature, traits_)) feature.generate(random_, query);
    }
    asked_.push_back(query);
    scene_.statements.emplace_back(std::move(query));
  }

  void add(Command command) { scene_.statements.emplace_back(std::move(command)); }

  void add(Tick tick) { scene_.statements.emplace_back(tick); }

  Scene take() { return std::move(scene_); }

 private:
  void add_shore(const Box& water) {
    waters_.push_back(water);
    const Vec spot = random_.point_in(water, kCell);
    const Box shore =
        random_.one_in(2) ? water : Box::around(spot, {random_.pick({water.x0, water.x1}), spot.y});
    scene_.statements.emplace_back(Edit{Edit::Kind::terrain, shore.grown(kCell), kLandingKind});
  }

  Random& random_;
  const Traits& traits_;
  Scene scene_;
  bool paints_;
  bool widens_;
  bool repeats_;
  std::vector<Costs> classes_;
  std::vector<Box> obstacles_;
  std::vector<Box> waters_;
  std::vector<PathQuery> asked_;
};

}  // namespace

std::uint8_t any_kind(Random& random) {
  return random.pick({kLandKind, kWaterKind, kWaterKind, kLandingKind, kDoorKind, kDoorKind,
                      kSwampKind, kSwampKind});
}

Scene landscaped(Random& random, Scene scene, const Traits& traits) {
  if (!traits.terrain && !traits.ranges &&
      std::none_of(features().begin(), features().end(),
                   [&](const Feature& feature) { return generates(feature, traits); }))
    return scene;
  Landscaper landscaper(random, traits, scene.size);
  for (Statement& statement : scene.statements)
    Statement::visit(statement, [&](auto& one) { landscaper.add(std::move(one)); });
  return landscaper.take();
}

Scene repainted(Random& random, Scene scene, const Traits& traits) {
  if (!traits.terrain || !traits.edits || scene.statements.empty() || !random.one_in(6))
    return scene;
  const auto* last = as<PathQuery>(scene.statements.back());
  if (last == nullptr) return scene;
  PathQuery query = *last;
  query.costs = any_costs(random);
  Placement place{random, scene.bounds()};
  Box ground = place.across(query);
  if (random.one_in(2)) {
    // Land cannot be one of the two, since to paint over it shuts the cell to the default class.
    query.costs.set(kDoorKind, 1);
    query.costs.set(kSwampKind, random.pick<std::uint8_t>({3, 50}));
    std::pair kinds(kDoorKind, kSwampKind);
    if (random.one_in(2)) std::swap(kinds.first, kinds.second);
    scene.statements.emplace_back(Edit{Edit::Kind::terrain, ground, kinds.first});
    edit_and_ask_again(scene, {Edit::Kind::terrain, ground, kinds.second}, query);
    return scene;
  }
  scene.statements.emplace_back(query);
  for (std::size_t coats = 1 + random.below(3); coats > 0; --coats) {
    const std::uint8_t kind = random.one_in(3) ? kLandKind : any_kind(random);
    edit_and_ask_again(scene, {Edit::Kind::terrain, ground, kind}, query);
    if (random.one_in(2)) ground = place.across(query);
  }
  return scene;
}

void edit_and_ask_again(Scene& scene, const Edit& edit, const PathQuery& query) {
  if (scene.statements.empty() || scene.statements.back() != Statement(query))
    scene.statements.emplace_back(query);
  scene.statements.insert(scene.statements.end(), {edit, query});
}

void change_landscape(Random& random, Scene& scene, const Box& area, const Traits& traits) {
  std::vector<PathQuery*> queries;
  std::vector<Edit*> cell_edits;
  std::vector<Box> waters;
  for (Statement& statement : scene.statements) {
    if (auto* query = as<PathQuery>(statement)) queries.push_back(query);
    auto* edit = as<Edit>(statement);
    if (edit != nullptr && edit->is_cells()) cell_edits.push_back(edit);
    if (edit != nullptr && edit->terrain == kWaterKind) waters.push_back(edit->box);
  }
  if (queries.empty()) return;
  PathQuery& query = *random.pick(queries);
  Edit* edit = cell_edits.empty() ? nullptr : random.pick(cell_edits);
  switch (random.below(7)) {
    case 0: query.costs = any_costs(random); break;
    case 1: widen_goal(random, query, edit != nullptr ? &edit->box : nullptr); break;
    case 2: query.smooth = random.one_in(2); break;
    case 3:
      if (traits.ferries) call_ferry(random, query, waters);
      break;
    case 4:
      if (edit != nullptr) *edit = {Edit::Kind::terrain, edit->box, any_kind(random)};
      break;
    default: {
      const Box box = Box::around(random.point_in(area, kCell), random.point_in(area, kCell));
      const auto place = static_cast<std::ptrdiff_t>(random.below(scene.statements.size()));
      scene.statements.insert(scene.statements.begin() + place,
                              Edit{Edit::Kind::terrain,
                                   box.including(box.low() + Vec{kCell, kCell}), any_kind(random)});
    }
  }
}

}  // namespace hullwalk::farm
