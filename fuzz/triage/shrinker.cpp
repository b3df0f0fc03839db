#include "triage/shrinker.hpp"

#include <bit>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "scene/feature.hpp"
#include "scene/transform.hpp"
#include "triage/grouping/scene_tags.hpp"

namespace hullwalk::farm {
namespace {

Coord fraction_bits(Coord value) {
  return value % kCell == 0 ? 0 : 16 - std::countr_zero(static_cast<std::uint64_t>(value));
}

/// For an end of a path, the centre of a cell is the plainest place.
Coord oddness(Coord value) { return value % kCell == 0 ? 1 : 2 * (fraction_bits(value) - 1); }

Coord span(Vec a, Vec b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }

void add(Complexity& sum, const Edit& edit, const Box& world) {
  const Box& box = edit.box;
  sum.extras += edit.is_cells() && edit.kind != Edit::Kind::terrain ? 0 : 1;
  sum.overhangs += box.clipped(world) == box ? 0 : 1;
  sum.extras += static_cast<int>(edit.corners.size());
  const Polyline corners = edit.is_polygon() ? edit.corners : Polyline{box.low(), box.high()};
  for (std::size_t i = 0; i < corners.size(); ++i) {
    sum.fraction_digits += fraction_bits(corners[i].x) + fraction_bits(corners[i].y);
    if (i > 0) sum.extent += span(corners[i - 1], corners[i]);
  }
}

void add_place(Complexity& sum, Vec place, const Box& world) {
  sum.overhangs += world.holds(place) ? 0 : 1;
  sum.fraction_digits += oddness(place.x) + oddness(place.y);
}

int count_of(std::initializer_list<bool> options) {
  return static_cast<int>(std::count(options.begin(), options.end(), true));
}

void add(Complexity& sum, const Command& command, const Box& world) {
  sum.extras += static_cast<int>(units_told(command).size());
  match(
      command,
      [&](const AddUnit& unit) {
        sum.extras += 1 + static_cast<int>(unit.costs.changes().size()) +
                      (unit.radius != AddUnit().radius ? 1 : 0) +
                      (unit.speed != AddUnit().speed ? 1 : 0) +
                      count_of({unit.team != 0, unit.mass != AddUnit().mass, unit.acceleration != 0,
                                unit.turn_rate != 0});
        add_place(sum, unit.at, world);
      },
      [&](const MoveUnits& order) {
        sum.extras += count_of({order.shape != MoveUnits().shape, order.to.has_value(),
                                order.range != 0, order.facing.has_value()}) +
                      static_cast<int>(order.queue);
        add_place(sum, order.goal, world);
        if (order.to) add_place(sum, *order.to, world);
        sum.fraction_digits += fraction_bits(order.range);
        sum.extent += order.range;
      },
      [&](const ChaseUnit& chase) {
        sum.extras += count_of({chase.range != 0});
        sum.fraction_digits += fraction_bits(chase.range);
        sum.extent += chase.range;
      },
      [&](const ChangeUnits& change) {
        sum.extras +=
            count_of({change.speed.has_value(), change.radius.has_value(), change.costs.has_value(),
                      change.team.has_value(), change.at.has_value()});
        if (change.at) add_place(sum, *change.at, world);
      },
      [](const SetUpCrowd&) {}, [](const MeetTransport&) {}, [](const StopUnits&) {},
      [](const RemoveUnits&) {});
}

void add(Complexity& sum, const Tick& tick, const Box& /*world*/) {
  sum.extent += tick.count.value_or(kMostTicks + 1) * kCell;
}

void add(Complexity& sum, const PathQuery& query, const Box& world) {
  for (const QueryOption& option : query_options()) sum.extras += option.values_set(query);
  add_place(sum, query.start, world);
  add_place(sum, query.goal, world);
  sum.fraction_digits += fraction_bits(query.radius) + fraction_bits(query.range);
  sum.extent += span(query.start, query.goal) + query.radius + query.range;
  for (const auto& change : query.costs.changes()) sum.extent += change.second;
}

}  // namespace

std::size_t FailingScene::failing_statement() const {
  std::size_t queries = 0;
  for (std::size_t i = 0; i < scene.statements.size(); ++i) {
    if (is_query(scene.statements[i]) && queries++ == failure.query) return i;
  }
  return scene.statements.size() - 1;
}

Complexity complexity_of(const Scene& scene) {
  Complexity sum{.statements = scene.statements.size(),
                 .features = SceneTags(scene).count(),
                 .world = scene.size.x + scene.size.y};
  for (const Statement& statement : scene.statements) {
    Statement::visit(statement, [&](const auto& one) { add(sum, one, scene.bounds()); });
  }
  return sum;
}

Shrinker::Shrinker(FailingScene failing, Probe probe, Clock::time_point deadline)
    : best_(std::move(failing)),
      complexity_(complexity_of(best_.scene)),
      probe_(std::move(probe)),
      deadline_(deadline) {}

bool Shrinker::attempt(Scene candidate) {
  if (is_out_of_time()) return false;
  repair(candidate);
  const Complexity complexity = complexity_of(candidate);
  if (complexity >= complexity_ || candidate.query_count() == 0) return false;
  MaybeFailure failure = probe_(candidate);
  if (!failure) return false;
  best_ = {std::move(candidate), std::move(*failure)};
  complexity_ = complexity;
  ++improvements_;
  return true;
}

}  // namespace hullwalk::farm
