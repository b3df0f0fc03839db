#include "campaign/right_answer.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>

#include "base/errors.hpp"
#include "invariants/subject/stack_frame.hpp"
#include "rules/movement_rules.hpp"
#include "scene/scene_text.hpp"
#include "scene/words.hpp"

namespace hullwalk::farm {
namespace {

constexpr double kAnyCost = std::numeric_limits<double>::max() / 1e12;

OptimalPath best_path(MovementRules& rules, const PathQuery& query, const Traits& traits) {
  const bool goes_by_cost = traits.moves_on_a_grid() || !query.costs.is_flat();
  return goes_by_cost ? rules.cheapest_path(query, 0, kAnyCost)
                      : rules.shortest_path(query, 0, kAnyCost);
}

RightAnswer right_path(Ground& ground, PathQuery query, const Traits& traits) {
  if (query.ferry)
    return {
        "The passenger and the transport meet at a landing that both can reach, if there is one."};
  const std::unique_ptr<MovementRules> rules = make_rules(ground, traits);
  const PathStatus status = rules->true_status(query);
  if (status == PathStatus::blocked) return {"blocked: the unit does not fit at its start"};
  if (status == PathStatus::reached) {
    const OptimalPath best = best_path(*rules, query, traits);
    if (!best.cost) return {"reached, by any valid path"};
    return {fmt::format("reached; the best path {} {:.7g}",
                        query.costs.is_flat() ? "has a length of" : "costs", *best.cost),
            best.points};
  }
  const std::optional<ClosestReachable> closest = rules->closest_reachable(query, 0, std::nullopt);
  if (!traits.nearest || !closest) return {"none: the goal cannot be reached"};
  const double gap = std::sqrt(static_cast<double>(query.squared_gap(closest->end))) / kCell;
  query.goal = closest->end;
  query.to.reset();
  query.range = 0;
  return {fmt::format("nearest: the goal cannot be reached, and {} is closest, at {:.7g}",
                      to_text(closest->end), gap),
          best_path(*rules, query, traits).points};
}

/// The way of the unit that the failure names, from where it was added to its last order's goal.
RightAnswer right_walk(Ground& ground, const Scene& scene, const Failure& failure,
                       const Traits& traits) {
  RightAnswer in_words{"The crowd keeps " + failure.invariant + " on every tick."};
  Words words(after(failure.message, "unit "));
  const std::uint64_t number = words.count("the unit");
  const AddUnit* unit = nullptr;
  const MoveUnits* order = nullptr;
  for (const AddUnit* one : every<AddUnit>(scene)) unit = one->number == number ? one : unit;
  for (const MoveUnits* one : every<MoveUnits>(scene))
    order = std::binary_search(one->units.begin(), one->units.end(), number) ? one : order;
  if (words.failed() || unit == nullptr || order == nullptr || !order->is_plain() ||
      !every<ChaseUnit>(scene).empty() || !every<ChangeUnits>(scene).empty())
    return in_words;
  const RightAnswer alone = right_path(
      ground,
      {.start = unit->at, .goal = order->goal, .radius = unit->radius, .costs = unit->costs},
      traits);
  if (alone.points.size() < 2) return in_words;
  const double length = length_of(alone.points);
  return {fmt::format(
              "{} Alone, unit {} has a way of {:.4g} cells to its goal, which takes {:.0f} ticks.",
              in_words.text, number, length, std::ceil(length / in_cells(unit->speed))),
          alone.points};
}

}  // namespace

RightAnswer right_answer_to(const CaseFile& file, const Traits& traits) {
  const Failure failure = file.origin.value_or(Origin{}).failure;
  const Scene& scene = file.content.scenes.front();
  if (failure.query >= scene.query_count())
    return {"The program ends in time, and does not crash."};
  const Statement* failing = scene.queries()[failure.query];
  Ground ground(scene.size);
  for (const Statement* statement = scene.statements.data(); statement != failing; ++statement) {
    if (const auto* edit = as<Edit>(*statement)) ground.apply(*edit);
  }
  try {
    const auto* query = as<PathQuery>(*failing);
    if (query == nullptr) return right_walk(ground, scene, failure, traits);
    Traits judged = traits;
    if (failure.invariant == "path.octile") judged.moves = Moves::eight;
    return right_path(ground, *query, judged);
  } catch (const GeometryError& error) {
    return {std::string("It cannot be worked out: ") + error.what()};
  }
}

}  // namespace hullwalk::farm
